#include "report/names.h"

#include <fmt/format.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/ConvertUTF.h>

#include <cstdlib>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace ksan::report {
namespace {

std::string Own(char* text) {
  const std::unique_ptr<char, decltype(&std::free)> owner(text, &std::free);
  return text == nullptr ? "" : text;
}

std::string Replaced(llvm::StringRef text, llvm::StringRef from, llvm::StringRef to) {
  llvm::SmallVector<llvm::StringRef> parts;
  text.split(parts, from);
  return llvm::join(parts, to);
}

std::optional<std::string> Demangled(const std::string& symbol, Demangle demangle) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str())) {
    return std::nullopt;
  }
  if (demangle == Demangle::kFull) {
    return Own(demangler.finishDemangle(nullptr, nullptr));
  }
  if (!demangler.isFunction()) {
    return std::nullopt;
  }
  const std::string scope = Own(demangler.getFunctionDeclContextName(nullptr, nullptr));
  const std::string name = Own(demangler.getFunctionBaseName(nullptr, nullptr));
  return scope.empty() ? name : scope + "::" + name;
}

bool IsPrintable(llvm::UTF32 code) {
  const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
  return code == '\t' || code == '\n' || (!is_control && code != 0xfffe && code != 0xffff);
}

}  // namespace

std::string KernelName(std::string_view symbol, Demangle demangle) {
  llvm::StringRef name = symbol;
  if (!name.consume_back("_mix_aic")) {
    name.consume_back("_mix_aiv");
  }
  if (demangle == Demangle::kNo || !name.starts_with("_Z")) {
    return name.str();
  }
  if (const std::optional<std::string> plain = Demangled(name.str(), demangle)) {
    return *plain;
  }
  // LLVM 19 cannot read bfloat16's code. That of a type which does not exist stands in for it.
  const std::optional<std::string> patched = Demangled(Replaced(name, "DF16b", "DF17_"), demangle);
  return patched ? Replaced(*patched, "_Float17", "__bf16") : name.str();
}

std::string QuotedKernelName(std::string_view symbol, Demangle demangle) {
  const std::string name = KernelName(symbol, demangle);
  return name.ends_with(')') ? '"' + name + '"' : name;
}

std::string_view Name(CoreType type) { return type == CoreType::kVector ? "aiv" : "aic"; }

std::vector<BlockRun> BlockRuns(const std::set<Block>& blocks) {
  std::vector<BlockRun> runs;
  for (const Block& block : blocks) {
    if (runs.empty() || block != Block{runs.back().type, runs.back().last + 1}) {
      runs.push_back({block.type, block.index});
    }
    runs.back().last = block.index;
  }
  return runs;
}

std::string BlockList(const std::set<Block>& blocks) {
  std::map<CoreType, std::vector<std::string>> runs;
  for (const auto& [type, first, last] : BlockRuns(blocks)) {
    runs[type].push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  std::string list;
  for (const auto& [type, texts] : runs) {
    list += fmt::format("{}{}({})", list.empty() ? "" : ",", Name(type), fmt::join(texts, ","));
  }
  return list;
}

std::string ToolList(const Tools& tools) {
  std::vector<std::string_view> names;
  for (const auto& [name, flag] : kToolNames) {
    if (tools.*flag) {
      names.emplace_back(name);
    }
  }
  if (names.size() < 2) {
    return fmt::to_string(fmt::join(names, ""));
  }
  return fmt::format("{} and {}", fmt::join(names.begin(), std::prev(names.end()), ", "),
                     names.back());
}

std::string Printable(std::string_view text) {
  std::string printable;
  const auto* next = reinterpret_cast<const llvm::UTF8*>(text.data());
  for (const llvm::UTF8* end = next + text.size(); next != end;) {
    const llvm::UTF8* start = next;
    llvm::UTF32 code = 0;
    if (llvm::convertUTF8Sequence(&next, end, &code, llvm::strictConversion) ==
            llvm::conversionOK &&
        IsPrintable(code)) {
      printable.append(start, next);
    } else {
      printable += '?';
      next = start + 1;
    }
  }
  return printable;
}

std::string_view Trimmed(std::string_view text) { return llvm::StringRef(text).trim(); }

}  // namespace ksan::report
