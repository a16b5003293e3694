// REGIST_MATMUL_OBJ, and which class `Matmul` is. Define ASCENDC_CUBE_ONLY before this is included.
#pragma once

#include "ksan/ascendc/matmul/client.h"
#include "ksan/ascendc/matmul/impl.h"

namespace ksan::matmul {

inline constexpr uint32_t kMostObjects = 4;

// Calls visit(number, object, tiling) for each object. Its tiling, if any, follows it.
template <uint32_t kNumber = 0, class Visit, class Object>
__aicore__ inline void ForEachObject(const Visit& visit, Object& object) {
  visit(kNumber, object, nullptr);
}
template <uint32_t kNumber = 0, class Visit, class Object, class Next, class... Rest>
__aicore__ inline void ForEachObject(const Visit& visit, Object& object, Next&& next,
                                     Rest&&... rest) {
  if constexpr (std::is_class_v<std::decay_t<Next>>) {
    visit(kNumber, object, nullptr);
    ForEachObject<kNumber + 1>(visit, next, rest...);
  } else {
    // Operators pass pointers to structs of their own that begin with a TCubeTiling.
    visit(kNumber, object, (const TCubeTiling*)next);
    if constexpr (sizeof...(rest) != 0) {
      ForEachObject<kNumber + 1>(visit, rest...);
    }
  }
}

template <class... Arguments>
__aicore__ inline void InitAll(Arguments&&... arguments) {
  ForEachObject(
      [](uint32_t, auto& object, const TCubeTiling* tiling) {
        if (tiling != nullptr ||
            std::decay_t<decltype(object)>::KsanDescription::kHasConstantTiling) {
          object.Init(tiling);
        }
      },
      arguments...);
}

template <class First, class... Rest>
__aicore__ constexpr bool HasServer() {
  static_assert((1 + ... + std::is_class_v<Rest>) <= kMostObjects,
                "a kernel can register at most four Matmul objects");
  return !First::KsanDescription::kConfig.enableMixDualMaster;
}

template <class... Arguments>
__aicore__ inline void RegisterAll(Arguments&&... arguments) {
  ForEachObject([](uint32_t number, auto& object,
                   const TCubeTiling* tiling) { object.KsanRegister(number, tiling); },
                arguments...);
}

// On a cube core. False if it is to run the rest of the kernel itself.
template <class... Arguments>
__aicore__ inline bool Serve(Arguments&&... arguments) {
  if constexpr (HasServer<std::decay_t<Arguments>...>()) {
    KsanMatmulType types[kMostObjects];
    KsanMatmulTiling tilings[kMostObjects];
    const KsanMatmulTiling* given[kMostObjects] = {};
    uint32_t count = 0;
    ForEachObject(
        [&](uint32_t number, auto& object, const TCubeTiling* tiling) {
          using Description = typename std::decay_t<decltype(object)>::KsanDescription;
          types[number] = Description::Type();
          tilings[number] = DescribeTiling(Description::Complete(tiling));
          given[number] =
              tiling != nullptr || Description::kHasConstantTiling ? &tilings[number] : nullptr;
          ++count;
        },
        arguments...);
    ksan_matmul_serve(types, given, count, SharedStart(PipeOfCore()));
    return true;
  } else {
    RegisterAll(arguments...);
    return false;
  }
}

// On a vector core. The server ends once each of them has left the scope of its session.
template <bool kHasServer>
class Session {
 public:
  template <class... Arguments>
  __aicore__ explicit Session(const __gm__ void* workspace, Arguments&&... arguments) {
    if constexpr (kHasServer) {
      PipeOfCore();
      ksan_matmul_connect(Address(workspace));
    }
    RegisterAll(arguments...);
  }
  __aicore__ ~Session() {
    if constexpr (kHasServer) {
      ksan_matmul_disconnect();
    }
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
};

template <class... Arguments>
Session(const __gm__ void*, Arguments&&...) -> Session<HasServer<std::decay_t<Arguments>...>()>;

}  // namespace ksan::matmul

namespace AscendC {

// The model's messages need no clean slate.
__aicore__ inline void clearWorkspace(__gm__ uint8_t* /*workspace*/) {}

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto& MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,
          MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>
#ifdef ASCENDC_CUBE_ONLY
using Matmul = MatmulImpl<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY>;
#else
using Matmul = MatmulClient<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY>;
#endif

}  // namespace AscendC

// The side of the kernel that has no part in the rest returns here.
#ifdef ASCENDC_CUBE_ONLY
#define REGIST_MATMUL_OBJ(tpipe, workspace, ...)                    \
  if constexpr ((void) noexcept(tpipe), (void) noexcept(workspace), \
                g_coreType == ::AscendC::AIC) {                     \
    ::ksan::matmul::InitAll(__VA_ARGS__);                           \
  } else                                                            \
    return
#elif defined(__DAV_C220_CUBE__)
#define REGIST_MATMUL_OBJ(tpipe, workspace, ...)                            \
  if ((void)(tpipe), (void)(workspace), ::ksan::matmul::Serve(__VA_ARGS__)) \
  return
#else
#define REGIST_MATMUL_OBJ(tpipe, workspace, ...) \
  const ::ksan::matmul::Session ksan_matmul_session(((void)(tpipe), (workspace)), __VA_ARGS__)
#endif

#define REGIST_MATMUL_OBJ_STATIC REGIST_MATMUL_OBJ
#define REGIST_CUBE_OBJ REGIST_MATMUL_OBJ
