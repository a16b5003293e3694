// Runs a call on an image of UB, and compares the whole image with what a host reference makes of
// it. The bytes that the reference touches must be the call's footprint.
#pragma once

#include <algorithm>
#include <array>
#include <random>

#include "footprint.h"
#include "host.h"
#include "kernel_operator.h"

namespace test {

// Sources lie in the first part, which holds 2048 blocks and more.
constexpr uint32_t kSrc = 0;
constexpr uint32_t kAux = 96 * 1024;
constexpr uint32_t kDst = 112 * 1024;
constexpr uint32_t kScalars = 144 * 1024 - 32;  // What a call returns, as four uint64_t.
constexpr uint32_t kImageBytes = 144 * 1024;

template <typename T>
__aicore__ inline AscendC::LocalTensor<T> At(uint32_t address) {
  return {AscendC::TPosition::VECCALC, address, uint32_t((kImageBytes - address) / sizeof(T))};
}

__aicore__ inline void Return(uint32_t slot, uint64_t value) {
  At<uint64_t>(kScalars).SetValue(slot, value);
}

template <typename Case>
__global__ __vector__ void RunCase(GM_ADDR image, Case call, Probes probes) {
  AscendC::InitSocState();
  AscendC::GlobalTensor<uint8_t> gm;
  gm.SetGlobalBuffer(image);
  AscendC::DataCopy(At<uint8_t>(0), gm, kImageBytes);
  AscendC::PipeBarrier<PIPE_ALL>();
  probes.Before();
  call.Run();
  probes.After();
  AscendC::SetMaskNorm();
  AscendC::PipeBarrier<PIPE_ALL>();
  AscendC::DataCopy(gm, At<uint8_t>(0), kImageBytes);
  AscendC::PipeBarrier<PIPE_ALL>();
}

inline uint64_t RandomBits() {
  static std::mt19937_64 engine(2201);
  return engine();
}

inline uint32_t Random(uint32_t min, uint32_t max) { return min + RandomBits() % (max - min + 1); }

struct Image {
  std::vector<uint8_t> bytes;
  Footprint* footprint = nullptr;

  void Mark(Footprint::Use use, uint32_t address, uint32_t size) const {
    if (footprint != nullptr) {
      footprint->Mark(use, address, size);
    }
  }

  // Sixteenths between -32 and 32 for floating-point types: ties are common, and half sums round.
  template <typename T>
  static Image Of() {
    static const Image kImage = [] {
      Image image{std::vector<uint8_t>(kImageBytes)};
      for (uint32_t at = 0; at < kImageBytes; at += sizeof(T)) {
        const bool integral = std::is_integral_v<T>;
        image.Set(at, integral ? T(RandomBits()) : T(Random(0, 1024) / 16.0F - 32));
      }
      return image;
    }();
    return kImage;
  }

  template <typename T>
  T Get(uint32_t address) const {
    T value;
    Mark(Footprint::kRead, address, sizeof(T));
    std::memcpy(&value, &bytes.at(address), sizeof(T));
    return value;
  }

  template <typename T>
  void Set(uint32_t address, T value) {
    Mark(Footprint::kWritten, address, sizeof(T));
    std::memcpy(&bytes.at(address), &value, sizeof(T));
  }

  void Take(uint32_t address, const Image& other, uint32_t from, uint32_t size) {
    other.Mark(Footprint::kRead, from, size);
    Mark(Footprint::kWritten, address, size);
    std::memcpy(&bytes.at(address), &other.bytes.at(from), size);
  }

  void Return(uint32_t slot, uint64_t value) {
    Mark(Footprint::kEither, kScalars, 32);
    Set(kScalars + 8 * slot, value);
  }
};

// `call` has Run() for the device, and Expect(before, after) for the host. Whatever it leaves in
// `scratch_bytes` from kAux on is accepted.
template <typename Case>
void Check(const Device& device, const char* what, const Case& call, const Image& before,
           uint32_t scratch_bytes = 0) {
  Footprint footprint;
  footprint.Mark(Footprint::kEither, kAux, scratch_bytes);
  Image want{before.bytes, &footprint};
  call.Expect(Image(want), want);
  const Buffer<uint8_t> buffer(before.bytes);
  const auto launch = [&](Probes probes) {
    RunCase<Case><<<1, nullptr, device.stream>>>(buffer.gm(), call, probes);
    device.Wait();
  };
  if (!footprint.Probe(before.bytes, want.bytes, launch)) {
    return;
  }
  const Image got{buffer.Download()};
  want.Take(kAux, got, kAux, scratch_bytes);
  if (got.bytes != want.bytes) {
    Expect(what, got.bytes, want.bytes);
  }
}

template <typename T>
constexpr uint32_t kLanes = 256 / sizeof(T);

struct Strides {
  uint8_t block;
  uint8_t repeat;

  static Strides Any() {
    return Random(0, 2) == 0 ? Strides{1, 8}
                             : Strides{uint8_t(Random(0, 3)), uint8_t(Random(0, 30))};
  }

  template <typename T>
  uint32_t Offset(uint32_t repeat_index, uint32_t lane) const {
    const uint32_t byte = lane * sizeof(T);
    return 32 * (repeat_index * repeat + byte / 32 * block) + byte % 32;
  }
};

// One of the three ways to choose lanes.
template <typename T>
struct Mask {
  enum Form { kLeading, kBitmap, kCounter };

  Form form = Form(Random(kLeading, kCounter));
  uint8_t repeats = Random(0, 6);
  uint32_t count =
      Random(0, 3) == 0 ? kLanes<T> : Random(0, (form == kCounter ? 6 : 1) * kLanes<T>);
  uint64_t bits[2] = {Word(), sizeof(T) == 2 ? Word() : 0};

  // Often with whole blocks off.
  static uint64_t Word() { return RandomBits() & (Random(0, 1) == 0 ? ~0ULL : 0xffff0000ff00ULL); }

  // Calls run(mask, isSetMask), where the second is a type with a `value`.
  template <typename Run>
  __aicore__ void Apply(Run run) const {
    if (form == kLeading) {
      run(count, std::true_type{});
    } else if (form == kBitmap) {
      run(bits, std::true_type{});
    } else {
      AscendC::SetMaskCount();
      AscendC::SetVectorMask<T, AscendC::MaskMode::COUNTER>(count);
      run(AscendC::MASK_PLACEHOLDER, std::false_type{});
    }
  }

  uint32_t Repeats() const {
    return form == kCounter ? (count + kLanes<T> - 1) / kLanes<T> : repeats;
  }

  bool Has(uint32_t repeat, uint32_t lane) const {
    if (form == kBitmap) {
      return (bits[lane / 64] >> lane % 64 & 1) != 0;
    }
    return (form == kCounter ? repeat * kLanes<T> : 0) + lane < count;
  }

  template <typename Visit>
  void ForEachLane(Visit visit) const {
    for (uint32_t i = 0; i < Repeats() * kLanes<T>; ++i) {
      if (Has(i / kLanes<T>, i % kLanes<T>)) {
        visit(i / kLanes<T>, i % kLanes<T>);
      }
    }
  }
};

template <typename T>
using BitsOf = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;

// The sum of a power of two of values, as a binary tree.
template <typename T>
T TreeSum(const T* values, uint32_t count) {
  const uint32_t left = count / 2;
  return count == 1 ? values[0] : T(TreeSum(values, left) + TreeSum(values + left, left));
}

}  // namespace test
