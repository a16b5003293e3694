// The data types and formats of tensors, as lists from which enums and name tables are made.
#pragma once

#define KSAN_OPERATOR_API __attribute__((visibility("default")))

// Name, value, bits (0 where they vary), and the type in a kernel.
// clang-format off
#define KSAN_DATA_TYPES(ROW)                                                              \
  ROW(FLOAT, 0, 32, "float")                    ROW(FLOAT16, 1, 16, "half")               \
  ROW(INT8, 2, 8, "int8_t")                     ROW(INT32, 3, 32, "int32_t")              \
  ROW(UINT8, 4, 8, "uint8_t")                   ROW(INT16, 6, 16, "int16_t")              \
  ROW(UINT16, 7, 16, "uint16_t")                ROW(UINT32, 8, 32, "uint32_t")            \
  ROW(INT64, 9, 64, "int64_t")                  ROW(UINT64, 10, 64, "uint64_t")           \
  ROW(DOUBLE, 11, 64, "double")                 ROW(BOOL, 12, 8, "bool")                  \
  ROW(STRING, 13, 0, "")                        ROW(DUAL_SUB_INT8, 14, 8, "")             \
  ROW(DUAL_SUB_UINT8, 15, 8, "")                ROW(COMPLEX64, 16, 64, "complex64")       \
  ROW(COMPLEX128, 17, 128, "")                  ROW(QINT8, 18, 8, "")                     \
  ROW(QINT16, 19, 16, "")                       ROW(QINT32, 20, 32, "")                   \
  ROW(QUINT8, 21, 8, "")                        ROW(QUINT16, 22, 16, "")                  \
  ROW(RESOURCE, 23, 64, "")                     ROW(STRING_REF, 24, 0, "")                \
  ROW(DUAL, 25, 40, "")                         ROW(VARIANT, 26, 64, "")                  \
  ROW(BF16, 27, 16, "bfloat16_t")               ROW(UNDEFINED, 28, 0, "")                 \
  ROW(INT4, 29, 4, "AscendC::int4b_t")          ROW(UINT1, 30, 1, "")                     \
  ROW(INT2, 31, 2, "")                          ROW(UINT2, 32, 2, "")                     \
  ROW(COMPLEX32, 33, 32, "complex32")           ROW(HIFLOAT8, 34, 8, "hifloat8_t")        \
  ROW(FLOAT8_E5M2, 35, 8, "fp8_e5m2_t")         ROW(FLOAT8_E4M3FN, 36, 8, "fp8_e4m3fn_t") \
  ROW(FLOAT8_E8M0, 37, 8, "fp8_e8m0_t")         ROW(FLOAT6_E3M2, 38, 6, "")               \
  ROW(FLOAT6_E2M3, 39, 6, "")                   ROW(FLOAT4_E2M1, 40, 4, "fp4x2_e2m1_t")   \
  ROW(FLOAT4_E1M2, 41, 4, "fp4x2_e1m2_t")

#define KSAN_FORMATS(ROW)                                                                     \
  ROW(NCHW, 0) ROW(NHWC, 1) ROW(ND, 2) ROW(NC1HWC0, 3) ROW(FRACTAL_Z, 4) ROW(NC1C0HWPAD, 5)   \
  ROW(NHWC1C0, 6) ROW(FSR_NCHW, 7) ROW(FRACTAL_DECONV, 8) ROW(C1HWNC0, 9)                     \
  ROW(FRACTAL_DECONV_TRANSPOSE, 10) ROW(FRACTAL_DECONV_SP_STRIDE_TRANS, 11)                   \
  ROW(NC1HWC0_C04, 12) ROW(FRACTAL_Z_C04, 13) ROW(CHWN, 14)                                   \
  ROW(FRACTAL_DECONV_SP_STRIDE8_TRANS, 15) ROW(HWCN, 16) ROW(NC1KHKWHWC0, 17)                 \
  ROW(BN_WEIGHT, 18) ROW(FILTER_HWCK, 19) ROW(HASHTABLE_LOOKUP_LOOKUPS, 20)                   \
  ROW(HASHTABLE_LOOKUP_KEYS, 21) ROW(HASHTABLE_LOOKUP_VALUE, 22)                              \
  ROW(HASHTABLE_LOOKUP_OUTPUT, 23) ROW(HASHTABLE_LOOKUP_HITS, 24) ROW(C1HWNCoC0, 25)          \
  ROW(MD, 26) ROW(NDHWC, 27) ROW(FRACTAL_ZZ, 28) ROW(FRACTAL_NZ, 29) ROW(NCDHW, 30)           \
  ROW(DHWCN, 31) ROW(NDC1HWC0, 32) ROW(FRACTAL_Z_3D, 33) ROW(CN, 34) ROW(NC, 35)              \
  ROW(DHWNC, 36) ROW(FRACTAL_Z_3D_TRANSPOSE, 37) ROW(FRACTAL_ZN_LSTM, 38)                     \
  ROW(FRACTAL_Z_G, 39) ROW(RESERVED, 40) ROW(ALL, 41) ROW(NULL, 42) ROW(ND_RNN_BIAS, 43)      \
  ROW(FRACTAL_ZN_RNN, 44) ROW(NYUV, 45) ROW(NYUV_A, 46) ROW(NCL, 47) ROW(FRACTAL_Z_WINO, 48)  \
  ROW(C1HWC0, 49) ROW(FRACTAL_NZ_C0_16, 50) ROW(FRACTAL_NZ_C0_32, 51)                         \
  ROW(FRACTAL_NZ_C0_2, 52) ROW(FRACTAL_NZ_C0_4, 53) ROW(FRACTAL_NZ_C0_8, 54)
// clang-format on
