#include "sdk/opgen/prototype.h"

#include <fmt/format.h>

#include <cfloat>
#include <regex>

#include "graph/utils/type_utils.h"
#include "sdk/operator/operator.h"
#include "sdk/operator/types.h"
#include "sdk/opgen/code_text.h"
#include "sdk/opgen/json_field.h"

namespace ksan::opgen {
namespace {

using nlohmann::json;

// Keywords are read in any case, and without blanks around them.
std::string Keyword(const Field& field) {
  std::string word = field.Text();
  word.erase(word.find_last_not_of(' ') + 1);
  word.erase(0, word.find_first_not_of(' '));
  std::ranges::transform(word, word.begin(), [](unsigned char c) { return std::toupper(c); });
  return word;
}

// `key` tells names apart that would become the same file or macro.
std::string Name(const Field& owner, const char* member, std::set<std::string>& taken,
                 std::string (*key)(const Field&)) {
  constexpr size_t kLongest = 200;
  const Field field = owner.Need(member);
  std::string name = field.Text();
  if (name.size() > kLongest || !std::regex_match(name, std::regex("[A-Za-z_][A-Za-z0-9_]*"))) {
    field.Expected("a name of letters, digits and underscores that starts with no digit");
  }
  if (!taken.insert(key(field)).second) {
    field.Refuse(fmt::format("the name {} is already in use", name));
  }
  return name;
}

std::optional<Field> UnknownMember(const Field& object, const std::set<std::string>& known) {
  for (const auto& member : object.value().items()) {
    if (!known.contains(member.key())) {
      return object.Member(member.key());
    }
  }
  return std::nullopt;
}

// Other tools add fields of their own to a parameter.
void WarnOfUnknown(const Field& parameter, const std::set<std::string>& known) {
  if (const std::optional<Field> unknown = UnknownMember(parameter, known)) {
    fmt::print(stderr, "ksan-opgen: warning: {}this field has no effect\n", unknown->Place());
  }
}

std::string Option(const Field& parameter, bool may_be_dynamic) {
  const std::optional<Field> field = parameter.Find("param_type");
  std::string option = field ? Keyword(*field) : "REQUIRED";
  if (option != "REQUIRED" && option != "OPTIONAL" && (option != "DYNAMIC" || !may_be_dynamic)) {
    field->Expected(may_be_dynamic ? "required, optional or dynamic" : "required or optional");
  }
  return option;
}

std::string TypeEnumerator(const Field& field) {
  static const std::map<std::string, std::string> kAliases = {
      {"FP16", "FLOAT16"},  {"HALF", "FLOAT16"},  {"FP32", "FLOAT"},
      {"FLOAT32", "FLOAT"}, {"BFLOAT16", "BF16"}, {"FLOAT64", "DOUBLE"}};
  const std::string word = Keyword(field);
  const std::string name = "DT_" + (kAliases.contains(word) ? kAliases.at(word) : word);
  if (*op::KernelTypeName(ge::TypeUtils::SerialStringToDataType(name)) == '\0') {
    field.Expected("a type that kernels take, such as float16, float, bf16 or int32");
  }
  return "ge::" + name;
}

std::string FormatEnumerator(const Field& field) {
  for (const std::string& name : {field.Text(), Keyword(field)}) {
    if (ge::TypeUtils::SerialStringToFormat(name) != ge::FORMAT_RESERVED) {
      return "ge::FORMAT_" + name;
    }
  }
  field.Expected("a format such as ND, NCHW or FRACTAL_NZ");
}

// A list of one stands for as many as the longest list has.
std::vector<std::string> Column(const Field& list, size_t length,
                                std::string (*read)(const Field&)) {
  std::vector<std::string> values;
  std::ranges::transform(list.Elements(), std::back_inserter(values), read);
  if (values.size() != 1 && values.size() != length) {
    list.Refuse(values.empty() ? "is empty"
                               : fmt::format("has {} entries, where another list has {}",
                                             values.size(), length));
  }
  values.resize(length, values.front());
  return values;
}

std::vector<Field> Parameters(const Field& op, const char* key) {
  const std::optional<Field> list = op.Find(key);
  return list ? list->Elements() : std::vector<Field>();
}

std::vector<Prototype::Tensor> ReadTensors(const Field& op, const char* key) {
  size_t length = 1;
  for (const char* side : {"input_desc", "output_desc"}) {
    for (const Field& tensor : Parameters(op, side)) {
      length = std::max(
          {length, Parameters(tensor, "type").size(), Parameters(tensor, "format").size()});
    }
  }
  std::vector<Prototype::Tensor> tensors;
  std::set<std::string> names;
  for (const Field& tensor : Parameters(op, key)) {
    const std::optional<Field> format = tensor.Find("format");
    tensors.push_back({Name(tensor, "name", names, Keyword), Option(tensor, true),
                       Column(tensor.Need("type"), length, TypeEnumerator),
                       format ? Column(*format, length, FormatEnumerator)
                              : std::vector<std::string>(length, "ge::FORMAT_ND")});
    WarnOfUnknown(tensor, {"name", "param_type", "type", "format"});
  }
  return tensors;
}

// `type` is the name of an OpAttrDef setter. Null if the value is not of that type.
std::optional<std::string> Literal(const json& value, std::string_view type) {
  if (constexpr std::string_view kList = "List"; type.starts_with(kList) && value.is_array()) {
    std::vector<std::string> elements;
    for (const json& element : value) {
      const std::optional<std::string> literal = Literal(element, type.substr(kList.size()));
      if (!literal) {
        return std::nullopt;
      }
      elements.push_back(type == "ListListInt" ? "std::vector<int64_t>" + *literal : *literal);
    }
    return fmt::format("{{{}}}", fmt::join(elements, ", "));
  }
  if (type == "String" && value.is_string()) {
    return StringLiteral(value.get<std::string>());
  }
  if (type == "Float" && value.is_number() && std::abs(value.get<double>()) <= FLT_MAX) {
    return json(value.get<double>()).dump() + "f";
  }
  if (type == "Int" && value.is_number_integer() &&
      (!value.is_number_unsigned() || value.get<uint64_t>() <= INT64_MAX)) {
    return value.get<int64_t>() == INT64_MIN ? "INT64_MIN" : value.dump();
  }
  return type == "Bool" && value.is_boolean() ? std::optional(value.dump()) : std::nullopt;
}

std::string Setter(const Field& attribute) {
  static const std::map<std::string, std::string> kSetters = {
      {"INT", "Int"},           {"BOOL", "Bool"},           {"FLOAT", "Float"},
      {"STRING", "String"},     {"STR", "String"},          {"LISTINT", "ListInt"},
      {"LISTBOOL", "ListBool"}, {"LISTFLOAT", "ListFloat"}, {"LISTLISTINT", "ListListInt"}};
  const Field type = attribute.Need("type");
  std::string word = Keyword(type);
  std::erase(word, '_');
  if (!kSetters.contains(word)) {
    type.Expected("int, bool, float, string, list_int, list_bool, list_float or list_list_int");
  }
  const std::string& setter = kSetters.at(word);
  const std::optional<Field> given = attribute.Find("default_value");
  if (!given || (given->value().is_string() && given->Text().empty())) {
    return setter + "()";
  }
  // Numbers and lists are often written in quotes.
  const bool is_quoted = given->value().is_string() && setter != "String";
  const std::optional<std::string> literal =
      Literal(is_quoted ? json::parse(given->Text(), nullptr, false) : given->value(), setter);
  if (!literal) {
    given->Expected("a value of the type " + type.Text());
  }
  return fmt::format("{}({})", setter, *literal);
}

Prototype ReadPrototype(const Field& op, std::set<std::string>& names) {
  Prototype prototype{
      Name(op, "op", names, [](const Field& name) { return op::SnakeCase(name.Text()); })};
  if (const auto unknown =
          UnknownMember(op, {"op", "language", "input_desc", "output_desc", "attr"})) {
    unknown->Refuse("is not one of op, language, input_desc, output_desc and attr");
  }
  if (const std::optional<Field> language = op.Find("language");
      language && Keyword(*language) != "CPP") {
    language->Expected("cpp");
  }
  if (Parameters(op, "output_desc").empty()) {
    op.Need("output_desc").Refuse("is empty");
  }
  prototype.inputs = ReadTensors(op, "input_desc");
  prototype.outputs = ReadTensors(op, "output_desc");
  std::set<std::string> attribute_names;
  for (const Field& attribute : Parameters(op, "attr")) {
    prototype.attributes.push_back(
        {Name(attribute, "name", attribute_names, [](const Field& name) { return name.Text(); }),
         Option(attribute, false), Setter(attribute)});
    WarnOfUnknown(attribute, {"name", "param_type", "type", "default_value"});
  }
  return prototype;
}

}  // namespace

std::vector<Prototype> ReadPrototypes(const std::filesystem::path& path) {
  const JsonFile file(path);
  const Field root(file);
  std::vector<Prototype> prototypes;
  std::set<std::string> names;
  for (const Field& op : root.Elements()) {
    prototypes.push_back(ReadPrototype(op, names));
  }
  if (prototypes.empty()) {
    root.Refuse("the list holds no operator");
  }
  return prototypes;
}

}  // namespace ksan::opgen
