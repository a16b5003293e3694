// What the vector instructions on tiles are lowered through. Only the thin layer above this is a
// template, so that a kernel with many tile types still compiles fast.
#pragma once

#include "ksan/abi/copy.h"
#include "ksan/intrinsics/elementwise_call.h"
#include "ksan/pto/event.h"
#include "ksan/pto/tile.h"

namespace ksan::tiles {

constexpr uint32_t kBlock = pto::BLOCK_BYTE_SIZE;
constexpr uint32_t kRepeat = pto::REPEAT_BYTE;

AICORE constexpr uint32_t Least(uint32_t a, uint32_t b) { return a < b ? a : b; }

// Equally long lines of elements in UB: the rows of a row-major tile, or else its columns.
struct View {
  uint64_t address;
  uint32_t lines;
  uint32_t length;
  uint32_t pitch;  // In bytes. With 0, one line stands for all.
  uint32_t size;   // Of an element.
  KsanType type;
  bool is_one_block = false;  // Each line is its first 32 bytes, over and over.

  AICORE uint64_t At(uint64_t line, uint64_t element) const {
    return address + line * pitch + (is_one_block ? 0 : element * size);
  }
  AICORE View Part(uint32_t line, uint32_t element, uint32_t part_lines,
                   uint32_t part_length) const {
    return {At(line, element), part_lines, part_length, pitch, size, type, is_one_block};
  }
  AICORE View Line(uint32_t line) const { return Part(line, 0, 1, length); }
  AICORE View Like(const View& other) const { return Part(0, 0, other.lines, other.length); }
  AICORE View FirstLineRepeated() const { return {address, lines, length, 0, size, type}; }
  // The vector unit's logic, fills and moves know nothing narrower than 16 bits.
  AICORE View AsHalfWords() const {
    return {address, lines, (length * size + 1) / 2, pitch, 2, KSAN_U16, is_one_block};
  }
  AICORE bool empty() const { return lines == 0 || length == 0; }
  AICORE bool IsPacked(uint32_t used) const { return !is_one_block && pitch == used * size; }
};

template <typename Tile>
AICORE inline View ViewOf(const Tile& tile) {
  static_assert(Tile::Loc == pto::TileType::Vec && !Tile::isBoxedLayout,
                "this instruction takes Vec tiles without boxes");
  using T = ElementOf<Tile>;
  const uint32_t rows = tile.GetValidRow();
  const uint32_t columns = tile.GetValidCol();
  constexpr uint32_t kPitch = (Tile::isRowMajor ? Tile::Cols : Tile::Rows) * sizeof(T);
  return {AddressOf(tile),
          Tile::isRowMajor ? rows : columns,
          Tile::isRowMajor ? columns : rows,
          kPitch,
          sizeof(T),
          TypeOf<T>()};
}

template <typename Tile>
AICORE inline View RowsOf(const Tile& tile) {
  static_assert(Tile::isRowMajor, "this instruction takes row-major tiles");
  return ViewOf(tile);
}

// dav-3510 leaves most `tmp` tiles alone, so kernels need not give them room.
constexpr uint32_t kRegisterBytes = pto::TMP_UB_SIZE / 2;

AICORE inline View RegistersFor(const View& like) {
  return {pto::TMP_UB_OFFSET, 1, like.length, kRegisterBytes, like.size, like.type};
}

template <typename Tile>
AICORE inline View ScratchOf(const Tile& tmp) {
  return kIs950 ? RegistersFor(ViewOf(tmp)) : ViewOf(tmp);
}

// Calls work(to, first, second) for pieces that fit in the scratch, or once if all of it does.
template <typename Work>
AICORE inline void InPieces(const View& to, const View& first, const View& second, Work work) {
  if constexpr (kIs950) {
    constexpr uint32_t kLongest = kRegisterBytes / sizeof(float);
    for (uint32_t line = 0; line < to.lines; ++line) {
      for (uint32_t at = 0; at < to.length; at += kLongest) {
        const uint32_t length = Least(kLongest, to.length - at);
        work(to.Part(line, at, 1, length), first.Part(line, at, 1, length),
             second.Part(line, at, 1, length));
      }
    }
  } else {
    work(to, first, second);
  }
}

template <typename T>
AICORE inline __ubuf__ T& ElementAt(const View& view, uint32_t line, uint32_t element) {
  return *reinterpret_cast<__ubuf__ T*>(view.At(line, element));
}

AICORE inline void Barrier() { pipe_barrier(PIPE_V); }

// For work that the chip leaves to the scalar unit, between the vector instructions around it.
template <typename Work>
AICORE inline void OnScalarUnit(Work work) {
  Handshake(PIPE_V, PIPE_S);
  work();
  Handshake(PIPE_S, PIPE_V);
}

AICORE inline void MaskFirst(uint32_t lanes) {
  const auto ones = [](uint32_t count) {
    return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
  };
  set_vector_mask(lanes > 64 ? ones(lanes - 64) : 0, ones(lanes));
}

// Calls issue(line, element, repeats) under the mask for each column of `lanes` elements. A repeat
// is a line.
template <typename Issue>
AICORE inline void ForEachStrip(const View& view, uint32_t lanes, Issue issue) {
  set_mask_norm();
  for (uint32_t element = 0; element < view.length; element += lanes) {
    MaskFirst(Least(lanes, view.length - element));
    for (uint32_t line = 0; line < view.lines; line += pto::REPEAT_MAX) {
      issue(line, element, Least(pto::REPEAT_MAX, view.lines - line));
    }
  }
  set_vector_mask(~uint64_t{0}, ~uint64_t{0});
}

AICORE inline KsanVectorOperand ByLine(const View& view, uint32_t line, uint32_t element) {
  return {view.At(line, element), view.is_one_block ? 0U : 1U, view.pitch / kBlock};
}

AICORE inline KsanVectorOperand Packed(const View& view, uint32_t lanes) {
  return {view.address, view.is_one_block ? 0U : 1U,
          view.is_one_block ? 0 : lanes * view.size / kBlock};
}

AICORE inline KsanElementwise Describe(KsanLaneOp op, const View& to, const View& from,
                                       uint8_t sources, uint32_t scalar = 0) {
  KsanElementwise call = {};
  call.name = "a tile instruction";
  call.op = op;
  call.result_type = to.type;
  call.source_type = from.type;
  call.source_count = sources;
  call.repeats = 1;
  call.scalar = scalar;
  return call;
}

// Runs `call` on every element of `to`, with the same elements of the sources.
__attribute__((noinline)) AICORE inline void Apply(KsanElementwise call, const View& to,
                                                   const View& first, const View& second) {
  if (to.empty()) {
    return;
  }
  const uint32_t lanes = kRepeat / (to.size > first.size ? to.size : first.size);
  if (to.lines == 1 ||
      (to.IsPacked(to.length) && first.IsPacked(to.length) && second.IsPacked(to.length))) {
    call.result = Packed(to, lanes);
    call.sources[0] = Packed(first, lanes);
    call.sources[1] = Packed(second, lanes);
    ksan_begin_counted_mask(to.lines * to.length);
    ksan_elementwise(&call);
    ksan_end_counted_mask();
    return;
  }
  ForEachStrip(to, lanes, [&](uint32_t line, uint32_t element, uint32_t repeats) {
    call.repeats = repeats;
    call.result = ByLine(to, line, element);
    call.sources[0] = ByLine(first, line, element);
    call.sources[1] = ByLine(second, line, element);
    ksan_elementwise(&call);
  });
}

AICORE inline void Binary(KsanLaneOp op, const View& to, const View& first, const View& second) {
  Apply(Describe(op, to, first, 2), to, first, second);
}

// `scalar` holds the bits of the second operand, if the operation has one.
AICORE inline void Unary(KsanLaneOp op, const View& to, const View& from, uint32_t scalar = 0) {
  Apply(Describe(op, to, from, 1, scalar), to, from, from);
}

AICORE inline void Convert(const View& to, const View& from, KsanRounding rounding) {
  KsanElementwise call = Describe(KSAN_LANE_CONVERT, to, from, 1);
  call.rounding = rounding;
  Apply(call, to, from, from);
}

AICORE inline void Fill(const View& to, uint32_t bits) {
  const View wide = to.size == 1 ? to.AsHalfWords() : to;
  Apply(Describe(KSAN_LANE_DUPLICATE, wide, wide, 0, to.size == 1 ? bits * 0x101 : bits), wide,
        wide, wide);
}

// Each line is copied to the end of its last block.
AICORE inline void Copy(const View& to, const View& from) {
  if (to.address != from.address || to.pitch != from.pitch) {
    const uint32_t bytes = pto::CeilAlignment(to.length * to.size, kBlock);
    const KsanBursts bursts = {to.address, from.address, to.pitch, from.pitch, bytes, to.lines};
    ksan_copy_within_ub(&bursts);
  }
}

template <typename Tile, typename... Others>
inline constexpr bool kShareElement = (std::is_same_v<ElementOf<Tile>, ElementOf<Others>> && ...);

}  // namespace ksan::tiles

#define KSAN_ANY_INTEGER int8_t, uint8_t, KSAN_INTEGERS
#define KSAN_TILE_ELEMENTS int8_t, uint8_t, KSAN_FILL_TYPES

// `tiles` is a list in parentheses, whose first entry is Dst.
#define KSAN_LIST(...) __VA_ARGS__
#define KSAN_REQUIRE_TILES(name, tile_types, ...)                         \
  static_assert(ksan::tiles::kShareElement<KSAN_LIST tile_types>,         \
                #name " takes tiles of one element type");                \
  static_assert(ksan::kIsOneOf<ksan::tiles::ElementOf<Dst>, __VA_ARGS__>, \
                #name " takes only " KSAN_TEXT(__VA_ARGS__))
