// Devices, memory, streams and events, for the host libraries. Every call is thread-safe.
#pragma once

#include "common.h"

enum KsanStatus {
  KSAN_OK,
  KSAN_INVALID_ARGUMENT,
  KSAN_INVALID_HANDLE,
  KSAN_OUT_OF_MEMORY,
  // Why a launch was ended. The next synchronisation of its stream returns it, once.
  KSAN_KERNEL_FAULT,
  KSAN_KERNEL_TRAP,
  KSAN_KERNEL_DEADLOCK,
  KSAN_KERNEL_UNSUPPORTED,
  // The stream belongs to another context than the calling thread's.
  KSAN_FOREIGN_STREAM,
  KSAN_OUT_OF_STREAMS
};

struct KsanChip {
  const char* name;  // Such as "Ascend910B2".
  uint32_t arch;
  uint32_t devices;
  uint32_t cube_cores;
  uint32_t vector_cores;
  uint64_t memory_size[8];  // By KsanSpace.
  uint64_t l2_size;
};

KSAN_API const struct KsanChip* ksan_chip(void);

// The calling thread's device, to which new memory and streams belong. This also selects the
// device's own context, 0.
KSAN_API void ksan_select_device(int32_t device);
// A context of that device: any number. Each has its own streams, among them a default one.
KSAN_API void ksan_select_context(uint64_t context);
// Waits for the streams of a context, and destroys them.
KSAN_API void ksan_context_destroy(int32_t device, uint64_t context);

// Reports a host call that is not modelled, which makes the check incomplete.
KSAN_API void ksan_host_unsupported(const char* name);

// Reports, under memcheck, that the host call `api` was given memory that it must not touch.
KSAN_API void ksan_host_invalid_memory(const char* api, const char* why);

// `padded_size` bytes are accessible; the program asked for `size` of them.
KSAN_API enum KsanStatus ksan_allocate(uint64_t size, uint64_t padded_size, void** address);
KSAN_API enum KsanStatus ksan_free(void* address);
KSAN_API uint64_t ksan_allocated_bytes(void);
KSAN_API int ksan_is_device_address(const void* address);

// Gives host memory a device address. The host's writes to it count as initialisation.
KSAN_API enum KsanStatus ksan_map_host(void* host, uint64_t size, void** address);
KSAN_API enum KsanStatus ksan_unmap_host(void* host);

// In place of a stream: the calling thread does the work, and waits for no stream.
#define KSAN_ON_HOST ((void*)-1)

// Either side may be host or device memory. An access out of bounds is reported and clipped,
// and the copy still returns KSAN_OK, as the device does not notice it.
struct KsanCopy {
  void* destination;
  const void* source;
  uint64_t width;
  uint64_t rows;
  uint64_t destination_pitch;
  uint64_t source_pitch;
};

// `api` names the call in reports. A null stream is the current context's default stream.
KSAN_API enum KsanStatus ksan_copy(const char* api, const struct KsanCopy* copy, void* stream);
KSAN_API enum KsanStatus ksan_fill(const char* api, void* destination, uint8_t value, uint64_t size,
                                   void* stream);

// Work runs as it is submitted; streams and events decide what counts as ordered.
KSAN_API enum KsanStatus ksan_stream_create(void** stream);
KSAN_API enum KsanStatus ksan_stream_destroy(void* stream);
// Destroys it without ordering the host after its work.
KSAN_API enum KsanStatus ksan_stream_abandon(void* stream);
// Whether the calling thread may give it work.
KSAN_API enum KsanStatus ksan_stream_check_owner(void* stream);
KSAN_API enum KsanStatus ksan_stream_synchronize(void* stream);
KSAN_API enum KsanStatus ksan_stream_wait(void* stream, void* event);
KSAN_API enum KsanStatus ksan_device_synchronize(void);

// Is offered each launch before it runs, outside the runtime's lock. An answer other than 0 takes
// the launch over, as a graph capture does.
struct KsanKernel;
typedef int (*KsanLaunchHook)(const struct KsanKernel* kernel, uint64_t blocks, void* stream,
                              const void* arguments, size_t size);
KSAN_API void ksan_set_launch_hook(KsanLaunchHook hook);

KSAN_API enum KsanStatus ksan_event_create(void** event);
KSAN_API enum KsanStatus ksan_event_destroy(void* event);
KSAN_API enum KsanStatus ksan_event_record(void* event, void* stream);
KSAN_API enum KsanStatus ksan_event_reset(void* event, void* stream);
KSAN_API enum KsanStatus ksan_event_synchronize(void* event);
// The host's time at the last record, or 0 if there is none.
KSAN_API enum KsanStatus ksan_event_time(void* event, uint64_t* nanoseconds);
