// The keywords, types and built-in variables of the kernel language. ksan-cc includes this file
// before every source, and its plugin reads the annotations (instrument/plugin/annotations.h).
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "ksan/abi/compiler.h"

#ifndef KSAN_ARCH
#define KSAN_ARCH 2201
#endif

// Execution spaces.
#define __global__ __attribute__((annotate("ksan.kernel"), used))
#define KSAN_AICORE __attribute__((annotate("ksan.device")))
#define __aicore__ KSAN_AICORE
#define __host__ __attribute__((annotate("ksan.host")))
#define KSAN_HOST_AICORE __attribute__((annotate("ksan.host"))) KSAN_AICORE
#define __host_aicore__ KSAN_HOST_AICORE
#define __forceinline__ inline __attribute__((always_inline))

// Kernel types: cube cores per block, vector cores per block, and whether they can synchronise.
#define __vector__ __attribute__((annotate("ksan.cores", 0, 1, 0)))
#define __cube__ __attribute__((annotate("ksan.cores", 1, 0, 0)))
#define __mix__(cube, vector) __attribute__((annotate("ksan.cores", +(cube), +(vector), 1)))

// Launches never compete for cores here, so both scheduling modes are the same.
#define __schedmode__(mode)
#define __kfc_workspace__ __attribute__((annotate("ksan.workspace")))

#define KSAN_NOT_MODELLED(what) __attribute__((unavailable("ksan does not model " what)))
#define __aicpu__ KSAN_NOT_MODELLED("AI CPU kernels (__aicpu__)")
#define __simd_vf__ KSAN_AICORE KSAN_NOT_MODELLED("vector functions (__simd_vf__)")
#define __simd_callee__ KSAN_AICORE KSAN_NOT_MODELLED("vector functions (__simd_callee__)")
#define __simt_vf__ KSAN_AICORE KSAN_NOT_MODELLED("SIMT (__simt_vf__)")
#define __simt_callee__ KSAN_AICORE KSAN_NOT_MODELLED("SIMT (__simt_callee__)")
#define __launch_bounds__(...) KSAN_NOT_MODELLED("SIMT (__launch_bounds__)")

// GM pointers are plain ones, since host code passes its own pointers and string literals as such.
// A pointer into an on-chip memory is an offset, in the address space that KsanSpace gives it.
#define __gm__
#define __ubuf__ __attribute__((address_space(KSAN_UB)))
#define __cbuf__ __attribute__((address_space(KSAN_L1)))
#define __ca__ __attribute__((address_space(KSAN_L0A)))
#define __cb__ __attribute__((address_space(KSAN_L0B)))
#define __cc__ __attribute__((address_space(KSAN_L0C)))
#define __biasbuf__ __attribute__((address_space(KSAN_BT)))
#define __fbuf__ __attribute__((address_space(KSAN_FB)))
#define __BLOCK_LOCAL__ __attribute__((annotate("ksan.block_local")))

#define GM_ADDR __gm__ uint8_t*

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

using half = _Float16;
using bfloat16_t = __bf16;

enum pipe_t : uint32_t {
  PIPE_S = KSAN_PIPE_S,
  PIPE_V = KSAN_PIPE_V,
  PIPE_M = KSAN_PIPE_M,
  PIPE_MTE1 = KSAN_PIPE_MTE1,
  PIPE_MTE2 = KSAN_PIPE_MTE2,
  PIPE_MTE3 = KSAN_PIPE_MTE3,
  PIPE_ALL = KSAN_PIPE_ALL,
  PIPE_FIX = KSAN_PIPE_FIX
};

enum event_t : uint32_t {
  EVENT_ID0,
  EVENT_ID1,
  EVENT_ID2,
  EVENT_ID3,
  EVENT_ID4,
  EVENT_ID5,
  EVENT_ID6,
  EVENT_ID7
};

// The vendor's Ascend C headers define these, and the others under the same test, themselves.
#ifndef KSAN_VENDOR_ASCENDC
enum KernelMetaType {
  KERNEL_TYPE_AIV_ONLY,
  KERNEL_TYPE_AIC_ONLY,
  KERNEL_TYPE_MIX_AIV_1_0,
  KERNEL_TYPE_MIX_AIC_1_0,
  KERNEL_TYPE_MIX_AIC_1_1,
  KERNEL_TYPE_MIX_AIC_1_2,
  KERNEL_TYPE_AICORE,
  KERNEL_TYPE_VECTORCORE,
  KERNEL_TYPE_MIX_AICORE,
  KERNEL_TYPE_MIX_VECTOR_CORE,
  KERNEL_TYPE_MAX
};
#endif

// The plugin reads and removes the calls. A kernel gets every core that any of its keys asks for.
extern "C" void ksan_declare_kernel_type(uint32_t type);
#define KERNEL_TASK_TYPE_DEFAULT(type) ksan_declare_kernel_type(type)
#define KERNEL_TASK_TYPE(key, type) ksan_declare_kernel_type(type)

#ifndef KSAN_VENDOR_ASCENDC
namespace AscendC {
constexpr int32_t MIX = 0;
constexpr int32_t AIC = 1;
constexpr int32_t AIV = 2;
}  // namespace AscendC

#if defined(__DAV_VEC__)
constexpr int32_t g_coreType = AscendC::AIV;
#elif defined(__DAV_CUBE__)
constexpr int32_t g_coreType = AscendC::AIC;
#else
constexpr int32_t g_coreType = AscendC::MIX;
#endif
#define ASCEND_IS_AIV constexpr(g_coreType == AscendC::AIV)
#define ASCEND_IS_AIC constexpr(g_coreType == AscendC::AIC)
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != AscendC::AIC)

constexpr uint64_t ASC_UB_SIZE = KSAN_ARCH == 3510 ? 248 * 1024 : 192 * 1024;
constexpr uint64_t ASC_L1_SIZE = 512 * 1024;
constexpr uint64_t ASC_L0A_SIZE = 64 * 1024;
constexpr uint64_t ASC_L0B_SIZE = 64 * 1024;
constexpr uint64_t ASC_L0C_SIZE = KSAN_ARCH == 3510 ? 256 * 1024 : 128 * 1024;
constexpr uint64_t ASC_BT_SIZE = KSAN_ARCH == 3510 ? 4096 : 1024;
#endif

// Objects and not macros, so that users can give their own variables these names. The plugin
// turns each use into a call to the runtime.
extern "C" const int64_t block_idx;
extern "C" const int64_t block_num;

namespace ksan {

// A launch's second value: a size of dynamic UB, or in older programs a pointer that is unused.
struct LaunchReserve {
  template <typename T>
  __attribute__((always_inline)) LaunchReserve(const T& /*value*/) {}
};

// What stands between <<< and >>> is a call to this. The kernel is called when it returns 0.
inline int ConfigureLaunch(uint32_t blocks, LaunchReserve /*reserve*/ = 0, void* stream = nullptr) {
  ksan_configure_launch(blocks, stream);
  return 0;
}

// The plugin passes a value through this before it is implicitly converted to `bits` bits.
constexpr int64_t CheckNarrowing(int64_t given, const char* parameter, int bits, bool to_signed) {
  const int64_t limit = int64_t{1} << bits;
  if (!__builtin_is_constant_evaluated() && (given >= limit || given < -limit / 2)) {
    const int64_t kept = given & (limit - 1);
    ksan_truncated(parameter, given, to_signed && kept >= limit / 2 ? kept - limit : kept);
  }
  return given;
}

}  // namespace ksan
