// The two steps of an aclnn call: the first tiles, and the second launches.
#include <map>
#include <mutex>

#include "sdk/acl/context.h"
#include "sdk/operator/aclnn_arguments.h"
#include "sdk/operator/aclnn_handles.h"

struct aclOpExecutor {
  const ksan::op::Operator* op;
  ksan::op::AclnnArguments arguments;
  ksan::op::Tiling tiling;
  const KsanKernel* kernel = nullptr;  // Null if there is nothing to do.
  std::vector<const aclTensor*> computed_outputs;
  bool is_repeatable = false;
};

namespace ksan::op {
namespace {

uint64_t Aligned(uint64_t size) {
  constexpr uint64_t kAlignment = 512;
  return (size + kAlignment - 1) / kAlignment * kAlignment;
}

struct Tables {
  std::mutex mutex;
  std::map<std::pair<const Registry*, std::string>, Operator> operators;
  std::map<const aclOpExecutor*, std::shared_ptr<aclOpExecutor>> executors;
};

const Operator& CachedOperator(const Registry& registry, const char* name, const char* soc) {
  auto& tables = acl::Lasting<Tables>();
  const std::scoped_lock lock(tables.mutex);
  auto found = tables.operators.find({&registry, name});
  if (found == tables.operators.end()) {
    found = tables.operators.emplace(std::pair(&registry, name), FindOperator(registry, name, soc))
                .first;
  }
  return found->second;
}

enum class Then { kKeep, kDestroy, kDestroyUnlessRepeatable };

std::shared_ptr<aclOpExecutor> FindExecutor(const aclOpExecutor* handle, Then then) {
  RequireNotNull(handle, "executor");
  auto& tables = acl::Lasting<Tables>();
  const std::scoped_lock lock(tables.mutex);
  const auto found = tables.executors.find(handle);
  if (found == tables.executors.end()) {
    throw Error(ACLNN_ERR_PARAM_INVALID, "the executor was never made, or has been used up");
  }
  std::shared_ptr<aclOpExecutor> executor = found->second;
  if (then == Then::kDestroy || (then != Then::kKeep && !executor->is_repeatable)) {
    tables.executors.erase(found);
  }
  return executor;
}

const KsanKernel* FindKernel(const Operator& op, size_t combination, uint64_t key) {
  std::string keys;
  for (const Registry::Kernel& kernel : op.registry->kernels) {
    if (kernel.op == op.name && kernel.combination == combination) {
      if (!kernel.has_key || kernel.key == key) {
        return kernel.code;
      }
      keys += fmt::format("{}{}", keys.empty() ? "" : ", ", kernel.key);
    }
  }
  throw Error(ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
              "the tiling of {} chose the key {}, but for these types its kernel has the keys [{}]",
              op.name, key, keys);
}

// The kernel's workspace comes first, and the copies of strided inputs follow it.
template <typename Visit>
uint64_t LayOutWorkspace(aclOpExecutor& executor, const Visit& visit) {
  uint64_t end = executor.tiling.workspace_size;
  for (const StridedInput& strided : executor.arguments.strided) {
    Tensor& tensor = executor.arguments.call.inputs[strided.input][strided.member];
    visit(strided.view, tensor, Aligned(end));
    end = Aligned(Aligned(end) + tensor.Size());
  }
  return end;
}

uint64_t WorkspaceSize(aclOpExecutor& executor) {
  return LayOutWorkspace(executor, [](const auto&...) {});
}

void Run(aclOpExecutor& executor, void* workspace, void* stream) {
  // A captured launch would run after its tiling data is gone.
  aclmdlRICaptureStatus capture = ACL_MODEL_RI_CAPTURE_STATUS_NONE;
  aclmdlRICaptureGetInfo(stream, &capture, nullptr);
  if (capture != ACL_MODEL_RI_CAPTURE_STATUS_NONE) {
    acl::Refuse("an aclnn call in a graph capture");
  }
  LayOutWorkspace(executor, [&](const aclTensor& view, Tensor& tensor, uint64_t offset) {
    tensor.address = static_cast<char*>(workspace) + offset;
    CopyToDense(view, tensor.address, stream);
  });
  Call& call = executor.arguments.call;
  Launch(*executor.op, call, executor.tiling, *executor.kernel,
         executor.tiling.workspace_size != 0 ? workspace : nullptr, stream);
  for (size_t i = 0; i < call.outputs.size(); ++i) {
    if (const aclTensor* output = executor.computed_outputs[i]; IsLive(output)) {
      output->shape = *call.outputs[i][0].shape;
      output->strides = DenseStrides(output->shape);
    }
  }
}

}  // namespace

aclnnStatus PrepareAclnnCall(const char* function, const Registry& registry, const char* op,
                             const char* soc, std::initializer_list<Given> arguments,
                             uint64_t* workspace_size, aclOpExecutor** executor) {
  return AclnnCall(function, [&] {
    RequireNotNull(workspace_size, "workspaceSize");
    RequireNotNull(executor, "executor");
    const Operator& found = CachedOperator(registry, op, soc);
    const auto made = std::make_shared<aclOpExecutor>(
        aclOpExecutor{.op = &found, .arguments = ReadArguments(found, arguments)});
    const Call& call = made->arguments.call;
    const size_t combination = MatchCombination(found, call);
    if (HasWork(found, call)) {
      made->tiling = RunTiling(found, call);
      made->kernel = FindKernel(found, combination, made->tiling.key);
    }
    const Given* output = arguments.end() - found.outputs.size();
    for (const Parameter& parameter : found.outputs) {
      made->computed_outputs.push_back(parameter.has_computed_shape ? output->tensor : nullptr);
      ++output;
    }
    *workspace_size = WorkspaceSize(*made);
    *executor = made.get();
    auto& tables = acl::Lasting<Tables>();
    const std::scoped_lock lock(tables.mutex);
    tables.executors[made.get()] = made;
  });
}

aclnnStatus RunAclnnCall(const char* function, void* workspace, uint64_t workspace_size,
                         aclOpExecutor* executor, aclrtStream stream) {
  return AclnnCall(function, [&] {
    const auto found = FindExecutor(executor, Then::kDestroyUnlessRepeatable);
    acl::RequireCurrentDevice();
    const uint64_t needed = WorkspaceSize(*found);
    if (needed != 0) {
      RequireNotNull(workspace, "workspace");
    }
    if (workspace_size < needed) {
      throw Error(ACLNN_ERR_PARAM_INVALID, "workspaceSize is {}, but the call needs {} bytes",
                  workspace_size, needed);
    }
    if (found->kernel != nullptr) {
      Run(*found, workspace, stream);
    }
  });
}

}  // namespace ksan::op

using namespace ksan::op;

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
  return AclnnCall(__func__, [&] { FindExecutor(executor, Then::kKeep)->is_repeatable = true; });
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) {
  return AclnnCall(__func__, [&] { FindExecutor(executor, Then::kDestroy); });
}
