// Registers an OpDef.
#pragma once

#include <algorithm>
#include <cmath>
#include <iostream>

#include "register/op_def.h"

#define OP_ADD(op_type, ...)                                                                     \
  static const bool KSAN_REGISTRATION = ::ksan::op::Register(                                    \
      ::ksan::op::ThisRegistry().definitions, {#op_type, []() -> std::shared_ptr<::ops::OpDef> { \
                                                 return std::make_shared<op_type>(#op_type);     \
                                               }})

#define REGISTER_OP_AICORE_CONFIG(op_type, soc, function) \
  static const bool KSAN_REGISTRATION =                   \
      ::ksan::op::Register(::ksan::op::ThisRegistry().configs, {#op_type, #soc, function})
