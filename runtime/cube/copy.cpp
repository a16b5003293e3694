// Copies and fills that treat the cube core's memories as plain bytes.
#include "runtime/abi/cube_with_ub.h"
#include "runtime/copy/atomic.h"
#include "runtime/copy/bursts.h"
#include "runtime/cube/fractal.h"
#include "runtime/numeric/conversion.h"
#include "runtime/numeric/types.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;

struct Path {
  const char* name;
  Pipe pipe;
  Space from;
  uint32_t unit;  // Of a burst's length and of the destination's gap.
};

Path PathTo(Space to) {
  switch (to) {
    case Space::kGm:
      return {"copy_cbuf_to_gm", Pipe::kMte3, Space::kL1, kBlockBytes};
    case Space::kBt:
      return {"copy_cbuf_to_bt", Pipe::kMte1, Space::kL1, 64};
    case Space::kFb:
      return {"copy_cbuf_to_fbuf", Pipe::kFix, Space::kL1, 128};
    case Space::kL0C:
      return {"copy_matrix_cbuf_to_cc", Pipe::kMte1, Space::kL1, kBlockBytes};
    default:
      return {"copy_gm_to_cbuf", Pipe::kMte2, Space::kGm, kBlockBytes};
  }
}

class BurstCopy {
 public:
  BurstCopy(const KsanCubeCopy& copy, const Path& path, AtomicMode atomic)
      : to_(SpaceOf(copy.to)),
        from_(path.from),
        atomic_(to_ == Space::kGm ? atomic : AtomicMode{}) {
    const uint32_t length = copy.length * path.unit;
    lanes_ = length * 8 / SizeInBits(copy.from_type);
    written_ = lanes_ * SizeInBits(copy.to_type) / 8;
    bursts_ = {copy.destination,
               copy.source,
               written_ + uint64_t{copy.destination_gap} * path.unit,
               length + uint64_t{copy.source_gap} * kBlockBytes,
               length,
               copy.count};
    if (copy.to_type != copy.from_type) {
      convert_ = copy.to_type == KSAN_F32
                     ? FindToFloat(copy.from_type)
                     : FindFromFloat(copy.to_type, Rounding::kNearestEven, true);
    }
  }

  void operator()(Execution& execution) const {
    const std::byte* from = execution.Read(from_, SourceOf(bursts_), AlignmentIn(from_));
    const Footprint destination = Footprint::Strided(bursts_.destination, written_, bursts_.count,
                                                     bursts_.destination_stride);
    const bool is_atomic = atomic_.op != AtomicOp::kNone;
    std::byte* to = is_atomic ? execution.WriteAtomically(to_, destination, 1, atomic_)
                              : execution.Write(to_, destination, AlignmentIn(to_));
    if (convert_ != nullptr) {
      Convert(execution, to, from);
      return;
    }
    execution.Trace([&](shadow::Flow& flow) { TraceMove(flow, bursts_, to_, from_); });
    if (is_atomic) {
      CombineAtomically(atomic_, bursts_, to, from);
    } else {
      MoveBytes(bursts_, to, from);
    }
  }

 private:
  void Convert(Execution& execution, std::byte* to, const std::byte* from) const {
    execution.Trace([&](shadow::Flow& flow) {
      for (uint64_t i = 0; i < bursts_.count; ++i) {
        flow.Compute(
            shadow::Bytes(to_, bursts_.destination + i * bursts_.destination_stride, written_),
            shadow::Bytes(from_, bursts_.source + i * bursts_.source_stride, bursts_.length),
            lanes_);
      }
    });
    for (uint64_t i = 0; i < bursts_.count; ++i) {
      convert_({.to = to + i * bursts_.destination_stride,
                .first = from + i * bursts_.source_stride,
                .count = lanes_});
    }
  }

  Space to_;
  Space from_;
  AtomicMode atomic_;
  KsanBursts bursts_;
  uint64_t lanes_;    // Of a burst.
  uint64_t written_;  // Bytes of a burst.
  Loop convert_ = nullptr;
};

}  // namespace

KSAN_API void ksan_cube_copy(const KsanCubeCopy* copy) {
  Core& core = Core::Current();
  if (!core.is_cube() || copy->count == 0 || copy->length == 0) {
    return;
  }
  CheckRange("blockCount", copy->count, 0, 4095);
  if (Is3510(core) && (copy->to == KSAN_GM || copy->to == KSAN_L0C)) {
    core.Unsupported("copies from L1 to GM or L0C, which dav-3510 lacks");
  }
  const Path path = PathTo(SpaceOf(copy->to));
  // The vendor's Fixpipe reloads FB with no barrier after the copy that last read it.
  if (copy->to == KSAN_FB) {
    core.Barrier(Pipe::kFix);
  }
  core.Issue(path.pipe, path.name, BurstCopy(*copy, path, core.modes().atomic));
}

KSAN_API void ksan_cube_copy_with_ub(const KsanCubeCopy* copy, uint32_t subblock) {
  Core& core = Core::Current();
  const bool to_ub = copy->to == KSAN_UB;
  if (core.is_cube() != to_ub || copy->count == 0 || copy->length == 0) {
    return;
  }
  if (!Is3510(core)) {
    core.Unsupported("direct copies between UB and L1, which this chip lacks");
  }
  CheckRange("blockCount", copy->count, 0, 4095);
  const Path path = to_ub ? Path{"copy_cbuf_to_ubuf", Pipe::kMte1, Space::kL1, kBlockBytes}
                          : Path{"copy_ubuf_to_cbuf", Pipe::kMte3, Space::kUb, kBlockBytes};
  core.Issue(path.pipe, path.name,
             [subblock, bursts = BurstCopy(*copy, path, {})](Execution& execution) {
               execution.ReachPartner(subblock);
               bursts(execution);
             });
}

KSAN_API void ksan_cube_fill(KsanSpace space, uint64_t destination, uint16_t repeats,
                             uint16_t blocks, uint16_t gap, uint32_t pattern) {
  Core& core = Core::Current();
  if (!core.is_cube() || repeats == 0 || blocks == 0) {
    return;
  }
  CheckRange("repeatTimes", repeats, 0, INT16_MAX);
  CheckRange("blockNum", blocks, 0, INT16_MAX);
  CheckRange("dstGap", gap, 0, INT16_MAX);
  const uint32_t unit = AlignmentIn(SpaceOf(space));
  const Footprint filled = Footprint::Strided(destination, uint64_t{blocks} * unit, repeats,
                                              (uint64_t{blocks} + gap) * unit);
  const auto fill = [=](Execution& execution) {
    std::byte* to = execution.Write(SpaceOf(space), filled, unit);
    for (uint64_t burst = 0; burst < filled.bursts; ++burst) {
      for (uint64_t byte = 0; byte < filled.length; byte += sizeof(pattern)) {
        Store(to + burst * filled.burst_stride + byte, pattern);
      }
    }
  };
  if (space == KSAN_L1) {
    core.Issue(Pipe::kMte2, "create_cbuf_matrix", fill);
  } else {
    core.Issue(Pipe::kMte1, space == KSAN_L0A ? "create_ca_matrix" : "create_cb_matrix", fill);
  }
}

}  // namespace ksan::runtime
