// Tiling sink: a graph runs the tiling function on the device. An aclnn call never does, so the
// file that registers one still builds for the host.
#pragma once

#include "register/op_impl_registry.h"

namespace optiling {

struct DeviceOpImplRegister {
  DeviceOpImplRegister& Tiling(gert::OpImplRegisterV2::TilingKernelFunc /*function*/) {
    return *this;
  }
};

}  // namespace optiling

#define KSAN_TILING_SINK_NOTE _Pragma("message \"ksan does not model tiling sink\"")
#define DEVICE_IMPL_OP_OPTILING(op_type) \
  KSAN_TILING_SINK_NOTE                  \
  static ::optiling::DeviceOpImplRegister KSAN_REGISTRATION = ::optiling::DeviceOpImplRegister()
