#include "runtime/device/places.h"

#include <execinfo.h>
#include <link.h>

#include <algorithm>
#include <filesystem>

namespace ksan::runtime {
namespace {

constexpr int kDeepestHostStack = 64;

std::string PathOf(const char* module) {
  std::error_code error;
  return std::filesystem::canonical(*module != '\0' ? module : "/proc/self/exe", error);
}

report::Frame Locate(uintptr_t pc) {
  report::Frame frame{.offset = pc};
  dl_iterate_phdr(
      [](dl_phdr_info* module, size_t, void* data) {
        auto& frame = *static_cast<report::Frame*>(data);
        for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
          if (segment.p_type == PT_LOAD &&
              frame.offset - module->dlpi_addr - segment.p_vaddr < segment.p_memsz) {
            frame = {PathOf(module->dlpi_name), frame.offset - module->dlpi_addr};
            return 1;
          }
        }
        return 0;
      },
      &frame);
  return frame;
}

// The thin libraries that stand between host code and the runtime lie beside it.
bool IsOwnLibrary(const std::filesystem::path& module) {
  static const auto* const kFolder = new std::filesystem::path(
      std::filesystem::path(Locate(reinterpret_cast<uintptr_t>(&PathOf)).module).parent_path());
  return module.filename().string().starts_with("libascendcl.") && module.parent_path() == *kFolder;
}

// A kernel that is running out of stack must do so here, and not while it holds a lock.
[[gnu::noinline]] void ProbeStack() {
  std::array<char, 64 << 10> room;
  *static_cast<volatile char*>(room.data()) = 0;
  asm volatile("" : : "r"(room.data()) : "memory");
}

}  // namespace

shadow::PlaceId Places::Intern(const char* operation, std::span<const uintptr_t> pcs) {
  uint64_t hash = HashOf(operation);
  for (const uintptr_t pc : pcs) {
    hash = Mix(hash, pc);
  }
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = by_hash_.try_emplace(hash, places_.size());
  if (is_new) {
    Place& place = places_.emplace_back();
    place.operation = operation;
    for (const uintptr_t pc : pcs) {
      if (report::Frame frame = Locate(pc); !frame.module.empty() && !IsOwnLibrary(frame.module)) {
        place.stack.push_back(std::move(frame));
      }
    }
  }
  return entry->second;
}

shadow::PlaceId RecentPlaces::InternFrames(uint64_t hash, const char* operation, uintptr_t frame,
                                           shadow::Range stack) {
  ProbeStack();
  std::vector<uintptr_t> pcs;
  Places::WalkFrames(frame, stack, [&](uintptr_t pc) { pcs.push_back(pc); });
  const shadow::PlaceId place = places_.Intern(operation, pcs);
  recent_[hash % recent_.size()] = {hash, place};
  return place;
}

shadow::PlaceId Places::OnHost(const char* operation, uintptr_t faulting_pc) {
  // Host code may have been built without frame pointers.
  std::array<void*, kDeepestHostStack> returns{};
  const int depth = backtrace(returns.data(), kDeepestHostStack);
  std::vector<uintptr_t> pcs;
  // AddressSanitizer wraps backtrace, so its frame may come before this one.
  bool is_past_runtime = false;
  for (void* address : std::span(returns).first(depth)) {
    const auto pc = reinterpret_cast<uintptr_t>(address);
    if (pc == faulting_pc) {
      pcs = {pc};
    } else if (IsInRuntime(pc)) {
      is_past_runtime = true;
    } else if (is_past_runtime) {
      pcs.push_back(pc - 1);
    }
  }
  return Intern(operation, pcs);
}

void Places::ForgetAddresses() {
  by_hash_.clear();
  seed_ = Mix(seed_, 1);  // Which outdates what the cores remember.
}

}  // namespace ksan::runtime
