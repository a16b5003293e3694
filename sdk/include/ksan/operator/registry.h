// What the operators of one shared library or program have registered. Each library has a registry
// of its own, so two packages can hold operators of the same name.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "graph/ge_error_codes.h"
#include "ksan/operator/tables.h"

struct KsanKernel;

namespace gert {
class InferDataTypeContext;
class InferShapeContext;
class TilingContext;
class TilingParseContext;
}  // namespace gert

namespace ops {
class OpDef;
class OpAICoreConfig;
}  // namespace ops

namespace optiling {
class TilingDef;
}

namespace ksan {
namespace op {

// An operator's host functions. Any of them may be null.
struct Functions {
  ge::graphStatus (*infer_shape)(gert::InferShapeContext*) = nullptr;
  ge::graphStatus (*infer_type)(gert::InferDataTypeContext*) = nullptr;
  ge::graphStatus (*tiling)(gert::TilingContext*) = nullptr;
  ge::graphStatus (*tiling_parse)(gert::TilingParseContext*) = nullptr;
  std::shared_ptr<void> (*make_compile_info)() = nullptr;
  std::vector<int32_t> inputs_read_by_host;
};

// Makers run after all static initialisers, on whose variables they may depend.
template <typename T>
struct Maker {
  const char* name;
  std::shared_ptr<T> (*make)();
};

struct Registry {
  struct Implementation {
    const char* op;
    Functions functions;
  };
  struct Config {
    const char* op;
    const char* soc;
    ops::OpAICoreConfig (*make)();
  };
  struct Kernel {
    const char* op;
    uint32_t combination;
    bool has_key;  // A kernel that tests no tiling key serves all.
    uint64_t key;
    const KsanKernel* code;
  };

  std::vector<Maker<ops::OpDef>> definitions;
  std::vector<Maker<optiling::TilingDef>> tiling_classes;
  std::deque<Implementation> implementations;
  std::vector<Config> configs;
  std::vector<Kernel> kernels;
};

// Inline functions of default visibility must not call this: another library's copy may run.
__attribute__((visibility("hidden"))) inline Registry& ThisRegistry() {
  static Registry& registry = *new Registry;
  return registry;
}

template <typename T>
bool Register(std::vector<T>& table, const T& entry) {
  table.push_back(entry);
  return true;
}

}  // namespace op
}  // namespace ksan

// How a tool that loads the library finds its registry.
extern "C" __attribute__((used, visibility("default"))) inline void* ksan_operator_registry() {
  return &ksan::op::ThisRegistry();
}

#define KSAN_JOIN_NOW(first, second) first##second
#define KSAN_JOIN(first, second) KSAN_JOIN_NOW(first, second)
#define KSAN_REGISTRATION __attribute__((unused)) KSAN_JOIN(ksan_registration_, __COUNTER__)
