// For the launchers that ksan-cc --launch-headers adds to a source.
#pragma once

#include <stdint.h>

// Exported as ksan_launcher_<kernel>, for callers that learn the kernel's parameters at run time.
struct KsanLauncher {
  // Words of the form NAME=TYPE. A type is a kind and a size in bytes: i4, u8, f2, b1 (bool),
  // B2 (bfloat16) or V24 (a struct). A pointer is '*' and its element's type, unless that is bytes.
  const char* parameters;
  // `values` holds the address of each argument.
  void (*launch)(uint32_t blocks, void* stream, const void* const* values);
};

namespace ksan {

// Becomes whatever parameter it is given to, so that a launcher need not name the user's types.
struct StoredValue {
  template <typename T>
  operator T() const {
    alignas(T) unsigned char bytes[sizeof(T)];
    __builtin_memcpy(bytes, address, sizeof(T));
    return *reinterpret_cast<T*>(bytes);
  }

  const void* address;
};

}  // namespace ksan
