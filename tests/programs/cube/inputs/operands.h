// A half matmul of one fractal each way, in steps that a test can vary.
#pragma once

#include "twins.h"

namespace test {

using AscendC::LocalTensor;
using AscendC::TPosition;

constexpr uint32_t kFractal = 16 * 16;

__aicore__ inline void Settle() { AscendC::PipeBarrier<PIPE_ALL>(); }

struct Operands {
  __aicore__ explicit Operands(GM_ADDR x) {
    source.SetGlobalBuffer(reinterpret_cast<__gm__ half*>(x));
  }

  // The other rows of the fractal are left unwritten.
  __aicore__ void Stage(const LocalTensor<half>& l1, uint16_t rows) const {
    AscendC::DataCopy(l1, source, AscendC::Nd2NzParams(1, rows, 16, 0, 16, 16, 1, 0));
    Settle();
  }

  __aicore__ static void Load(const LocalTensor<half>& l0, const LocalTensor<half>& l1,
                              bool transposes) {
    AscendC::LoadData(l0, l1, AscendC::LoadData2DParams(0, 1, 1, 0, 0, transposes, 0));
    Settle();
  }

  __aicore__ void LoadBoth() const {
    Stage(a1, 16);
    Load(a2, a1, false);
    Load(b2, a1, true);
  }

  __aicore__ void Multiply(uint16_t k = 16) const {
    AscendC::Mmad(c, a2, b2, AscendC::MmadParams(16, 16, k, 0, false, true));
    Settle();
  }

  __aicore__ void Store(GM_ADDR y, uint16_t m = 16, uint16_t n = 16) const {
    AscendC::Fixpipe(Gm(y), c, AscendC::FixpipeParamsV220(n, m, 16, 16, false));
    Settle();
  }

  AscendC::GlobalTensor<half> source;
  LocalTensor<half> a1{TPosition::A1, 0, kFractal};
  LocalTensor<half> b1{TPosition::B1, 4096, kFractal};
  LocalTensor<half> a2{TPosition::A2, 0, kFractal};
  LocalTensor<half> b2{TPosition::B2, 0, kFractal};
  LocalTensor<float> c{TPosition::CO1, 0, kFractal};
};

// Selects the first 16 channels of a map that is one row of pixels.
__aicore__ inline AscendC::LoadData3DParamsV2<half> Pixels(uint16_t count) {
  AscendC::LoadData3DParamsV2<half> shape;
  shape.l1H = 1;
  shape.l1W = count;
  shape.channelSize = 16;
  shape.kExtension = 16;
  shape.mExtension = 16;
  return shape;
}

}  // namespace test
