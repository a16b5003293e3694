// The high-level Matmul. A cube core runs it, for its own code or as a server for the vector cores
// of its block. Sizes count elements unless they say otherwise.
#pragma once

#include "common.h"
#include "compiler.h"
#include "cube.h"

enum KsanMatrixFormat { KSAN_MATRIX_ND, KSAN_MATRIX_NZ, KSAN_MATRIX_ND_ALIGN };

// The values of LayoutMode.
enum KsanBatchLayout { KSAN_NO_BATCH, KSAN_BSNGD, KSAN_SBNGD, KSAN_BNGS1S2, KSAN_BMNK };

enum KsanTriangle { KSAN_WHOLE_RESULT, KSAN_UPPER_TRIANGLE, KSAN_LOWER_TRIANGLE };

struct KsanMatrixType {
  enum KsanType element;
  enum KsanSpace space;
  enum KsanMatrixFormat format;
  enum KsanBatchLayout layout;
  uint8_t may_transpose;
  uint8_t is_shared;  // By the vector cores of a block.
};

// A base block that the kernel's own function is to move, between `gm` and `local`.
struct KsanMatmulBlock {
  struct KsanLocalTensor local;
  uint64_t gm;
  uint64_t user_tiling;
  uint64_t user_data;
  int32_t row;  // These two count blocks.
  int32_t column;
  int32_t height;
  int32_t width;
  // Of C alone, as Fixpipe would be given them.
  uint32_t stride;
  uint8_t quantization;
  uint64_t scale;
  uint64_t scales_in_l1;
};
typedef void (*KsanMatmulCallback)(const struct KsanMatmulBlock* block);

// What the template arguments say.
struct KsanMatmulType {
  struct KsanMatrixType a, b, c, bias;
  enum KsanTriangle triangle;
  uint8_t is_mdl;
  uint8_t is_special_mdl;
  uint8_t allows_long_rows;
  uint8_t is_partial_output;
  uint8_t splits_channels;
  uint8_t has_bias_per_batch;
  uint8_t holds_batch_in_l1;
  uint8_t is_sparse;
  KsanMatmulCallback load_a, load_b, store_c;
};

struct KsanBatchAxes {
  int32_t b, s, n, g, d;
};

// How one input passes through L1 and L0.
struct KsanInputTiling {
  int32_t depth;
  int32_t step;  // Along M or N.
  int32_t step_k;
  int32_t l0_buffers;
};

struct KsanMatmulShape {
  int32_t m, n, k;
};

// The whole matrices that a core's share is cut from. `c_n` is C's N.
struct KsanWholeShape {
  int32_t m, n, ka, kb, c_n;
};

struct KsanMatmulTiling {
  struct KsanWholeShape whole;
  struct KsanMatmulShape single, base;
  struct KsanInputTiling a, b;
  struct KsanBatchAxes a_axes, b_axes, c_axes;
  int32_t l0c_buffers;
  int32_t has_bias;
  int32_t order;  // As iterateOrder.
};

// Addresses, or sizes in bytes.
struct KsanMatmulMemory {
  uint32_t l1, l0c;
};

enum KsanOperandPlace { KSAN_NO_OPERAND, KSAN_GLOBAL_OPERAND, KSAN_LOCAL_OPERAND };

struct KsanMatmulOperand {
  enum KsanOperandPlace place;
  struct KsanGlobalTensor global;
  struct KsanLocalTensor local;
  uint8_t is_transposed;
  uint8_t is_staged;  // `global` is a copy of `local`, which lies in a vector core's UB.
};

enum KsanMatmulSetting {
  KSAN_SET_A = 1,
  KSAN_SET_B = 2,
  KSAN_SET_BIAS = 4,
  KSAN_SET_SHAPE = 8,
  KSAN_SET_SCALE = 16
};

// What the setters have said. It starts as zeros, which leave the shapes to the tiling.
struct KsanMatmulInputs {
  struct KsanMatmulOperand a, b, bias, scales, sparse_indices;
  uint64_t scale;
  uint8_t has_scale;
  uint8_t has_whole;
  uint8_t has_m, has_n, has_k;
  struct KsanWholeShape whole;
  struct KsanMatmulShape single;
  uint64_t user_tiling;
  uint64_t user_data;
  uint64_t workspace;  // Where a server leaves the results that its client does not wait for.
  uint32_t changed;    // KsanMatmulSetting bits, which the call that takes them clears.
};

// The arguments of a call that computes or stores.
struct KsanMatmulCall {
  struct KsanMatmulOperand c;
  uint8_t atomic;  // A KsanAtomicOp.
  uint8_t is_sequential;
  uint8_t adds_to_l0c;
  uint8_t is_asynchronous;
  uint8_t will_wait;  // For an asynchronous call.
  uint8_t is_fake;
  uint32_t batch_a, batch_b;
  uint32_t stride_a, stride_b;
  uint32_t batch_loops;  // Of IterateNBatch, and otherwise 0.
};

// The cross-core flag with which vector cores tell their cube core that they are all ready.
#define KSAN_MATMUL_READY_FLAG 9

// Lasts as long as the launch.
struct KsanMatmul;

// On a cube core.
KSAN_API struct KsanMatmul* ksan_matmul_open(const struct KsanMatmulType* type);
// Works for the block's vector cores until they have all disconnected. For each object there is a
// type, and a tiling that may be null.
KSAN_API void ksan_matmul_serve(const struct KsanMatmulType* types,
                                const struct KsanMatmulTiling* const* tilings, uint32_t objects,
                                struct KsanMatmulMemory start);

// On a vector core. The server's objects are numbered from 0.
KSAN_API void ksan_matmul_connect(uint64_t system_workspace);
KSAN_API void ksan_matmul_disconnect(void);
KSAN_API struct KsanMatmul* ksan_matmul_client(const struct KsanMatmulType* type,
                                               const struct KsanMatmulTiling* tiling,
                                               uint32_t object);

// On either. A client's server has a `start` of its own. Returns how much memory it takes.
KSAN_API struct KsanMatmulMemory ksan_matmul_init(struct KsanMatmul* matmul,
                                                  const struct KsanMatmulTiling* tiling,
                                                  struct KsanMatmulMemory start);
KSAN_API void ksan_matmul_set_hf32(struct KsanMatmul* matmul, int is_on, int rounds_away);
KSAN_API int ksan_matmul_iterate(struct KsanMatmul* matmul, struct KsanMatmulInputs* inputs,
                                 const struct KsanMatmulCall* call);
KSAN_API void ksan_matmul_get(struct KsanMatmul* matmul, struct KsanMatmulInputs* inputs,
                              const struct KsanMatmulCall* call);
KSAN_API void ksan_matmul_iterate_all(struct KsanMatmul* matmul, struct KsanMatmulInputs* inputs,
                                      const struct KsanMatmulCall* call);
KSAN_API void ksan_matmul_iterate_batch(struct KsanMatmul* matmul, struct KsanMatmulInputs* inputs,
                                        const struct KsanMatmulCall* call);
KSAN_API void ksan_matmul_end(struct KsanMatmul* matmul);

// For clients alone.
// Copies an input in UB to the system workspace, where the server can read it.
KSAN_API void ksan_matmul_stage(struct KsanMatmul* client, enum KsanMatmulSetting which,
                                struct KsanMatmulOperand* operand);
// For the setters that send a message at once, which discards the settings that wait for one.
KSAN_API void ksan_matmul_announce(struct KsanMatmul* client, struct KsanMatmulInputs* inputs,
                                   const char* setter);
KSAN_API void ksan_matmul_wait(struct KsanMatmul* client);
// Waits for the next tile or batch that an asynchronous call leaves in the workspace, and copies
// it to `call->c` if that is given. Returns its address, and its size in `elements`.
KSAN_API uint64_t ksan_matmul_fetch(struct KsanMatmul* client, const struct KsanMatmulCall* call,
                                    uint64_t* elements);

// A vector core has no path to L1, so it asks the server to copy there, from GM or from its UB.
KSAN_API void ksan_matmul_copy_to_l1(const struct KsanCubeCopy* copy, enum KsanSpace from);
KSAN_API void ksan_matmul_convert_to_l1(const struct KsanNdToNz* copy, enum KsanSpace from);
