#include "report/symbolizer.h"

#include <llvm/DebugInfo/Symbolize/SymbolizableModule.h>
#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <sys/stat.h>

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "report/stacks.h"

namespace ksan::report {
namespace {

namespace fs = std::filesystem;

bool StartsWithAny(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return text.starts_with(prefix); });
}

bool IsInternal(const Frame& frame) {
  const Source& source = frame.source;
  // ksan-cc records the bundled headers under this name, wherever they are installed.
  if (source.file.starts_with("/ksan-sdk/") || source.function.starts_with("__ksan") ||
      StartsWithAny(fs::path(frame.module).filename().native(),
                    {"libc.so", "ld-linux", "libksan", "libascendcl."})) {
    return true;
  }
  return source.line == 0 &&
         (source.function == "_start" ||
          StartsWithAny(source.function, {"__libc_", "ksan_", "ksan::"}) ||
          StartsWithAny(frame.module, {"/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/"}));
}

// ksan-cc records the vendor's headers under this name, followed by their true paths.
void RestoreVendorPath(Source& source) {
  constexpr std::string_view kPrefix = "/ksan-sdk/vendor/";
  if (source.file.starts_with(kPrefix)) {
    source.file.erase(0, kPrefix.size() - 1);
  }
}

Source ToSource(const llvm::DILineInfo& info) {
  Source source;
  if (info.FunctionName != llvm::DILineInfo::BadString) {
    source.function = info.FunctionName;
  }
  if (info.FileName != llvm::DILineInfo::BadString) {
    source.file = fs::path(info.FileName).lexically_normal();
    source.line = info.Line;
    source.column = info.Column;
  }
  return source;
}

}  // namespace

Symbolizer::Symbolizer(fs::path source_root)
    : llvm_(std::make_unique<llvm::symbolize::LLVMSymbolizer>()),
      sources_(std::move(source_root)) {}

Symbolizer::~Symbolizer() = default;

void Symbolizer::Symbolize(Finding& finding) {
  for (Site& site : finding.sites) {
    site.stack = Expand(site.stack);
  }
  for (Note& note : finding.notes) {
    note.stack = Expand(note.stack);
  }
  if (finding.timeline) {
    for (Step& step : finding.timeline->steps) {
      step.stack = UsersFrameOf(step.stack);
    }
  }
  if (finding.map) {
    for (Area& area : finding.map->areas) {
      area.stack = UsersFrameOf(area.stack);
    }
  }
}

Stack Symbolizer::UsersFrameOf(const Stack& stack) {
  const Stack expanded = Expand(stack);
  const Frame* frame = UserFrame(expanded);
  return frame != nullptr && !frame->source.is_internal ? Stack{*frame} : Stack();
}

Stack Symbolizer::Expand(const Stack& stack) {
  Stack expanded;
  for (const Frame& frame : stack) {
    Stack& known = CurrentModule(frame.module).frames[frame.offset];
    if (known.empty()) {
      known = LookUp(frame);
    }
    expanded.insert(expanded.end(), known.begin(), known.end());
  }
  return expanded;
}

// A script may build and run several programs under one name.
Symbolizer::Module& Symbolizer::CurrentModule(const std::string& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  const FileVersion version{status.st_ino, status.st_size, status.st_ctim.tv_sec,
                            status.st_ctim.tv_nsec};
  const auto [known, is_new] = modules_.try_emplace(path, Module{version});
  if (is_new || known->second.version != version) {
    llvm_->flush();
    sources_.Forget();
    known->second = Module{version};
  }
  return known->second;
}

Stack Symbolizer::LookUp(const Frame& frame) {
  Stack frames;
  const llvm::object::SectionedAddress address{frame.offset};
  if (auto calls = llvm_->symbolizeInlinedCode(frame.module, address)) {
    for (uint32_t i = 0; i < calls->getNumberOfFrames(); ++i) {
      frames.push_back({frame.module, frame.offset, ToSource(calls->getFrame(i))});
    }
  } else {
    llvm::consumeError(calls.takeError());  // The frame is then shown by module and offset.
  }
  if (frames.empty()) {
    frames.push_back(frame);
  }
  for (Frame& found : frames) {
    found.source.is_internal = IsInternal(found);
    RestoreVendorPath(found.source);
    if (!found.source.is_internal && found.source.line != 0) {
      sources_.Complete(found.source);
    }
  }
  return frames;
}

}  // namespace ksan::report
