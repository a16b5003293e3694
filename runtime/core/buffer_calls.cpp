// The C interface to buffers, queues and event ids.
#include "runtime/abi/buffers.h"
#include "runtime/core/core.h"

using ksan::runtime::Core;

uint32_t ksan_buffer_create(KsanBufferKind kind, uint32_t space, uint32_t address, uint32_t size) {
  Core& core = Core::Entered();
  return core.buffers().Create(kind, space, address, size, core.PlaceOf(""));
}

int32_t ksan_buffer_tag(uint32_t buffer) { return Core::Entered().buffers().TagOf(buffer); }

void ksan_set_buffer_tag(uint32_t buffer, int32_t tag) {
  Core::Entered().buffers().TagOf(buffer) = tag;
}

void ksan_element_of(uint32_t space, const void* tensor, uint64_t address) {
  Core& core = Core::Entered();
  core.scope().RememberElement(tensor, space == KSAN_GM, address, core.buffers());
}

uint32_t ksan_queue_create() { return Core::Entered().queues().Create(); }

void ksan_queue_add_buffer(uint32_t queue, uint32_t space, uint32_t address, uint32_t size) {
  Core::Entered().queues().AddBuffer(queue, space, address, size);
}

KsanLocalTensor ksan_queue_allocate(uint32_t queue) {
  return Core::Entered().queues().Allocate(queue);
}

void ksan_queue_free(uint32_t buffer, KsanHandover handover) {
  Core::Entered().queues().Free(buffer, handover);
}

void ksan_queue_push(uint32_t queue, uint32_t depth, uint32_t buffer, KsanHandover handover) {
  Core::Entered().queues().Push(queue, depth, buffer, handover);
}

KsanLocalTensor ksan_queue_pop(uint32_t queue, uint32_t buffer, KsanHandover handover) {
  return Core::Entered().queues().Pop(queue, buffer, handover);
}

uint32_t ksan_queue_length(uint32_t queue) { return Core::Entered().queues().Length(queue); }

int ksan_queue_has_idle_buffer(uint32_t queue) {
  return Core::Entered().queues().HasIdleBuffer(queue) ? 1 : 0;
}

void ksan_queue_settle(uint32_t queue) { Core::Entered().queues().Settle(queue); }

void ksan_queues_reset() { Core::Entered().queues().Reset(); }

int32_t ksan_event_id_fetch(uint32_t from, uint32_t to, int reserve) {
  Core& core = Core::Entered();
  const auto source = core.OwnPipe(from);
  const auto target = core.OwnPipe(to);
  return source && target ? core.queues().FetchEventId(*source, *target, reserve != 0) : 0;
}

void ksan_event_id_release(uint32_t from, uint32_t to, int32_t id) {
  Core& core = Core::Entered();
  const auto source = core.OwnPipe(from);
  const auto target = core.OwnPipe(to);
  if (source && target) {
    core.queues().ReleaseEventId({*source, *target, static_cast<uint32_t>(id)});
  }
}

void* ksan_block_pointer(KsanBlockPointer which) { return Core::Entered().pointer(which); }

void ksan_set_block_pointer(KsanBlockPointer which, void* value) {
  Core::Entered().pointer(which) = value;
}
