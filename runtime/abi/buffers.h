// On-chip buffers, and the queues that hand them from pipe to pipe.
#pragma once

#include "common.h"
#include "compiler.h"

enum KsanBufferKind {
  KSAN_QUEUE_BUFFER,
  KSAN_SCRATCH_BUFFER,
  KSAN_ALLOCATED_TENSOR,
  KSAN_PLACED_TENSOR,
  KSAN_FREE_SPACE,
  KSAN_VARIABLE
};

// The address of a LocalTensor that was never given memory. Its slices stay near it.
#define KSAN_UNBOUND_ADDRESS 0x70000000U

// Returns the buffer's id, which is never 0.
KSAN_API uint32_t ksan_buffer_create(enum KsanBufferKind kind, uint32_t space, uint32_t address,
                                     uint32_t size);
// A word that the kernel may keep with a buffer.
KSAN_API int32_t ksan_buffer_tag(uint32_t buffer);
KSAN_API void ksan_set_buffer_tag(uint32_t buffer, int32_t tag);
// The next scalar access at `address` goes through a reference that `tensor` returned,
// which is a KsanGlobalTensor or a KsanLocalTensor, according to `space`.
KSAN_API void ksan_element_of(uint32_t space, const void* tensor, uint64_t address);

// The pipe that fills a buffer, and the pipe that consumes it.
struct KsanHandover {
  uint32_t producer;
  uint32_t consumer;
};

// Queue ids are never 0, which stands for a queue that has no buffers yet.
KSAN_API uint32_t ksan_queue_create(void);
KSAN_API void ksan_queue_add_buffer(uint32_t queue, uint32_t space, uint32_t address,
                                    uint32_t size);
KSAN_API struct KsanLocalTensor ksan_queue_allocate(uint32_t queue);
KSAN_API void ksan_queue_free(uint32_t buffer, struct KsanHandover handover);
// A depth of 0 sets no limit.
KSAN_API void ksan_queue_push(uint32_t queue, uint32_t depth, uint32_t buffer,
                              struct KsanHandover handover);
// Takes out `buffer`, or the oldest one if that is 0.
KSAN_API struct KsanLocalTensor ksan_queue_pop(uint32_t queue, uint32_t buffer,
                                               struct KsanHandover handover);
KSAN_API uint32_t ksan_queue_length(uint32_t queue);
KSAN_API int ksan_queue_has_idle_buffer(uint32_t queue);
// Waits for the flags that freeing the queue's buffers has set.
KSAN_API void ksan_queue_settle(uint32_t queue);
// Does so for every queue, and takes back all event ids.
KSAN_API void ksan_queues_reset(void);

// The lowest event id from `from` to `to` that is not reserved.
KSAN_API int32_t ksan_event_id_fetch(uint32_t from, uint32_t to, int reserve);
KSAN_API void ksan_event_id_release(uint32_t from, uint32_t to, int32_t id);

// Pointers that the headers keep for each block. They start as null.
enum KsanBlockPointer {
  KSAN_PIPE_OBJECT,
  KSAN_SYSTEM_WORKSPACE,
  KSAN_FLAG_BASE,
  KSAN_BLOCK_POINTERS
};
KSAN_API void* ksan_block_pointer(enum KsanBlockPointer which);
KSAN_API void ksan_set_block_pointer(enum KsanBlockPointer which, void* value);
