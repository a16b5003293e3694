#include "sdk/opgen/project.h"

#include <fmt/format.h>

#include <map>

#include "sdk/opbuild/tools.h"
#include "sdk/operator/error.h"
#include "sdk/operator/operator.h"
#include "sdk/opgen/code_text.h"

namespace ksan::opgen {
namespace {

namespace fs = std::filesystem;
using Files = std::map<fs::path, std::string>;

constexpr const char* kPresets = R"({{
  "version": 1,
  "configurePresets": [
    {{
      "name": "default",
      "generator": "Unix Makefiles",
      "binaryDir": "${{sourceDir}}/build_out",
      "cacheVariables": {{
        "ASCEND_COMPUTE_UNIT": {{"type": "STRING", "value": "{}"}},
        "ASCEND_PACK_SHARED_LIBRARY": {{"type": "BOOL", "value": "False"}},
        "vendor_name": {{"type": "STRING", "value": "customize"}}
      }}
    }}
  ]
}}
)";

constexpr const char* kTiling = R"(#pragma once

#include <cstdint>

// What the host tells the kernel.
struct {op}TilingData {{
  uint64_t size;
}};
)";

constexpr const char* kKernel = R"(#include "kernel_operator.h"
#include "{file}_tiling.h"

extern "C" __global__ __aicore__ void {file}({parameters}GM_ADDR workspace, GM_ADDR tiling) {{
  REGISTER_TILING_DEFAULT({op}TilingData);
  GET_TILING_DATA(tiling_data, tiling);
  // Compute the outputs here.
}}
)";

constexpr const char* kHost = R"(#include "../op_kernel/{file}_tiling.h"
#include "register/op_def_registry.h"

namespace optiling {{

static ge::graphStatus TilingFunc(gert::TilingContext* context) {{
  auto* tiling = context->GetTilingData<{op}TilingData>();
  tiling->size = context->GetOutputShape(0)->GetStorageShape().GetShapeSize();
  context->SetBlockDim(8);
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}}

}}  // namespace optiling

namespace ge {{

// Gives each output the shape of the first input.
static graphStatus InferShape(gert::InferShapeContext* context) {{
  const gert::Shape* shape = context->GetInputShape(0);
  if (shape == nullptr) {{
    return GRAPH_FAILED;
  }}
  for (size_t i = 0; i < context->GetComputeNodeOutputNum(); ++i) {{
    *context->GetOutputShape(i) = *shape;
  }}
  return GRAPH_SUCCESS;
}}

}}  // namespace ge

namespace ops {{

class {op} : public OpDef {{
 public:
  explicit {op}(const char* name) : OpDef(name) {{
{definition}    this->SetInferShape(ge::InferShape);
    this->AICore().SetTiling(optiling::TilingFunc);
{configs}  }}
}};

OP_ADD({op});

}}  // namespace ops
)";

std::string Definition(const Prototype& op) {
  std::string text;
  for (const auto& [side, tensors] : {std::pair("Input", &op.inputs), {"Output", &op.outputs}}) {
    for (const Prototype::Tensor& tensor : *tensors) {
      text += fmt::format(
          "    this->{}(\"{}\")\n        .ParamType({})\n        .DataType({{{}}})\n"
          "        .Format({{{}}});\n",
          side, tensor.name, tensor.option, fmt::join(tensor.types, ", "),
          fmt::join(tensor.formats, ", "));
    }
  }
  for (const Prototype::Attribute& attribute : op.attributes) {
    text += fmt::format("    this->Attr(\"{}\").AttrType({}).{};\n", attribute.name,
                        attribute.option, attribute.setter);
  }
  return text;
}

void AddOperator(const Prototype& op, const std::vector<std::string>& families, Files& files) {
  const std::string file = op::SnakeCase(op.name);
  if (ParameterNames({}).Add(file) != file) {
    throw op::Error(ACLNN_ERR_INNER, "the kernel of {} would be called {}, which C++ reserves",
                    op.name, file);
  }
  std::string parameters;
  ParameterNames names({"workspace", "tiling", "tiling_data"});
  for (const auto* tensors : {&op.inputs, &op.outputs}) {
    for (const Prototype::Tensor& tensor : *tensors) {
      parameters += fmt::format("GM_ADDR {}, ", names.Add(tensor.name));
    }
  }
  std::string configs;
  for (const std::string& family : families) {
    configs += fmt::format("    this->AICore().AddConfig(\"{}\");\n", family);
  }
  const auto fill = [&, definition = Definition(op)](const char* form) {
    return fmt::format(fmt::runtime(form), fmt::arg("op", op.name), fmt::arg("file", file),
                       fmt::arg("parameters", parameters), fmt::arg("definition", definition),
                       fmt::arg("configs", configs));
  };
  files["op_host/" + file + ".cpp"] = fill(kHost);
  files["op_kernel/" + file + ".cpp"] = fill(kKernel);
  files["op_kernel/" + file + "_tiling.h"] = fill(kTiling);
}

void RequireAbsent(const fs::path& path, const char* advice) {
  if (fs::exists(fs::symlink_status(path))) {
    throw op::Error(ACLNN_ERR_INNER, "'{}' exists, so nothing was written; {}", path.string(),
                    advice);
  }
}

}  // namespace

void WriteProject(const ProjectRequest& request) {
  const fs::path& folder = request.folder;
  const char* advice = request.extends ? "the project already has this operator"
                                       : "choose another -out, or add to a project with -m 1";
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    RequireAbsent(folder, "-out must name a folder");
  }
  Files files;
  for (const char* part : {"op_host", "op_kernel"}) {
    if (!request.extends) {
      RequireAbsent(folder / part, advice);
    } else if (!fs::is_directory(folder / part)) {
      throw op::Error(ACLNN_ERR_INNER, "-m 1 adds to a project, but '{}' has no folder {}",
                      folder.string(), part);
    }
  }
  if (!request.extends) {
    // build.sh would empty it.
    RequireAbsent(folder / "build_out", advice);
    const fs::path model = op::Installed("share/ksan/operator_project");
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(model)) {
      if (entry.is_regular_file()) {
        files[entry.path().lexically_relative(model)] = op::ReadText(entry.path());
      }
    }
    files["CMakePresets.json"] = fmt::format(kPresets, fmt::join(request.families, ";"));
  }
  for (const Prototype& op : request.operators) {
    AddOperator(op, request.families, files);
  }
  for (const auto& file : files) {
    RequireAbsent(folder / file.first, advice);
  }
  for (const auto& [name, text] : files) {
    op::WriteText(folder / name, text);
    if (name.extension() == ".sh") {
      fs::permissions(folder / name, fs::perms::owner_exec, fs::perm_options::add);
    }
  }
}

}  // namespace ksan::opgen
