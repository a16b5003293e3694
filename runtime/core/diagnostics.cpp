// Findings that come from a kernel's parameters and modes, not from its accesses.
#include "runtime/abi/diagnostics.h"

#include <fmt/format.h>

#include "runtime/core/core.h"

namespace ksan::runtime {

using report::Finding;
using report::Kind;
using report::Level;

void Core::ReportParameter(Kind kind, const shadow::Stamp& by, const std::string& message) {
  if (!machine_.shadow().tools().memcheck) {
    return;
  }
  shadow::Findings& findings = machine_.shadow().findings();
  findings.Add({kind, by.place}, by, [&](Finding& finding) {
    finding.level = kind == Kind::kInvalidParameter ? Level::kError : Level::kWarning;
    finding.sites = {findings.SiteOf(by)};
    finding.notes = {{message}};
  });
}

void Core::CheckResidue() {
  shadow::Findings& findings = machine_.shadow().findings();
  const auto report_mode = [&](const shadow::Stamp& set, const char* mode, const char* undo) {
    findings.Add({Kind::kStateResidue, set.place}, set, [&](Finding& finding) {
      finding.level = Level::kWarning;
      finding.subject = mode;
      finding.sites = {findings.SiteOf(set)};
      finding.hint = fmt::format("call {} before the kernel ends", undo);
    });
  };
  if (modes_.mask.counter) {
    report_mode(modes_.counter_set, "counter mask mode", "SetMaskNorm()");
  }
  if (modes_.atomic.op != AtomicOp::kNone) {
    report_mode(modes_.atomic_set, "atomic mode", "DisableDmaAtomic()");
  }
  for (uint32_t id = 0; id < Mutexes::kIds && !mutexes_.is_unused(); ++id) {
    if (const auto& holder = mutexes_.HolderOf(id)) {
      ReportParameter(Kind::kInvalidParameter, holder->since,
                      fmt::format("mutex {} is still locked when the kernel ends", id));
    }
  }
  if (!machine_.shadow().options().strict) {
    return;
  }
  const shadow::Stamp now = StampOf(Pipe::kS, "");
  uint32_t variant = 0;
  const auto report_register = [&](const char* name, uint64_t value, uint64_t usual) {
    if (++variant; value != usual) {
      findings.Add({Kind::kRegisterResidue, 0, 0, variant}, now, [&](Finding& finding) {
        finding.level = Level::kWarning;
        finding.subject = name;
        finding.size = usual;
        finding.sites = {findings.SiteOf(now)};
        finding.sites[0].address = value;
      });
    }
  };
  report_register("VECTOR_MASK_0", modes_.mask.bits.low, UINT64_MAX);
  report_register("VECTOR_MASK_1", modes_.mask.bits.high, UINT64_MAX);
  report_register("CTRL[56]", modes_.mask.counter ? 1 : 0, 0);
  report_register("LRELU_ALPHA", modes_.lrelu_alpha, 0);
}

}  // namespace ksan::runtime

using ksan::report::Kind;
using ksan::runtime::Core;

namespace {

void ReportTruncation(const std::string& message) {
  Core& core = Core::Current();
  core.ReportParameter(Kind::kTruncatedParameter, core.StampOf(ksan::shadow::Pipe::kS, ""),
                       message);
}

}  // namespace

void ksan_out_of_range(const char* parameter, int64_t value, int64_t min, int64_t max) {
  Core::Current().InvalidParameter(
      fmt::format("{} is {}, outside {} to {}", parameter, value, min, max));
}

void ksan_invalid_parameter(const char* message) { Core::Current().InvalidParameter(message); }

void ksan_truncated(const char* parameter, int64_t given, int64_t received) {
  ReportTruncation(
      fmt::format("{} does not fit in {}, which receives {}", given, parameter, received));
}

void ksan_rounded_down(const char* parameter, int64_t given, int64_t received) {
  ReportTruncation(fmt::format("{} is {}, which is rounded down to {} to fill whole 32-byte blocks",
                               parameter, given, received));
}

void ksan_unsupported(const char* name) { Core::Current().Unsupported(name); }

void ksan_queue_misuse(const char* message, const char* hint) {
  Core::Current().EndLaunch({.kind = Kind::kQueueMisuse, .notes = {{message}}, .hint = hint},
                            KSAN_KERNEL_FAULT);
}

void ksan_trap(const char* message) {
  Core::Current().EndLaunch({.kind = Kind::kKernelTrap, .notes = {{message}}}, KSAN_KERNEL_TRAP);
}
