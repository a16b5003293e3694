// Kernels that hold a fault and its silent twin. With the argument "faulty" a program runs each
// one's fault, and without it the twin.
#pragma once

#include "host.h"
#include "kernel_operator.h"

namespace test {

constexpr uint32_t kFloats = 1024;

__aicore__ inline AscendC::GlobalTensor<float> Gm(GM_ADDR address) {
  AscendC::GlobalTensor<float> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(address));
  return tensor;
}

// One of a row of tensors that do not overlap.
__aicore__ inline AscendC::LocalTensor<float> Ub(uint32_t index) {
  return {AscendC::TPosition::VECCALC, static_cast<uint32_t>(index * kFloats * sizeof(float)),
          kFloats};
}

template <AscendC::HardEvent kEvent>
__aicore__ inline void Sync() {
  AscendC::SetFlag<kEvent>(0);
  AscendC::WaitFlag<kEvent>(0);
}

struct Twins : Device {
  Twins(int argc, char** argv) : is_faulty(Scenario(argc, argv, "faulty")) {}

  // x counts from 0, and y holds zeros. Returns y.
  template <typename Launch>
  std::vector<float> Run(Launch launch) const {
    const Buffer<float> x(Generate<float>(kFloats, [](size_t i) { return i; }));
    const Buffer<float> y(Generate<float>(kFloats, [](size_t) { return 0; }));
    launch(x.gm(), y.gm());
    Require(aclrtSynchronizeStream(stream) == ACL_SUCCESS || is_faulty, "the launch");
    return y.Download();
  }

  const bool is_faulty;
};

}  // namespace test

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are spelled as in a launch.
#define RUN_TWIN(twins, kernel, blocks)                                   \
  (twins).Run([&](uint8_t* x, uint8_t* y) {                               \
    kernel<<<blocks, nullptr, (twins).stream>>>(x, y, (twins).is_faulty); \
  })
// NOLINTEND(bugprone-macro-parentheses)
