#include "sdk/opcheck/plan.h"

#include <algorithm>

#include "runtime/abi/host.h"
#include "sdk/opcheck/attributes.h"
#include "sdk/opcheck/describe.h"
#include "sdk/opcheck/values.h"

namespace ksan::opcheck {
namespace {

void CheckNames(const op::Operator& op, const Request& request) {
  for (const TensorSpec& spec : request.tensors) {
    Words names;
    for (const op::Parameter& parameter : spec.is_output ? op.outputs : op.inputs) {
      names.emplace_back(parameter.name.GetString());
    }
    if (std::ranges::count(names, spec.name) == 0) {
      Refuse("{} {}: {} has no such {}; it has {}", spec.Flag(), spec.name, op.name,
             spec.Flag().substr(2), names.empty() ? "none" : Join(names, ", "));
    }
  }
}

class Planner {
 public:
  Planner(const op::Operator& op, const Request& request) : op_(op), request_(request) {}

  Plan Make() {
    CheckNames(op_, request_);
    plan_.call = op::NewCall(op_);
    for (size_t i = 0; i < op_.inputs.size(); ++i) {
      Bind(i, false);
    }
    for (size_t i = 0; i < op_.outputs.size(); ++i) {
      Bind(i, true);
    }
    plan_.call.attributes = ParseAttributes(op_, request_.attributes);
    const op::Combination& fitting = op_.combinations[MatchTypes(op_, plan_.call)];
    for (Plan::Entry& entry : plan_.entries) {
      if (!entry.spec.is_output) {
        op::Tensor& tensor = plan_.TensorOf(entry);
        tensor.type = fitting.types[entry.parameter];
        tensor.format = fitting.formats[entry.parameter];
        Complete(entry);
      }
    }
    Infer();
    for (Plan::Entry& entry : plan_.entries) {
      if (entry.spec.is_output) {
        Complete(entry);
      }
    }
    plan_.combination = MatchTypes(op_, plan_.call);
    if (op::HasWork(op_, plan_.call)) {
      plan_.tiling = op::RunTiling(op_, plan_.call);
    }
    return std::move(plan_);
  }

 private:
  std::vector<size_t> InputEntries(const std::string& name) const {
    std::vector<size_t> found;
    for (size_t i = 0; i < plan_.entries.size(); ++i) {
      if (!plan_.entries[i].spec.is_output && plan_.entries[i].spec.name == name) {
        found.push_back(i);
      }
    }
    return found;
  }

  std::vector<TensorSpec> SpecsOf(const op::Parameter& parameter, bool is_output) const {
    const std::string name = parameter.name.GetString();
    std::vector<TensorSpec> specs;
    std::ranges::copy_if(request_.tensors, std::back_inserter(specs), [&](const TensorSpec& spec) {
      return spec.is_output == is_output && spec.name == name;
    });
    if (is_output && specs.empty()) {
      // A list that follows an input has as many members.
      const bool is_input = op_.FindInput(parameter.name) < op_.inputs.size();
      const size_t members = InputEntries(is_input ? name : parameter.follows.GetString()).size();
      const bool follows = is_input || (parameter.option == ops::DYNAMIC && members != 0);
      specs.assign(follows ? members : 1, {.is_output = true, .name = name});
    }
    std::erase_if(specs, [](const TensorSpec& spec) { return spec.is_absent; });
    if (specs.empty() && parameter.option == ops::REQUIRED) {
      Refuse("{} needs its {} {}, as in --{} '{}={}[8,2048]'. {}", op_.name,
             is_output ? "output" : "input", name, is_output ? "output" : "input", name,
             parameter.types.empty() ? "" : DtypeName(parameter.types[0]), Signature(op_));
    }
    if (specs.size() > 1 && parameter.option != ops::DYNAMIC) {
      Refuse("{} {} is given {} times, and is not a list", specs[0].Flag(), name, specs.size());
    }
    return specs;
  }

  void Bind(size_t index, bool is_output) {
    const op::Parameter& parameter = (is_output ? op_.outputs : op_.inputs)[index];
    op::Argument& argument = (is_output ? plan_.call.outputs : plan_.call.inputs)[index];
    const std::vector<size_t> twins = InputEntries(parameter.name.GetString());
    argument.clear();
    for (TensorSpec& spec : SpecsOf(parameter, is_output)) {
      const size_t member = argument.size();
      Plan::Entry entry{.parameter = index, .member = member, .label = spec.name};
      if (parameter.option == ops::DYNAMIC) {
        entry.label += fmt::format(".{}", member);
      }
      if (member < twins.size()) {
        if (spec.shape || spec.type != ge::DT_UNDEFINED || !spec.values.empty()) {
          Refuse("--output {0}: it is the input {0}, changed in place", spec.name);
        }
        entry.same_as = twins[member];
        spec.type = plan_.entries[twins[member]].spec.type;
        spec.shape = plan_.entries[twins[member]].spec.shape;
      }
      argument.push_back({.type = spec.type, .shape = spec.shape});
      entry.spec = std::move(spec);
      plan_.entries.push_back(std::move(entry));
    }
  }

  void Infer() try { op::InferOutputs(op_, plan_.call); } catch (const op::Error& error) {
    if (error.status != ACLNN_ERR_PARAM_INVALID) {
      throw;
    }
    Refuse("{}; give it with --output 'NAME=DTYPE[SHAPE]'", error.what());
  }

  void Complete(Plan::Entry& entry) {
    op::Tensor& tensor = plan_.TensorOf(entry);
    TensorSpec& spec = entry.spec;
    spec.type = tensor.type;
    spec.shape = tensor.shape;
    if (tensor.Size() > ksan_chip()->memory_size[KSAN_GM]) {
      Refuse("{} is larger than the device's memory", spec.Text());
    }
    if (!spec.is_output || !spec.values.empty() || !spec.file.empty()) {
      // Each tensor has a stream of numbers of its own, whichever others are given.
      const uint64_t place = entry.parameter + (spec.is_output ? op_.inputs.size() : 0);
      const uint64_t seed = uint64_t{request_.seed} << 32 | place << 16 | entry.member;
      entry.values = MakeValues(spec, request_.tensors, seed);
    }
    if (!spec.is_output && op_.IsReadByHost(entry.parameter)) {
      tensor.host_values = entry.values;
    }
  }

  const op::Operator& op_;
  const Request& request_;
  Plan plan_;
};

}  // namespace

Plan MakePlan(const op::Operator& op, const Request& request) {
  return Planner(op, request).Make();
}

}  // namespace ksan::opcheck
