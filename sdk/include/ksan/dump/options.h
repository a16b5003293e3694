// The options of dump_data. Their type records what can be checked at compile time.
#pragma once

#include "ksan/dump/views.h"

namespace ksan {
namespace dump {

// These take any integer, which braces would otherwise refuse to narrow.
struct Offset {
  template <typename T, std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, int> = 0>
  __aicore__ constexpr Offset(T given) : value(static_cast<int64_t>(given)) {}
  int64_t value;
};

struct Size {
  template <typename T, std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, int> = 0>
  __aicore__ constexpr Size(T given)
      __attribute__((diagnose_if(static_cast<int64_t>(given) <= 0,
                                 "dump_data: a window's constant size must be positive", "error")))
      : value(static_cast<int64_t>(given)) {}
  int64_t value;
};

}  // namespace dump

template <int kRank, typename Workspace>
struct DumpOptions {
  template <size_t kOffsets, size_t kSizes>
  __aicore__ DumpOptions<kSizes, Workspace> window(const dump::Offset (&offsets)[kOffsets],
                                                   const dump::Size (&sizes)[kSizes]) const {
    static_assert(kOffsets == kSizes, "dump_data: a window takes as many offsets as sizes");
    static_assert(kSizes <= KSAN_TENSOR_RANK, "dump_data: a window has at most five dimensions");
    DumpOptions<kSizes, Workspace> next{values, shows_place};
    next.values.window_rank = kSizes;
    for (size_t i = 0; i < kSizes; ++i) {
      next.values.offsets[i] = offsets[i].value;
      next.values.sizes[i] = sizes[i].value;
    }
    return next;
  }

  template <typename Tensor>
  __aicore__ DumpOptions<kRank, Tensor> workspace(const Tensor& tensor) const {
    static_assert(dump::kIsTensor<Tensor>, "dump_data: the workspace must be a GlobalTensor");
    DumpOptions<kRank, Tensor> next{values, shows_place};
    next.values.has_workspace = 1;
    next.values.workspace = dump::ViewOfTensor(tensor).address;
    next.values.workspace_elements = dump::CapacityOf(tensor);
    return next;
  }

  __aicore__ DumpOptions flag(const char* text) const
      __attribute__((enable_if(__builtin_strlen(text) + 1 != 0, "the label is a constant"))) {
    DumpOptions next = *this;
    next.values.flag = text;
    return next;
  }
  DumpOptions flag(const char* text) const
      __attribute__((unavailable("dump_data: the flag must be a constant string")));

  template <typename Bool = bool>
  __aicore__ DumpOptions loc(Bool is_on = true) const {
    static_assert(std::is_same_v<Bool, bool>, "dump_data: loc takes a bool");
    return {values, is_on};
  }

  KsanDumpOptions values = {};
  bool shows_place = false;
};

using Dump = DumpOptions<0, void>;

}  // namespace ksan
