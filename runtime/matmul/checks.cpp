#include "runtime/matmul/checks.h"

#include <fmt/format.h>

namespace ksan::runtime::matmul {
namespace {

// What the rules for A and for B differ in.
struct Input {
  char name;  // A or B.
  char axis;  // M or N.
  const KsanMatrixType& type;
  const KsanInputTiling& tiling;
  const Matrix& matrix;
  int32_t base;
  int32_t lines;
  bool rows_are_k;
  KsanSpace l0;
  uint64_t density;  // 2 for a sparse input, which takes half the room.
};

class Checker {
 public:
  Checker(Core& core, const KsanMatmulType& type, const KsanMatmulTiling& tiling,
          const Product& product)
      : core_(core),
        type_(type),
        tiling_(tiling),
        size_(product.size),
        a_{'A',       'M',
           type.a,    tiling.a,
           product.a, tiling.base.m,
           size_.m,   product.a.tensor.is_transposed != 0,
           KSAN_L0A,  1},
        b_{'B',       'N',
           type.b,    tiling.b,
           product.b, tiling.base.n,
           size_.n,   product.b.tensor.is_transposed == 0,
           KSAN_L0B,  type.is_sparse != 0 ? 2U : 1U} {}

  bool CanRun() {
    const std::pair<const char*, int32_t> sizes[] = {
        {"baseM", tiling_.base.m}, {"baseN", tiling_.base.n}, {"baseK", tiling_.base.k},
        {"singleCoreM", size_.m},  {"singleCoreN", size_.n},  {"singleCoreK", size_.k}};
    for (const auto& [name, value] : sizes) {
      Require(value > 0, "{} is {}, but must be positive", name, value);
    }
    if (!is_sound_) {
      return false;
    }
    for (const Input* input : {&a_, &b_}) {
      Require(input->matrix.tensor.place != KSAN_NO_OPERAND, "SetTensor{} has not been called",
              input->name);
      Require(input->type.space != KSAN_L1 || input->matrix.tensor.place != KSAN_GLOBAL_OPERAND,
              "{} is not in L1, as its MatmulType says", input->name);
      CheckL0(*input);
    }
    const uint64_t sums = RoundUp(tiling_.base.m, kFractalRows) * tiling_.base.n * kSumBytes;
    Require(sums * (tiling_.l0c_buffers == 2 ? 2 : 1) <= SizeOf(KSAN_L0C),
            "baseM * baseN * 4 * dbL0C is {} bytes, and L0C has {}",
            sums * (tiling_.l0c_buffers == 2 ? 2 : 1), SizeOf(KSAN_L0C));
    return is_sound_;
  }

  void CheckTiling(const KsanMatmulOperand& bias) {
    Require(tiling_.order == 0 || tiling_.order == 1, "iterateOrder is {}, outside 0 to 1",
            tiling_.order);
    // A constant tiling has isBias by default. The room for it lies after A and B, and may go
    // unused.
    uint64_t l1_bytes =
        bias.place != KSAN_NO_OPERAND ? BytesOf(type_.bias.element, tiling_.base.n) : 0;
    for (const Input* input : {&a_, &b_}) {
      CheckAlignment(*input);
      CheckOperand(*input);
      if (!IsInL1(input->matrix.tensor)) {
        CheckSteps(*input);
        l1_bytes += std::max(input->tiling.depth, 0) * BlockBytes(*input);
      }
    }
    Require(l1_bytes <= SizeOf(KSAN_L1),
            "depthA1 = {} and depthB1 = {} take {} bytes with any bias, and L1 has {}",
            tiling_.a.depth, tiling_.b.depth, l1_bytes, SizeOf(KSAN_L1));
    if (type_.is_mdl != 0 && type_.a.space != KSAN_L1 && type_.b.space != KSAN_L1 && is_sound_) {
      const auto divide = [](uint64_t x, uint64_t y) { return x % y == 0 || y % x == 0; };
      Require(divide(tiling_.a.step_k, tiling_.b.step_k) ||
                  divide(DivideUp(k_blocks(), tiling_.a.step_k),
                         DivideUp(k_blocks(), tiling_.b.step_k)),
              "stepKa is {} and stepKb is {}, but the MDL template needs one to divide the other",
              tiling_.a.step_k, tiling_.b.step_k);
    }
  }

  void CheckBias(const KsanMatmulOperand& bias, uint64_t offset) {
    if (bias.place == KSAN_NO_OPERAND) {
      return;
    }
    Require(tiling_.has_bias != 0, "SetBias needs a tiling whose isBias is 1");
    const uint64_t bytes = uint64_t{kSumBytes} * std::min(tiling_.base.n, size_.n);
    Require(bytes <= SizeOf(KSAN_BT), "a block of the bias takes {} bytes, and its table has {}",
            bytes, SizeOf(KSAN_BT));
    CheckStagedSize(core_, "the bias", bias,
                    AddressOf(bias) + BytesOf(type_.bias.element, offset + size_.n));
  }

 private:
  template <typename... Values>
  void Require(bool holds, fmt::format_string<Values...> otherwise, Values&&... values) {
    if (!holds) {
      is_sound_ = false;
      core_.InvalidParameter(fmt::format(otherwise, std::forward<Values>(values)...));
    }
  }

  uint64_t SizeOf(KsanSpace space) const { return core_.machine().chip().memory_size[space]; }
  uint64_t k_blocks() const { return DivideUp(size_.k, tiling_.base.k); }
  uint64_t BlockBytes(const Input& input) const {
    return BytesOf(input.type.element, uint64_t(input.base) * tiling_.base.k) / input.density;
  }

  void CheckL0(const Input& input) {
    const int buffers = tiling_.a.l0_buffers == 2 && tiling_.b.l0_buffers == 2 ? 2 : 1;
    const uint64_t bytes = BlockBytes(input) * buffers;
    Require(bytes <= SizeOf(input.l0),
            "{0} base block(s) of base{1} * baseK take {2} bytes, and L0{3} has {4}", buffers,
            input.axis, bytes, input.name, SizeOf(input.l0));
  }

  void CheckAlignment(const Input& input) {
    Require(input.lines <= input.base || input.base % kFractalRows == 0,
            "base{} is {}, not a multiple of 16", input.axis, input.base);
    const uint64_t per_block = PerBlock(input.type.element);
    const bool is_nz = input.type.format == KSAN_MATRIX_NZ || IsInL1(input.matrix.tensor);
    const bool goes_by_rows = !a_.rows_are_k && !b_.rows_are_k;
    const uint64_t unit = goes_by_rows || (is_nz && !input.rows_are_k) ? per_block : kFractalRows;
    Require(k_blocks() == 1 || tiling_.base.k % unit == 0, "baseK is {}, not a multiple of {}",
            tiling_.base.k, unit);
  }

  void CheckSteps(const Input& input) {
    const KsanInputTiling& own = input.tiling;
    const char k_name = input.name == 'A' ? 'a' : 'b';
    Require(own.depth > 0, "depth{}1 is {}, but must be positive", input.name, own.depth);
    Require(own.step > 0, "step{} is {}, but must be positive", input.axis, own.step);
    if (type_.is_mdl == 0) {
      return;
    }
    Require(own.step_k > 0, "stepK{} is {}, but must be positive", k_name, own.step_k);
    const uint64_t strips = std::min<uint64_t>(own.step, DivideUp(input.lines, input.base));
    const uint64_t blocks = strips * std::min<uint64_t>(own.step_k, k_blocks());
    Require(blocks <= uint64_t(own.depth), "depth{}1 is {}, less than step{} * stepK{} = {} * {}",
            input.name, own.depth, input.axis, k_name, own.step, own.step_k);
    const uint64_t most = type_.is_special_mdl != 0 && input.name == 'B' ? 2 : 1;
    Require(k_blocks() <= uint64_t(own.step_k) || strips <= most,
            "step{} is {}, but the MDL template needs {} unless stepK{} covers all of K",
            input.axis, own.step, most, k_name);
  }

  void CheckOperand(const Input& input) {
    const KsanType element = input.type.element;
    const Matrix& matrix = input.matrix;
    if (matrix.tensor.is_transposed != 0) {
      // The two orientations of a 16-bit block take the same room, and kernels rely on that.
      Require(input.type.may_transpose != 0 || SizeInBits(element) == 16,
              "{} is transposed, but its MatmulType's ISTRANS is false", input.name);
      Require(input.name == 'B' || element != KSAN_I4, "an A of int4b_t cannot be transposed");
    }
    if (IsInL1(matrix.tensor)) {
      return;
    }
    const uint64_t rows = input.rows_are_k ? size_.k : input.lines;
    const uint64_t columns = input.rows_are_k ? input.lines : size_.k;
    uint64_t span = (rows - 1) * matrix.pitch + columns;
    if (input.type.format == KSAN_MATRIX_NZ) {
      const uint64_t per_block = PerBlock(element);
      span = ((columns - 1) / per_block * matrix.pitch + RoundUp(rows, kFractalRows)) * per_block;
    } else if (rows > 1) {
      Require(BytesOf(element, matrix.pitch) / BytesOf(element, 1) / input.density <= UINT16_MAX ||
                  type_.allows_long_rows != 0,
              "{}'s rows are {} elements apart, which needs intrinsicsCheck in the MatmulConfig",
              input.name, matrix.pitch);
      Require(element != KSAN_I4 || matrix.pitch % 2 == 0,
              "{}'s rows hold {} elements of int4b_t, which is not even", input.name, matrix.pitch);
    }
    CheckStagedSize(core_, input.name == 'A' ? "A" : "B", matrix.tensor,
                    matrix.AddressAt(element, span));
  }

  Core& core_;
  const KsanMatmulType& type_;
  const KsanMatmulTiling& tiling_;
  const KsanMatmulShape size_;
  const Input a_;
  const Input b_;
  bool is_sound_ = true;
};

}  // namespace

bool CheckProduct(Core& core, const KsanMatmulType& type, const KsanMatmulTiling& tiling,
                  const Product& product, const KsanMatmulInputs& inputs) {
  Checker checker(core, type, tiling, product);
  if (!checker.CanRun()) {
    return false;
  }
  if (type.is_sparse != 0 &&
      (inputs.sparse_indices.place == KSAN_NO_OPERAND || inputs.b.is_transposed == 0)) {
    core.InvalidParameter("a sparse B must be transposed, and needs SetSparseIndex");
    return false;
  }
  if (inputs.bias.place != KSAN_NO_OPERAND &&
      (SizeInBits(type.a.element) <= 8
           ? type.bias.element != KSAN_I32
           : type.bias.element != KSAN_F32 && type.bias.element != KSAN_F16)) {
    core.InvalidParameter(
        "the bias must be int32_t for integer inputs, and otherwise half or float");
    return false;
  }
  checker.CheckTiling(inputs.bias);
  checker.CheckBias(inputs.bias, product.bias_offset);
  return true;
}

void CheckStagedSize(Core& core, const char* name, const KsanMatmulOperand& tensor, uint64_t end) {
  // A tensor is copied in whole blocks, and a part of one is left behind.
  const uint64_t copied = tensor.local.length / kBlockBytes * kBlockBytes;
  if (tensor.is_staged != 0 && end - tensor.global.address > copied) {
    core.InvalidParameter(
        fmt::format("{} reaches {} bytes into its tensor in UB, which holds {} in whole blocks",
                    name, end - tensor.global.address, copied));
  }
}

bool CheckBatch(Core& core, const KsanMatmulType& type, const KsanMatmulShape& size,
                const KsanMatmulCall& call) {
  const auto [fewer, more] = std::minmax(call.batch_a, call.batch_b);
  if (fewer == 0 || more % fewer != 0) {
    core.InvalidParameter(
        fmt::format("batchA is {} and batchB is {}, but one must divide the other", call.batch_a,
                    call.batch_b));
    return false;
  }
  if (call.is_sequential != 0 && (type.c.layout == KSAN_BSNGD || type.c.layout == KSAN_SBNGD)) {
    core.InvalidParameter("enSequentialWrite cannot be used with the layouts BSNGD and SBNGD");
  }
  const auto bytes = [&](const KsanMatrixType& input, uint64_t count, int32_t lines) {
    const uint64_t elements =
        RoundUp(lines, kFractalRows) * RoundUp(size.k, PerBlock(input.element));
    return input.space != KSAN_L1 ? count * BytesOf(input.element, elements) : 0;
  };
  const uint64_t total = bytes(type.a, call.batch_a, size.m) + bytes(type.b, call.batch_b, size.n);
  const uint64_t room = core.machine().chip().memory_size[KSAN_L1];
  if (type.holds_batch_in_l1 != 0 && total > room) {
    core.InvalidParameter(fmt::format(
        "the batch's inputs take {} bytes, and this layout and batchMode need them in L1's {}",
        total, room));
  }
  return true;
}

}  // namespace ksan::runtime::matmul
