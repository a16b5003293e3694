// A JSON file whose values know their lines, for error messages.
#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

namespace ksan::opgen {

class JsonFile {
 public:
  // Throws, naming the line, on a syntax error or a repeated key.
  explicit JsonFile(const std::filesystem::path& path);

  const nlohmann::json& root() const { return root_; }

  // "FILE:LINE: FIELD: ", for a field such as [0].input_desc[1].type.
  std::string Locate(const std::string& field) const;

 private:
  std::string name_;
  nlohmann::json root_;
  std::map<std::string, size_t> lines_;
};

}  // namespace ksan::opgen
