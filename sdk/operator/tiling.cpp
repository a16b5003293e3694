// Runs an operator's tiling.
#include <algorithm>
#include <numeric>

#include "exe_graph/runtime/tiling_context.h"
#include "exe_graph/runtime/tiling_parse_context.h"
#include "register/tilingdata_base.h"
#include "sdk/operator/error.h"
#include "sdk/operator/node.h"

namespace ksan::op {
namespace {

constexpr size_t kTilingCapacity = 128 << 10;

std::shared_ptr<void> ParseCompileInfo(const Operator& op, Node& node,
                                       fe::PlatFormInfos& platform) {
  if (op.functions.make_compile_info == nullptr) {
    return nullptr;
  }
  std::shared_ptr<void> info = op.functions.make_compile_info();
  gert::TilingParseContext context(node, &platform, info.get());
  if (op.functions.tiling_parse != nullptr &&
      op.functions.tiling_parse(&context) != ge::GRAPH_SUCCESS) {
    throw Error(ACLNN_ERR_INNER_TILING_ERROR, "the TilingParse function of {} failed", op.name);
  }
  return info;
}

// A kernel may read the default class before it turns to the smaller one of its key.
size_t ReadableSize(const Operator& op, uint64_t key, size_t size) {
  const auto& classes = op.registry->tiling_classes;
  const auto find = [&](const std::string& name) {
    return std::ranges::find(classes, name, &Maker<optiling::TilingDef>::name);
  };
  if (find(fmt::format("{}_{}", op.name, key)) != classes.end() && find(op.name) != classes.end()) {
    size = std::max(size, find(op.name)->make()->GetDataSize());
  }
  return std::max<size_t>((size + 7) / 8 * 8, 8);
}

}  // namespace

bool HasWork(const Operator& op, const Call& call) {
  bool has_outputs = false;
  for (const Argument& argument : call.outputs) {
    for (const Tensor& output : argument) {
      if (output.Size() != 0) {
        return true;
      }
      has_outputs = true;
    }
  }
  return !has_outputs || op.launches_when_empty;
}

Tiling RunTiling(const Operator& op, const Call& call) {
  if (op.functions.tiling == nullptr) {
    throw Error(ACLNN_ERR_INNER,
                "{} has no tiling function: neither SetTiling nor IMPL_OP_OPTILING gives one",
                op.name);
  }
  Node node = MakeNode(op, call);
  fe::PlatFormInfos platform;
  const std::shared_ptr<void> compile_info = ParseCompileInfo(op, node, platform);
  std::vector<std::byte> bytes(kTilingCapacity);
  gert::TilingData data(bytes.data(), bytes.size());
  gert::TilingContext context(node, &platform, compile_info.get(), data);
  if (op.functions.tiling(&context) != ge::GRAPH_SUCCESS) {
    throw Error(ACLNN_ERR_INNER_TILING_ERROR, "the tiling function of {} failed", op.name);
  }
  if (data.GetDataSize() > data.GetCapacity()) {
    throw Error(ACLNN_ERR_INNER, "{} has {} bytes of tiling data; the capacity is {}", op.name,
                data.GetDataSize(), data.GetCapacity());
  }
  const size_t workspaces = context.GetWorkspaceNum();
  const size_t* sizes = context.GetWorkspaceSizes(workspaces);
  Tiling tiling{.key = context.GetTilingKey(),
                .blocks = context.GetBlockDim(),
                .workspace_size = std::accumulate(sizes, sizes + workspaces, uint64_t{0}),
                .initialises_outputs = context.NeedAtomic(),
                .data = {bytes.data(), bytes.data() + data.GetDataSize()}};
  tiling.data.resize(ReadableSize(op, tiling.key, tiling.data.size()));
  return tiling;
}

}  // namespace ksan::op
