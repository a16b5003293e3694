#include "sdk/opcheck/attributes.h"

#include <algorithm>

#include "sdk/opcheck/dtypes.h"

namespace ksan::opcheck {
namespace {

using Kind = op::AttributeValue::Kind;

// Splits at the commas outside inner brackets. The outer brackets may be left out.
Words ListItems(std::string text, bool needs_brackets = false) {
  if (text.starts_with('[') && text.ends_with(']')) {
    text = text.substr(1, text.size() - 2);
  } else if (needs_brackets) {
    Refuse("'{}' is not a list in brackets", text);
  }
  int depth = 0;
  for (char& c : text) {
    depth += (c == '[' ? 1 : 0) - (c == ']' ? 1 : 0);
    c = c == ',' && depth == 0 ? '\n' : c;
  }
  return Split(text, '\n');
}

int64_t Integer(const std::string& text) {
  // Operators take a dtype as its number.
  if (const auto type = FindDtype(text)) {
    return *type;
  }
  const std::optional<int64_t> number = ToInteger(text);
  if (!number) {
    Refuse("'{}' is not an integer", text);
  }
  return *number;
}

void AddItem(const std::string& text, op::AttributeValue& value) {
  if (value.kind == Kind::kBool || value.kind == Kind::kListBool) {
    const std::string word = LowerCase(text);
    if (word != "true" && word != "false" && word != "1" && word != "0") {
      Refuse("'{}' is neither true nor false", text);
    }
    value.integers.push_back(word == "true" || word == "1" ? 1 : 0);
  } else if (value.kind == Kind::kFloat || value.kind == Kind::kListFloat) {
    if (!ToNumber(text)) {
      Refuse("'{}' is not a number", text);
    }
    value.reals.push_back(static_cast<float>(*ToNumber(text)));
  } else if (value.kind == Kind::kListListInt) {
    std::ranges::transform(ListItems(text, true), std::back_inserter(value.rows.emplace_back()),
                           Integer);
  } else {
    value.integers.push_back(Integer(text));
  }
}

bool IsList(Kind kind) { return kind >= Kind::kListBool; }

op::AttributeValue ParseValue(Kind kind, const std::string& text) {
  op::AttributeValue value;
  value.kind = kind;
  if (kind == Kind::kString) {
    value.text = text.c_str();
    return value;
  }
  for (const std::string& item : IsList(kind) ? ListItems(Trimmed(text)) : Words{Trimmed(text)}) {
    AddItem(item, value);
  }
  return value;
}

}  // namespace

std::vector<op::AttributeValue> ParseAttributes(const op::Operator& op, const Words& given) {
  Words names;
  std::vector<op::AttributeValue> values;
  for (const op::Attribute& attribute : op.attributes) {
    names.emplace_back(attribute.name.GetString());
    values.push_back(attribute.default_value);
  }
  std::vector<bool> is_given(names.size());
  for (const std::string& text : given) {
    const size_t equals = text.find('=');
    const size_t index = std::ranges::find(names, text.substr(0, equals)) - names.begin();
    try {
      if (equals == std::string::npos) {
        Refuse("write NAME=VALUE");
      }
      if (index == names.size()) {
        Refuse("{} has no such attribute; it has {}", op.name,
               names.empty() ? "none" : Join(names, ", "));
      }
      values[index] = ParseValue(values[index].kind, text.substr(equals + 1));
      is_given[index] = true;
    } catch (const op::Error& error) {
      Refuse("--attr {}: {}", text, error.what());
    }
  }
  for (size_t i = 0; i < names.size(); ++i) {
    if (op.attributes[i].is_required && !is_given[i]) {
      Refuse("{} needs --attr {}=VALUE ({})", op.name, names[i], KindName(values[i].kind));
    }
  }
  return values;
}

std::string AttributeText(const op::AttributeValue& value) {
  if (value.kind == Kind::kString) {
    return fmt::format("\"{}\"", value.text.GetString());
  }
  const bool is_bool = value.kind == Kind::kBool || value.kind == Kind::kListBool;
  Words items;
  for (const int64_t integer : value.integers) {
    items.push_back(is_bool ? fmt::format("{}", integer != 0) : std::to_string(integer));
  }
  for (const float real : value.reals) {
    items.push_back(fmt::format("{}", real));
  }
  std::ranges::transform(value.rows, std::back_inserter(items), ShapeText);
  return IsList(value.kind) ? "[" + Join(items, ",") + "]" : Join(items, ",");
}

std::string_view KindName(Kind kind) {
  constexpr std::string_view kNames[] = {
      "bool",          "int",          "float",          "string",
      "list of bools", "list of ints", "list of floats", "list of lists of ints"};
  return kNames[static_cast<size_t>(kind)];
}

}  // namespace ksan::opcheck
