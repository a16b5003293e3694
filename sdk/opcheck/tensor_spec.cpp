#include "sdk/opcheck/tensor_spec.h"

#include "sdk/opcheck/npy.h"

namespace ksan::opcheck {
namespace {

op::Dims ParseShape(const std::string& text) {
  if (!text.ends_with(']')) {
    Refuse("the shape must end with ']'; quote the argument if it holds spaces");
  }
  op::Dims shape;
  for (const std::string& extent : Split(text.substr(1, text.size() - 2), ',')) {
    shape.push_back(ToInteger(extent).value_or(-1));
    if (shape.back() < 0) {
      Refuse("an extent must be a whole number from 0 up, and '{}' is not", extent);
    }
  }
  CountElements(shape);
  return shape;
}

void ParseFile(const std::string& text, TensorSpec& spec) {
  const size_t colon = text.find(':');
  const auto type = colon != std::string::npos ? FindDtype(text.substr(0, colon)) : std::nullopt;
  spec.file = type ? text.substr(colon + 1) : text;
  const Array array = ReadNpy(spec.file);
  spec.type = type.value_or(array.type);
  spec.shape = array.shape;
}

void ParseDescription(const std::string& text, TensorSpec& spec) {
  const std::string head = text.substr(0, text.find(':'));
  spec.values = Trimmed(text.substr(std::min(head.size() + 1, text.size())));
  const std::string type = Trimmed(head.substr(0, head.find('[')));
  if (!type.empty()) {
    spec.type = FindDtype(type).value_or(ge::DT_UNDEFINED);
    if (spec.type == ge::DT_UNDEFINED) {
      Refuse("'{}' is neither a .npy file nor a dtype, such as float16, bfloat16, float32 or int32",
             type);
    }
  }
  if (head.find('[') != std::string::npos) {
    spec.shape = ParseShape(Trimmed(head.substr(head.find('['))));
  } else if (!spec.is_output) {
    Refuse("an input needs a shape, as in {}=float16[8,2048]", spec.name);
  }
}

}  // namespace

std::string TensorSpec::Text() const {
  const std::string type_name = type == ge::DT_UNDEFINED ? "" : DtypeName(type);
  if (is_absent) {
    return name + "=none";
  }
  if (!file.empty()) {
    return fmt::format("{}={}:{}", name, type_name, file);
  }
  return fmt::format("{}={}{}{}{}", name, type_name, shape ? ShapeText(*shape) : "",
                     values.empty() ? "" : ":", values);
}

TensorSpec ParseTensorSpec(const std::string& text, bool is_output) {
  TensorSpec spec{.is_output = is_output, .name = text.substr(0, text.find('='))};
  try {
    if (spec.name.empty() || spec.name.size() + 1 >= text.size()) {
      Refuse("write NAME=DTYPE[SHAPE] or NAME=FILE.npy");
    }
    const std::string rest = text.substr(spec.name.size() + 1);
    std::error_code ignored;
    if (rest == "none") {
      spec.is_absent = true;
    } else if (LowerCase(rest).ends_with(".npy") ||
               (!FindDtype(rest) &&
                (fs::is_regular_file(rest, ignored) ||
                 fs::is_regular_file(rest.substr(rest.find(':') + 1), ignored)) &&
                rest.find("]:") == std::string::npos)) {
      ParseFile(rest, spec);
    } else {
      ParseDescription(rest, spec);
    }
  } catch (const op::Error& error) {
    Refuse("{} {}: {}", spec.Flag(), text, error.what());
  }
  return spec;
}

}  // namespace ksan::opcheck
