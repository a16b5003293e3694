// The C interface to launches.
#include <fmt/format.h>

#include <atomic>

#include "runtime/abi/tiling_key.h"
#include "runtime/host/extent_calls.h"
#include "runtime/host/faults.h"
#include "runtime/host/process.h"

namespace ksan::runtime {
namespace {

using report::Coverage;
using report::Finding;
using report::Kind;
using report::Level;

constexpr uint64_t kMostBlocks = 65535;
constexpr size_t kLargestArguments = 1 << 20;

struct Configuration {
  uint64_t blocks;
  void* stream;
};
// A stack, as an argument may launch a kernel too. It has no destructor, because static objects
// can launch from theirs.
thread_local std::array<Configuration, 64> configurations;
thread_local size_t configured = 0;

std::atomic<KsanLaunchHook> launch_hook = nullptr;

Finding Unsupported(std::string name) {
  return {.kind = Kind::kUnsupported, .level = Level::kUnsupported, .subject = std::move(name)};
}

Finding Invalid(std::string why) {
  return {.kind = Kind::kInvalidParameter, .notes = {{std::move(why)}}};
}

std::optional<Finding> WhyNotLaunch(const Machine& machine, const KsanKernel& kernel,
                                    uint64_t blocks, const Stream* stream, Context context,
                                    size_t size) {
  if (stream == nullptr) {
    return Invalid("the launch's stream was never created, or has been destroyed");
  }
  if (stream->owner != context) {
    return Invalid("the launch's stream belongs to another context or device than the thread's");
  }
  if (blocks == 0 || blocks > kMostBlocks) {
    return Invalid(fmt::format("the block count is {}, outside 1 to {}", blocks, kMostBlocks));
  }
  if (kernel.arch != machine.chip().arch) {
    return Unsupported(fmt::format("a kernel for dav-{} on {}", kernel.arch, machine.chip().name));
  }
  if (kernel.cube_cores + kernel.vector_cores == 0 || kernel.cube_cores > 1 ||
      kernel.vector_cores > 1 + kernel.cube_cores) {
    return Unsupported(fmt::format("a kernel of {} cube and {} vector cores in each block",
                                   kernel.cube_cores, kernel.vector_cores));
  }
  const bool has_cube_entry =
      (kernel.build_flags & KSAN_BUILD_CUBE_ENTRY) != 0 && kernel.cube_entry != nullptr;
  if ((kernel.cube_cores != 0 && !has_cube_entry) ||
      (kernel.vector_cores != 0 && kernel.vector_entry == nullptr)) {
    return Unsupported("a kernel that was not built for all of its cores");
  }
  if (size > kLargestArguments) {
    return Unsupported(fmt::format("{} bytes of kernel arguments", size));
  }
  return std::nullopt;
}

Coverage CoverageOf(const KsanKernel& kernel, uint64_t blocks,
                    const report::CheckOptions& options) {
  if (std::string_view(kernel.symbol).find(options.kernel_name) == std::string_view::npos ||
      (options.block_id &&
       *options.block_id >= blocks * std::max<uint8_t>(kernel.vector_cores, 1))) {
    return Coverage::kSkipped;
  }
  return (kernel.build_flags & KSAN_BUILD_SANITIZED) != 0 ? Coverage::kFull : Coverage::kPartial;
}

// All that a launch keeps from its submission until it runs.
struct Submission {
  const KsanKernel& kernel;
  uint64_t blocks;
  Stream* stream;
  size_t argument_size;
  std::vector<std::byte> arguments;  // Empty if they are too large.
  Context context = HostLock::context();
  uint64_t tiling_key = ksan_tiling_key();
  std::vector<shadow::Tensor> tensors = TakeDeclaredTensors();
};

KsanStatus RunKernel(Machine& machine, CoreSlots& slots, const shadow::Stamp& by,
                     const Submission& submission) {
  const KsanKernel& kernel = submission.kernel;
  const uint64_t blocks = submission.blocks;
  shadow::Shadow& shadow = machine.shadow();
  const DeclaredTensors tensors(machine.memory(), submission.tensors);
  const auto refuse = [&](Finding why) {
    why.sites = {shadow.findings().SiteOf(by)};
    machine.Refuse(std::move(why));
  };
  if (kernel.abi_version != KSAN_ABI_VERSION) {
    refuse(Unsupported("a kernel that another version of ksan-cc built"));
    return KSAN_KERNEL_UNSUPPORTED;
  }
  machine.AdoptArch(kernel.arch);
  machine.SettleChip();
  const Coverage coverage = CoverageOf(kernel, blocks, shadow.options());
  // Without the tensor calls' scopes, what the compiler synchronises cannot be told.
  const bool lacks_scopes =
      coverage == Coverage::kPartial && shadow.tools().racecheck && !shadow.options().profiles;
  shadow.BeginLaunch(kernel.symbol, coverage);
  if (lacks_scopes) {
    Finding why = Unsupported("racecheck on a kernel that was built without -sanitizer");
    why.hint = "rebuild the kernel with -sanitizer";
    refuse(std::move(why));
  }
  KsanStatus status = KSAN_OK;
  if (auto why = WhyNotLaunch(machine, kernel, blocks, submission.stream, submission.context,
                              submission.argument_size)) {
    status = why->kind == Kind::kUnsupported ? KSAN_KERNEL_UNSUPPORTED : KSAN_INVALID_ARGUMENT;
    refuse(std::move(*why));
  } else {
    EnsureSignalStack();
    status =
        Launch(machine, slots, kernel, blocks, submission.arguments, submission.tiling_key).Run();
  }
  shadow.EndLaunch();
  return status;
}

shadow::Range BytesOf(const KsanDeviceGlobal& global) {
  const auto address = reinterpret_cast<uint64_t>(global.address);
  return {address, address + global.size};
}

}  // namespace
}  // namespace ksan::runtime

using namespace ksan::runtime;

void ksan_set_launch_hook(KsanLaunchHook hook) { launch_hook = hook; }

void ksan_launch(const KsanKernel* kernel, uint64_t blocks, void* handle, const void* arguments,
                 size_t size) {
  if (const KsanLaunchHook hook = launch_hook;
      hook != nullptr && hook(kernel, blocks, handle, arguments, size) != 0) {
    return;
  }
  const HostLock lock;
  Stream* stream = lock.FindStream(handle);
  const auto* bytes = static_cast<const std::byte*>(arguments);
  Submission submission{
      *kernel, blocks, stream, size, {bytes, bytes + (size <= kLargestArguments ? size : 0)}};
  lock.Submit("launch", stream,
              [&machine = lock.machine(), &slots = lock.core_slots(), stream,
               submission = std::move(submission)](const ksan::shadow::Stamp& by) {
                const KsanStatus status = RunKernel(machine, slots, by, submission);
                if (stream != nullptr && stream->failure == KSAN_OK) {
                  stream->failure = status;
                }
              });
}

void ksan_configure_launch(uint64_t blocks, void* stream) {
  configurations[configured++ % configurations.size()] = {blocks, stream};
}

void ksan_launch_configured(const KsanKernel* kernel, const void* arguments, size_t size) {
  if (configured == 0) {
    const HostLock lock;
    Machine& machine = lock.machine();
    Finding why = Invalid("a kernel was called like a function, without <<<...>>>");
    why.sites = {machine.shadow().findings().SiteOf(
        machine.BeginCall("launch", HostLock::device(), nullptr))};
    machine.Refuse(std::move(why));
    return;
  }
  const Configuration configuration = configurations[--configured % configurations.size()];
  ksan_launch(kernel, configuration.blocks, configuration.stream, arguments, size);
}

void ksan_register_globals(const KsanDeviceGlobal* globals, size_t count) {
  const HostLock lock;
  for (const KsanDeviceGlobal& global : std::span(globals, count)) {
    lock.machine().AddDeviceGlobal(BytesOf(global));
  }
}

void ksan_unregister_globals(const KsanDeviceGlobal* globals, size_t count) {
  const HostLock lock;
  lock.held_tasks().FinishAll();  // Their code is about to go.
  for (const KsanDeviceGlobal& global : std::span(globals, count)) {
    lock.machine().RemoveDeviceGlobal(BytesOf(global));
  }
  lock.machine().places().ForgetAddresses();
}
