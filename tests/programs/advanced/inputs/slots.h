// Runs one call on tensors that lie in numbered slots of UB. The host says which elements it must
// write, and with what; all other bytes of the slots must stay as they were.
#pragma once

#include <algorithm>
#include <map>
#include <random>

#include "host.h"
#include "kernel_operator.h"

namespace test {

constexpr uint32_t kSlots = 9;
constexpr uint32_t kSlotBytes = 12 * 1024;

// On the device. What the TPipe has left serves as scratch.
struct Slots {
  template <typename T>
  __aicore__ AscendC::LocalTensor<T> At(uint32_t slot, uint32_t count = 0) const {
    auto tensor = all[slot * kSlotBytes].template ReinterpretCast<T>();
    tensor.SetSize(count != 0 ? count : kSlotBytes / sizeof(T));
    return tensor;
  }

  AscendC::LocalTensor<uint8_t> all;
  AscendC::LocalTensor<uint8_t> scratch;
};

template <typename Case>
__global__ __vector__ void RunOnSlots(GM_ADDR image, Case call) {
  using namespace AscendC;
  TPipe pipe;
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, kSlots * kSlotBytes);
  Slots slots{buffer.Get<uint8_t>()};
  PopStackBuffer<uint8_t, TPosition::LCM>(slots.scratch);
  GlobalTensor<uint8_t> gm;
  gm.SetGlobalBuffer(image);
  DataCopy(slots.all, gm, kSlots * kSlotBytes);
  PipeBarrier<PIPE_ALL>();
  call.Run(slots);
  PipeBarrier<PIPE_ALL>();
  DataCopy(gm, slots.all, kSlots * kSlotBytes);
}

inline uint32_t Random(uint32_t min, uint32_t max) {
  static std::mt19937 engine(2201);
  return min + engine() % (max - min + 1);
}

using Values = std::vector<double>;

class Image {
 public:
  template <typename T>
  void Put(uint32_t slot, size_t index, T value) {
    std::memcpy(&bytes_.at(slot * kSlotBytes + index * sizeof(T)), &value, sizeof(T));
  }

  // Returns the values as T holds them.
  template <typename T>
  Values Fill(uint32_t slot, size_t count, double min, double max) {
    Values values(count);
    for (size_t i = 0; i < count; ++i) {
      const auto value = static_cast<T>(min + (max - min) * Random(0, 4096) / 4096);
      Put(slot, i, value);
      values[i] = static_cast<double>(value);
    }
    return values;
  }

  template <typename T>
  void Want(uint32_t slot, size_t index, double value) {
    const double tolerance = std::is_integral_v<T>      ? 0
                             : std::is_same_v<T, float> ? 2e-5
                             : std::is_same_v<T, half>  ? 2e-3
                                                        : 1e-2;
    wanted_[slot * kSlotBytes + index * sizeof(T)] = {value, tolerance, sizeof(T),
                                                      [](const uint8_t* bytes) {
                                                        T got;
                                                        std::memcpy(&got, bytes, sizeof(T));
                                                        return static_cast<double>(got);
                                                      }};
  }

  // A row's statistic, which fills a block.
  template <typename T>
  void WantBlock(uint32_t slot, size_t row, double value) {
    for (size_t i = 0; i < 32 / sizeof(T); ++i) {
      Want<T>(slot, row * 32 / sizeof(T) + i, value);
    }
  }

  // `slack` widens the tolerances.
  template <typename Case>
  void Check(const Device& device, const char* what, const Case& call, double slack = 1) {
    const Buffer<uint8_t> buffer(bytes_);
    RunOnSlots<Case><<<1, nullptr, device.stream>>>(buffer.gm(), call);
    device.Wait();
    const std::vector<uint8_t> got = buffer.Download();
    Require(!wanted_.empty(), what);
    for (const auto& [at, want] : wanted_) {
      const double value = want.read(&got.at(at));
      if (value != want.value && !(std::isnan(value) && std::isnan(want.value)) &&
          !(std::fabs(value - want.value) <=
            slack * want.tolerance * std::fmax(1, std::fabs(want.value)))) {
        std::fprintf(stderr, "FAILED: %s: slot %zu[%zu] is %.9g, expected %.9g\n", what,
                     at / kSlotBytes, at % kSlotBytes / want.size, value, want.value);
        std::exit(1);
      }
      std::memcpy(&bytes_[at], &got[at], want.size);
    }
    if (got != bytes_) {
      Expect(what, got, bytes_);
    }
  }

 private:
  struct Wanted {
    double value;
    double tolerance;
    size_t size;
    double (*read)(const uint8_t*);
  };

  std::vector<uint8_t> bytes_ = std::vector<uint8_t>(kSlots * kSlotBytes, 0x11);
  std::map<size_t, Wanted> wanted_;
};

}  // namespace test
