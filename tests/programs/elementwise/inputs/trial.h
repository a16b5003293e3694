// Runs one vector call on random data, under a random mask and strides.
#pragma once

#include <random>

#include "footprint.h"
#include "host.h"
#include "kernel_operator.h"
#include "numbers.h"

namespace test {

using AscendC::LocalTensor;

// The regions of UB, which lie one after another.
enum Region { kDst, kSrc0, kSrc1, kBits, kRegions };
constexpr uint32_t kRegionBytes = 4096;
constexpr int kTrials = 12;

// The last is counter mode with strides.
enum class Form { kCount, kLeadingLanes, kBitmap, kCounter };

struct Shape {
  Form form;
  uint32_t count;  // Of elements, or of a repeat's leading lanes.
  uint64_t bitmap[2];
  uint8_t repeats;
  uint8_t block_stride[3];
  uint8_t repeat_stride[3];
  int mode;

  __aicore__ AscendC::BinaryRepeatParams binary() const {
    return {block_stride[0],  block_stride[1],  block_stride[2],
            repeat_stride[0], repeat_stride[1], repeat_stride[2]};
  }
  __aicore__ AscendC::UnaryRepeatParams unary() const {
    return {block_stride[0], block_stride[1], repeat_stride[0], repeat_stride[1]};
  }

  // Calls call(count), call(mask, repeats, strides...) or call(bitmap, repeats, strides...).
  template <typename Call, typename... Strides>
  __aicore__ void InForm(Call call, Strides... strides) const {
    if (form == Form::kCount) {
      call(count);
    } else if (form == Form::kBitmap) {
      call(bitmap, repeats, strides...);
    } else {
      form == Form::kCounter ? AscendC::SetMaskCount() : AscendC::SetMaskNorm();
      call(uint64_t{count}, repeats, strides...);
      AscendC::SetMaskNorm();
    }
  }
};

template <typename To, typename From>
struct Operands {
  LocalTensor<To> dst;
  LocalTensor<From> src0;
  LocalTensor<From> src1;
  LocalTensor<uint8_t> bits;

  __aicore__ From scalar() const { return src1.GetValue(0); }
};

template <typename Call, typename To, typename From>
__global__ __vector__ void Apply(GM_ADDR memory, Shape shape, Probes probes) {
  AscendC::InitSocState();
  AscendC::GlobalTensor<uint8_t> global;
  global.SetGlobalBuffer(memory);
  const LocalTensor<uint8_t> local(AscendC::TPosition::VECCALC, 0, kRegions * kRegionBytes);
  AscendC::DataCopy(local, global, kRegions * kRegionBytes);
  AscendC::PipeBarrier<PIPE_ALL>();
  const Operands<To, From> at{
      local.ReinterpretCast<To>(), local[kSrc0 * kRegionBytes].ReinterpretCast<From>(),
      local[kSrc1 * kRegionBytes].ReinterpretCast<From>(), local[kBits * kRegionBytes]};
  probes.Before();
  Call::Run(at, shape);
  probes.After();
  AscendC::PipeBarrier<PIPE_ALL>();
  AscendC::DataCopy(global, local, kRegions * kRegionBytes);
  AscendC::PipeBarrier<PIPE_ALL>();
}

// Defines a Call for Apply, from statements about `at` and `shape`.
#define DEFINE_CALL(Name, ...)                                                          \
  struct Name {                                                                         \
    template <typename To, typename From>                                               \
    __aicore__ static void Run(const test::Operands<To, From>& at, test::Shape shape) { \
      __VA_ARGS__;                                                                      \
    }                                                                                   \
  }

struct Lane {
  uint32_t repeat;
  uint32_t index;
};

// Holds what UB should come to hold, which starts as what it is given.
class Trial {
 public:
  Trial(int number, const Format& to, const Format& from, int forms = 4)
      : random_(number), to_(to), from_(from), lanes_(2048 / std::max({to.bits, from.bits, 16})) {
    for (Region region : {kDst, kSrc0, kSrc1}) {
      const Format& format = FormatOf(region);
      for (uint32_t i = 0; i < kRegionBytes * 8 / format.bits; ++i) {
        format.Write(Start(region), i, format.Random(random_));
      }
    }
    std::generate_n(Start(kBits), kRegionBytes, std::ref(random_));
    given_ = wanted_;
    ChooseShape(static_cast<Form>(number % forms));
  }

  Shape shape{};

  uint32_t lanes() const { return lanes_; }
  // Bytes of the footprint.
  uint8_t* Touch(Region region, uint32_t offset, uint32_t size = 1) {
    footprint_.Mark(region == kDst ? Footprint::kWritten : Footprint::kRead,
                    region * kRegionBytes + offset, size);
    return Start(region) + offset;
  }
  void LeaveToScalarUnit(Region region, uint32_t size) {
    footprint_.Mark(Footprint::kEither, region * kRegionBytes, size);
  }
  Number scalar() {
    LeaveToScalarUnit(kSrc1, from_.bits / 8);
    return from_.Read(Start(kSrc1), 0);
  }
  Number Get(Region region, Lane lane) {
    return FormatOf(region).Read(Start(region), TouchLane(region, lane));
  }
  void Want(Lane lane, Number value) { to_.Write(Start(kDst), TouchLane(kDst, lane), value); }

  template <typename Visit>
  void ForEachLane(Visit visit) const {
    const bool counted = shape.form == Form::kCount || shape.form == Form::kCounter;
    for (uint32_t i = 0; i < (counted ? shape.count : shape.repeats * lanes_); ++i) {
      const Lane lane{i / lanes_, i % lanes_};
      if (shape.form == Form::kBitmap ? (shape.bitmap[lane.index / 64] >> lane.index % 64 & 1) != 0
                                      : counted || lane.index < shape.count) {
        visit(lane);
      }
    }
  }

  // `ulps` is how far a result may be from what is wanted. All other bytes must keep their value.
  template <typename Call, typename To, typename From>
  void Check(const Device& device, const char* name, int ulps = 0) {
    Check(device, name, ulps, [](aclrtStream stream, uint8_t* memory, Shape shape, Probes probes) {
      Apply<Call, To, From><<<1, nullptr, stream>>>(memory, shape, probes);
    });
  }

 private:
  [[gnu::noinline]] void Check(const Device& device, const char* name, int ulps,
                               void (*apply)(aclrtStream, uint8_t*, Shape, Probes)) {
    const Buffer<uint8_t> memory(given_);
    const auto launch = [&](Probes probes) {
      apply(device.stream, memory.gm(), shape, probes);
      device.Wait();
    };
    if (footprint_.Probe(given_, wanted_, launch)) {
      Compare(name, memory.Download(), ulps);
    }
  }

  uint8_t* Start(Region region) { return &wanted_[region * kRegionBytes]; }
  const Format& FormatOf(Region region) const { return region == kDst ? to_ : from_; }

  uint32_t TouchLane(Region region, Lane lane) {
    const uint32_t index = IndexOf(region, lane);
    Touch(region, index * FormatOf(region).bits / 8, (FormatOf(region).bits + 7) / 8);
    return index;
  }

  uint32_t IndexOf(Region region, Lane lane) const {
    if (shape.form == Form::kCount) {
      return lane.repeat * lanes_ + lane.index;
    }
    const uint32_t per_block = 256 / FormatOf(region).bits;
    const uint32_t block = lane.repeat * shape.repeat_stride[region] +
                           lane.index / per_block * shape.block_stride[region];
    return block * per_block + lane.index % per_block;
  }

  void ChooseShape(Form form) {
    const bool in_pairs = std::min(to_.bits, from_.bits) == 4;
    shape.form = form;
    const uint32_t most = lanes_ * (form == Form::kCount ? 8 : form == Form::kCounter ? 4 : 1);
    shape.count = (2 + random_() % (most - 1)) & ~in_pairs;
    for (uint64_t& word : shape.bitmap) {
      word = in_pairs ? (random_() & 0x5555555555555555) * 3 : random_();
    }
    shape.repeats = 1 + random_() % 4;
    for (Region region : {kDst, kSrc0, kSrc1}) {
      shape.block_stride[region] = random_() % 3 + (region == kDst ? 1 : 0);
      shape.repeat_stride[region] = random_() % 33;
    }
  }

  void Compare(const char* name, const std::vector<uint8_t>& got, int ulps) const {
    for (uint32_t i = 0; i < kRegionBytes * 8 / to_.bits; ++i) {
      const Number have = to_.Read(got.data(), i);
      const Number want = to_.Read(wanted_.data(), i);
      if (!to_.IsNear(have, want, ulps)) {
        std::fprintf(stderr, "FAILED: %s, form %d, mode %d: dst[%u] is %Lg, expected %Lg\n", name,
                     static_cast<int>(shape.form), shape.mode, i, have, want);
        std::exit(1);
      }
    }
    Require(std::equal(got.begin() + kRegionBytes, got.end(), wanted_.begin() + kRegionBytes),
            "the sources keep their values");
  }

  std::mt19937_64 random_;
  Format to_;
  Format from_;
  uint32_t lanes_;
  std::vector<uint8_t> wanted_ = std::vector<uint8_t>(kRegions * kRegionBytes);
  std::vector<uint8_t> given_;
  Footprint footprint_;
};

// What a reference reads of these is in the footprint.
struct Inputs {
  Trial& trial;
  Lane lane;

  Number a() const { return trial.Get(kSrc0, lane); }
  Number b() const { return trial.Get(kSrc1, lane); }
  Number old() const { return trial.Get(kDst, lane); }
  Number scalar() const { return trial.scalar(); }
};

// Checks a call whose every lane is reference(Inputs), rounded to nearest or wrapped around.
template <typename Call, typename To, typename From, typename Reference>
void CheckLanes(const Device& device, const char* name, Reference reference, int ulps = 0,
                int mode = 0) {
  for (int number = 0; number < kTrials; ++number) {
    Trial trial(number, kFormatOf<To>, kFormatOf<From>);
    trial.shape.mode = mode;
    if (ulps != 0) {
      trial.shape.repeat_stride[kDst] = 24;  // So that errors do not pile up.
    }
    trial.ForEachLane([&](Lane lane) { trial.Want(lane, reference(Inputs{trial, lane})); });
    trial.Check<Call, To, From>(device, name, ulps);
  }
}

}  // namespace test
