// Compiles an operator's kernel with ksan-cc. Failures throw Error; methods are thread-safe.
#pragma once

#include "sdk/opbuild/tools.h"
#include "sdk/opbuild/variants.h"

namespace ksan::op {

class KernelBuilder {
 public:
  // `options` are as add_ops_compile_options takes them. Files are made in `folder`, where reports
  // need a loaded kernel's library to stay. `op` must outlive the builder.
  KernelBuilder(const Operator& op, const std::filesystem::path& source, const Command& options,
                const std::filesystem::path& folder);

  // Preprocesses the source to learn its tiling keys.
  std::vector<Variant> Scan(size_t combination) const;

  // The name under which reports show the kernel. Its KsanKernel is the symbol NAME.device_code.
  std::string EntryName(const Variant& variant) const;

  // Returns the object file, beside which NAME.d lists its sources for make.
  std::filesystem::path Compile(const Variant& variant) const;

  // Compiles the variant and loads it into this process, for good.
  const KsanKernel& Load(const Variant& variant) const;

 private:
  std::string CombinationName(size_t combination) const;
  std::string TypeMacros(size_t combination) const;
  std::string EntryMacros(const Variant& variant) const;
  void RunCompiler(const std::filesystem::path& file, const Command& goal) const;

  const Operator& op_;
  std::filesystem::path source_;
  std::filesystem::path folder_;
  Command options_;
  std::vector<uint64_t> wanted_keys_;  // From --tiling_key; empty for all.
};

}  // namespace ksan::op
