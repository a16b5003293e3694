// Turns module offsets into functions, files, lines and columns.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "report/finding.h"
#include "report/source_tree.h"

namespace llvm::symbolize {
class LLVMSymbolizer;
}

namespace ksan::report {

class Symbolizer {
 public:
  // `source_root` is SourceTree's root.
  explicit Symbolizer(std::filesystem::path source_root);
  ~Symbolizer();

  // Fills in each frame's source, and adds a frame for each inlined call.
  void Symbolize(Finding& finding);

 private:
  using FileVersion = std::tuple<uint64_t, int64_t, int64_t, int64_t>;

  struct Module {
    FileVersion version;
    std::map<uint64_t, Stack> frames;  // By offset.
  };

  Stack Expand(const Stack& stack);
  Stack UsersFrameOf(const Stack& stack);
  Module& CurrentModule(const std::string& path);
  Stack LookUp(const Frame& frame);

  std::unique_ptr<llvm::symbolize::LLVMSymbolizer> llvm_;
  SourceTree sources_;
  std::map<std::string, Module> modules_;
};

}  // namespace ksan::report
