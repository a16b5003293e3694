// Tries one instruction on memories full of random bytes, against a reference that the host runs.
//
// All of the memory that it writes is compared. The reference also notes what it touches. Every
// other block is filled while the instruction runs, so a footprint that is too large is a race. A
// block that is only written is never filled, so one that is too small leaves it uninitialised.
#pragma once

#include <array>
#include <random>

#include "host.h"
#include "kernel_operator.h"

namespace test {

// By KsanSpace: how much of each memory is in play, and the least that can be filled.
constexpr uint32_t kSpaces = 8;
constexpr uint32_t kSize[kSpaces] = {32768, 0, 32768, 16384, 16384, 32768, 1024, 2048};
constexpr uint32_t kGrain[kSpaces] = {32, 32, 32, 512, 512, 64, 64, 128};

// The image holds each memory's first contents in a slot, and is staged in L1 past the part in
// play.
constexpr uint32_t kSlot = 32768;
constexpr uint32_t kZeros = KSAN_UB * kSlot;
constexpr uint32_t kIdentity = kZeros + kSlot / 2;  // 32 by 32 bytes.
constexpr uint32_t kStaged = kSlot;
constexpr uint32_t kSpare = 32768;  // In L0A and L0B; twice that in L0C.

struct Piece {
  uint32_t space;
  uint32_t offset;
  uint32_t length;
};

template <typename T>
__aicore__ inline AscendC::LocalTensor<T> At(AscendC::TPosition position, uint32_t address) {
  AscendC::LocalTensor<T> tensor;
  tensor.SetAddr({0, address, nullptr, static_cast<uint8_t>(position)});
  return tensor;
}

template <typename T>
__aicore__ inline AscendC::GlobalTensor<T> At(GM_ADDR address) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

__aicore__ inline __cbuf__ int32_t* InL1(uint64_t address) {
  return reinterpret_cast<__cbuf__ int32_t*>(address);
}
__aicore__ inline __ca__ int8_t* InL0A(uint64_t address) {
  return reinterpret_cast<__ca__ int8_t*>(address);
}
__aicore__ inline __cb__ int8_t* InL0B(uint64_t address) {
  return reinterpret_cast<__cb__ int8_t*>(address);
}
__aicore__ inline __cc__ int32_t* InL0C(uint64_t address) {
  return reinterpret_cast<__cc__ int32_t*>(address);
}

__aicore__ inline void Apply(const Piece& fill, GM_ADDR gm, GM_ADDR image) {
  const uint32_t from = fill.space * kSlot + fill.offset;
  const uint16_t grains = fill.length / kGrain[fill.space];
  switch (fill.space) {
    case KSAN_GM:
      return copy_cbuf_to_gm(gm + fill.offset, InL1(kStaged + from), 0, 1, grains, 0, 0);
    case KSAN_L1:
      return copy_gm_to_cbuf(InL1(fill.offset), image + from, 0, 1, grains, 0, 0, PAD_NONE);
    case KSAN_L0A:
      return load_gm_to_ca(InL0A(fill.offset), image + from, 0, grains, 1, 0, 0, inc);
    case KSAN_L0B:
      return load_gm_to_cb(InL0B(fill.offset), image + from, 0, grains, 1, 0, 0, inc);
    case KSAN_L0C:
      return copy_matrix_cbuf_to_cc(InL0C(fill.offset), InL1(kStaged + from), 1, grains * 2, 0, 0);
    case KSAN_BT:
      return copy_cbuf_to_bt(fill.offset, InL1(kStaged + from), 0, 1, grains, 0, 0);
    default:
      return copy_cbuf_to_fbuf(reinterpret_cast<__fbuf__ void*>(fill.offset), InL1(kStaged + from),
                               1, grains, 0, 0);
  }
}

// Only Mmad reads L0A, L0B and BT, so they come out as a product.
__aicore__ inline void Reveal(uint32_t space, GM_ADDR out, GM_ADDR image) {
  constexpr uint16_t kLines = kSize[KSAN_L0A] / 32;
  auto* words = reinterpret_cast<__gm__ int32_t*>(out);
  if (space == KSAN_L1) {
    copy_cbuf_to_gm(out, InL1(0), 0, 1, kSize[KSAN_L1] / 32, 0, 0);
  } else if (space == KSAN_L0C) {
    copy_matrix_cc_to_gm(words, InL0C(0), 0, 16, kSize[KSAN_L0C] / 64, 1, 0, 0, NoQuant, 0, false,
                         false);
  } else if (space != KSAN_GM) {
    load_gm_to_ca(InL0A(kSpare), image + kIdentity, 0, 2, 1, 0);
    load_gm_to_cb(InL0B(kSpare), image + (space == KSAN_BT ? kZeros : kIdentity), 0, 16, 1, 0);
    pipe_barrier(PIPE_ALL);
    const uint16_t m = space == KSAN_L0A ? kLines : 32;
    const uint16_t n = space == KSAN_L0A ? 32 : kSize[space] / (space == KSAN_BT ? 4 : 32);
    mad(InL0C(2 * kSpare), InL0A(space == KSAN_L0A ? 0 : kSpare),
        InL0B(space == KSAN_L0B ? 0 : kSpare), m, 32, n, 0, false, space == KSAN_BT,
        space != KSAN_BT);
    pipe_barrier(PIPE_ALL);
    set_nd_para(1);
    copy_matrix_cc_to_gm(words, InL0C(2 * kSpare), 0, n, m, n, m, 0, NoQuant, 0, false, true);
  }
}

struct Plan {
  uint32_t before;  // How many of the fills are finished first.
  uint32_t count;
  uint32_t written_space;
};

__aicore__ inline void Prepare(GM_ADDR gm, GM_ADDR image, GM_ADDR fills, Plan plan) {
  copy_gm_to_cbuf(InL1(kStaged), image, 0, 1, kSpaces * kSlot / 32, 0, 0, PAD_NONE);
  for (uint32_t i = 0; i <= plan.count; ++i) {
    if (i == 0 || i == plan.before) {
      pipe_barrier(PIPE_ALL);
    }
    if (i < plan.count) {
      const Piece fill = reinterpret_cast<__gm__ Piece*>(fills)[i];
      Apply(fill, gm, image);
    }
  }
}

template <typename Instruction>
__global__ __cube__ void trial(GM_ADDR gm, GM_ADDR image, GM_ADDR fills, GM_ADDR out, Plan plan,
                               Instruction instruction) {
  Prepare(gm, image, fills, plan);
  instruction.Run(gm);
  pipe_barrier(PIPE_ALL);
  set_ctrl(uint64_t{1} << 48);
  Reveal(plan.written_space, out, image);
  pipe_barrier(PIPE_ALL);
}

inline std::mt19937 random_bits(2201);

inline uint32_t Pick(uint32_t low, uint32_t high) { return low + random_bits() % (high - low + 1); }
constexpr uint32_t DivideUp(uint32_t value, uint32_t unit) { return (value + unit - 1) / unit; }
constexpr uint32_t RoundUp(uint32_t value, uint32_t unit) { return DivideUp(value, unit) * unit; }

// The memories as the reference sees them.
class Model {
 public:
  Model() : bytes_(kSpaces * kSlot), uses_(kSpaces * kSlot) {
    for (size_t i = 0; i < bytes_.size(); i += 4) {
      const uint32_t word = i / kSlot == KSAN_UB ? 0 : random_bits();
      std::memcpy(&bytes_[i], &word, 4);
    }
    for (uint32_t i = 0; i < 32; ++i) {
      bytes_[kIdentity + i * 33] = 1;
    }
  }

  // Replaces a memory's random bytes before the trial.
  template <typename T, typename Make>
  void Generate(uint32_t space, const Make& make) {
    for (uint32_t i = 0; i < kSize[space] / sizeof(T); ++i) {
      Preset(space, i * sizeof(T), static_cast<T>(make()));
    }
  }
  template <typename T>
  void Preset(uint32_t space, uint32_t address, T value) {
    std::memcpy(&bytes_[space * kSlot + address], &value, sizeof(T));
  }

  void Touch(uint32_t space, uint32_t address, uint32_t length) {
    Use(space, address, length, kRead);
  }
  template <typename T>
  T Get(uint32_t space, uint32_t address) {
    T value;
    std::memcpy(&value, Use(space, address, sizeof(T), kRead), sizeof(T));
    return value;
  }
  template <typename T>
  void Set(uint32_t space, uint32_t address, T value) {
    std::memcpy(Use(space, address, sizeof(T), kWritten), &value, sizeof(T));
    written_space_ = space;
  }

  // Element `index` of an array of `bits`-bit elements. The earlier of two nibbles is the lower.
  uint32_t GetElement(uint32_t space, uint32_t address, uint32_t bits, uint32_t index) {
    uint32_t value = 0;
    const uint32_t size = DivideUp(bits, 8);
    std::memcpy(&value, Use(space, address + index * bits / 8, size, kRead), size);
    return bits == 4 ? value >> index % 2 * 4 & 15 : value;
  }
  void SetElement(uint32_t space, uint32_t address, uint32_t bits, uint32_t index, uint32_t value) {
    const uint32_t size = DivideUp(bits, 8);
    uint8_t* to = Use(space, address + index * bits / 8, size, kWritten);
    if (bits == 4) {
      value = index % 2 == 0 ? (*to & 0xf0) | (value & 15) : (*to & 15) | value << 4;
    }
    std::memcpy(to, &value, size);
    written_space_ = space;
  }

  template <typename Instruction>
  void Try(const char* what, const Device& device, const Instruction& instruction) {
    const Buffer<uint8_t> image(bytes_);
    instruction.Reference(*this);
    std::vector<Piece> fills;
    Plan plan = {0, 0, written_space_};
    ListFills(true, fills);
    plan.before = fills.size();
    ListFills(false, fills);
    plan.count = fills.size();
    const Buffer<Piece> list(fills);
    const Buffer<uint8_t> gm(kSize[KSAN_GM]);
    const Buffer<int32_t> out(std::vector<int32_t>(kSize[KSAN_L0A], 0));
    trial<<<1, nullptr, device.stream>>>(gm.gm(), image.gm(), list.gm(), out.gm(), plan,
                                         instruction);
    device.Wait();
    const auto want = bytes_.begin() + written_space_ * kSlot;
    Expect<uint8_t>(what, written_space_ == KSAN_GM ? gm.Download() : Decode(out.Download()),
                    {want, want + kSize[written_space_]});
  }

 private:
  static constexpr uint8_t kRead = 1;
  static constexpr uint8_t kWritten = 2;

  uint8_t* Use(uint32_t space, uint32_t address, uint32_t length, uint8_t use) {
    Require(address + length <= kSize[space], "a trial that fits its memories");
    for (uint32_t i = 0; i < length; ++i) {
      uses_[space * kSlot + address + i] |= use;
    }
    in_play_[space] = true;
    return &bytes_[space * kSlot + address];
  }

  // Lists the blocks whose first contents the instruction needs, or those that it leaves alone.
  void ListFills(bool needed, std::vector<Piece>& fills) const {
    for (uint32_t space = 0; space < kSpaces; ++space) {
      bool extends = false;
      for (uint32_t offset = 0; in_play_[space] && offset < kSize[space]; offset += kGrain[space]) {
        bool is_used = false;
        bool is_replaced = true;
        for (uint32_t i = 0; i < kGrain[space]; ++i) {
          is_used |= uses_[space * kSlot + offset + i] != 0;
          is_replaced &= uses_[space * kSlot + offset + i] == kWritten;
        }
        const bool is_listed = is_used == needed && !is_replaced;
        if (is_listed && extends) {
          fills.back().length += kGrain[space];
        } else if (is_listed) {
          fills.push_back({space, offset, kGrain[space]});
        }
        extends = is_listed;
      }
    }
  }

  std::vector<uint8_t> Decode(const std::vector<int32_t>& out) const {
    std::vector<uint8_t> bytes(kSize[written_space_]);
    if (written_space_ != KSAN_L0A && written_space_ != KSAN_L0B) {
      std::memcpy(bytes.data(), out.data(), bytes.size());
      return bytes;
    }
    for (size_t i = 0; i < bytes.size(); ++i) {
      bytes[i] = out[written_space_ == KSAN_L0A ? i : i % 32 * (bytes.size() / 32) + i / 32];
    }
    return bytes;
  }

  std::vector<uint8_t> bytes_;
  std::vector<uint8_t> uses_;
  std::array<bool, kSpaces> in_play_{};
  uint32_t written_space_ = 0;
};

// Calls visit(T{}) with a type of so many bits.
template <typename Visit>
__aicore__ inline void WithWidth(uint32_t bits, const Visit& visit) {
  switch (bits) {
    case 4:
      return visit(AscendC::int4b_t{});
    case 8:
      return visit(int8_t{});
    case 16:
      return visit(half{});
    default:
      return visit(float{});
  }
}

constexpr AscendC::TPosition kPosition[kSpaces] = {
    AscendC::TPosition::GM, AscendC::TPosition::VECIN,    AscendC::TPosition::A1,
    AscendC::TPosition::A2, AscendC::TPosition::B2,       AscendC::TPosition::CO1,
    AscendC::TPosition::C2, AscendC::TPosition::C2PIPE2GM};

}  // namespace test
