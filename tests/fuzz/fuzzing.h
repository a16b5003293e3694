// What the fuzzers share. A parser may refuse its input, but only with its own kind of error.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace ksan::fuzz {

// Each fuzzer defines this.
void Try(std::string_view input);

inline void Require(bool holds, const char* what) {
  if (!holds) {
    std::fprintf(stderr, "FAILED: %s\n", what);
    std::abort();
  }
}

template <typename Refusal, typename Parse>
bool Accepts(Parse parse) try {
  parse();
  return true;
} catch (const Refusal&) {
  return false;
}

// The path of a file in memory, which holds the bytes until the next call.
inline std::string FileOf(std::string_view bytes) {
  static const int descriptor = memfd_create("input", 0);
  Require(ftruncate(descriptor, 0) == 0 &&
              pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
          "the input is written");
  return "/proc/self/fd/" + std::to_string(descriptor);
}

}  // namespace ksan::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): one file of each fuzzer includes this.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  ksan::fuzz::Try({reinterpret_cast<const char*>(data), size});
  return 0;
}
