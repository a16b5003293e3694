// A value of a JsonFile, which refuses what is not as expected.
#pragma once

#include <optional>
#include <vector>

#include "sdk/operator/error.h"
#include "sdk/opgen/json_file.h"

namespace ksan::opgen {

class Field {
 public:
  explicit Field(const JsonFile& file) : Field(file, file.root(), "") {}

  const nlohmann::json& value() const { return *value_; }
  std::string Place() const { return file_->Locate(path_); }

  [[noreturn]] void Refuse(const std::string& why) const {
    throw op::Error(ACLNN_ERR_INNER, "{}{}", Place(), why);
  }

  [[noreturn]] void Expected(const std::string& what) const {
    constexpr size_t kLongest = 60;
    const std::string text = value_->dump();
    Refuse(
        fmt::format("must be {}, not {}", what,
                    text.size() > kLongest ? fmt::format("this {}", value_->type_name()) : text));
  }

  // A member that is null counts as absent.
  std::optional<Field> Find(const std::string& key) const {
    if (!value_->is_object()) {
      Expected("an object");
    }
    const auto found = value_->find(key);
    return found != value_->end() && !found->is_null() ? std::optional(Member(key)) : std::nullopt;
  }

  Field Need(const std::string& key) const {
    const std::optional<Field> found = Find(key);
    if (!found) {
      Refuse(fmt::format("lacks the field \"{}\"", key));
    }
    return *found;
  }

  Field Member(const std::string& key) const {
    return {*file_, value_->at(key), path_.empty() ? key : path_ + "." + key};
  }

  // A value that is no list stands for a list of itself.
  std::vector<Field> Elements() const {
    if (!value_->is_array()) {
      return {*this};
    }
    std::vector<Field> elements;
    for (const nlohmann::json& element : *value_) {
      elements.push_back({*file_, element, fmt::format("{}[{}]", path_, elements.size())});
    }
    return elements;
  }

  std::string Text() const {
    if (!value_->is_string()) {
      Expected("a string");
    }
    return *value_;
  }

 private:
  Field(const JsonFile& file, const nlohmann::json& value, std::string path)
      : file_(&file), value_(&value), path_(std::move(path)) {}

  const JsonFile* file_;
  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace ksan::opgen
