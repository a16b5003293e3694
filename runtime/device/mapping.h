// Zeroed pages that cost nothing until they are touched.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <utility>

namespace ksan::runtime {

class Mapping {
 public:
  Mapping() = default;
  // data() is null if the system refuses.
  explicit Mapping(size_t size, int protection = PROT_READ | PROT_WRITE) : size_(size) {
    void* data =
        mmap(nullptr, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    data_ = data != MAP_FAILED ? static_cast<std::byte*>(data) : nullptr;
  }
  Mapping(Mapping&& other) noexcept { *this = std::move(other); }
  Mapping& operator=(Mapping&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Mapping() {
    if (data_ != nullptr) {
      munmap(data_, size_);
    }
  }

  std::byte* data() const { return data_; }

 private:
  std::byte* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace ksan::runtime
