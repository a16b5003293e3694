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

#define DEVICE_IMPL_OP_OPTILING(op_type)                                            \
  _Pragma(                                                                          \
      "message \"ksan does not model tiling sink; the tiling function runs on the " \
      "host\"") static ::optiling::DeviceOpImplRegister KSAN_REGISTRATION =         \
      ::optiling::DeviceOpImplRegister()
