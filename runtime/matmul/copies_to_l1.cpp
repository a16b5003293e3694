// The copies to L1 that a vector core has Matmul's server make.
#include "runtime/matmul/connection.h"
#include "runtime/matmul/operands.h"

namespace ksan::runtime::matmul {
namespace {

// `source` is what the copy reads, if that lies in UB.
template <typename Copy>
void Forward(Copy copy, void (*issue)(const Copy*), KsanSpace from, uint32_t length, Step source) {
  Core& core = Core::Current();
  Connection* connection = Connection::Of(core);
  if (connection == nullptr) {
    core.InvalidParameter("a vector core can copy to L1 only after REGIST_MATMUL_OBJ");
    return;
  }
  Connection::Slot slot;
  if (from == KSAN_UB && length != 0 && source.count != 0) {
    slot = connection->Stage(copy.source, length, source.count, source.stride);
    copy.source = slot->begin;
  }
  connection->Post({[copy, issue, slot](Server&) {
    issue(&copy);
    Handshake(Core::Current(), Pipe::kMte2, Pipe::kMte1);
  }});
}

}  // namespace

KSAN_API void ksan_matmul_copy_to_l1(const KsanCubeCopy* copy, KsanSpace from) {
  Forward(*copy, ksan_cube_copy, from, copy->length * kBlockBytes,
          {copy->count, (uint64_t{copy->length} + copy->source_gap) * kBlockBytes});
}

KSAN_API void ksan_matmul_convert_to_l1(const KsanNdToNz* copy, KsanSpace from) {
  const bool is_empty = copy->matrices == 0 || copy->rows == 0;
  const uint64_t elements = (copy->matrices - 1) * uint64_t{copy->source_matrix_stride} +
                            (copy->rows - 1) * uint64_t{copy->source_row_stride} + copy->columns;
  Forward(*copy, ksan_cube_copy_nd_to_nz, from,
          is_empty ? 0 : RoundUp(elements * copy->element_size, kBlockBytes), {});
}

}  // namespace ksan::runtime::matmul
