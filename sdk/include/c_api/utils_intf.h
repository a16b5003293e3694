// The registers that the C API's calls take, each as a word and as its fields.
#pragma once

#include <stdint.h>

union asc_store_atomic_config {
  uint64_t config = 0;
  struct {
    uint64_t atomic_type : 3;
    uint64_t atomic_op : 2;
  };
};

union asc_fill_value_config {
  uint64_t config = 0;
  struct {
    uint64_t repeat : 15;
    uint64_t : 1;
    uint64_t blk_num : 15;
    uint64_t : 1;
    uint64_t dst_gap : 15;
  };
};

union asc_load3d_v2_config {
  uint64_t config = 1 << 16;
  struct {
    uint64_t rpt_stride : 16;
    uint64_t rpt_time : 8;
    uint64_t rpt_mode : 1;
  };
};

union asc_l13d_fmatrix_config {
  uint64_t config = 0;
  struct {
    uint16_t l1_height;
    uint16_t l1_width;
    uint8_t padding_left_size;
    uint8_t padding_right_size;
    uint8_t padding_top_size;
    uint8_t padding_bottom_size;
  };
};
