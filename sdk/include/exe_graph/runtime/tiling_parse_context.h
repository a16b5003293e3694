// What a TilingParse function is given.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"
#include "platform/platform_infos_def.h"

namespace gert {

class TilingParseContext : public ExtendedKernelContext {
 public:
  TilingParseContext(ksan::op::Node& node, fe::PlatFormInfos* platform, void* compile_info)
      : ExtendedKernelContext(node), platform_(platform), compile_info_(compile_info) {}

  fe::PlatFormInfos* GetPlatformInfo() const { return platform_; }

  // The compiler of an Ascend C operator passes nothing on.
  const char* GetCompiledJson() const { return "{}"; }

  template <typename T>
  T* GetCompiledInfo() const {
    return static_cast<T*>(compile_info_);
  }

 private:
  fe::PlatFormInfos* platform_;
  void* compile_info_;
};

}  // namespace gert
