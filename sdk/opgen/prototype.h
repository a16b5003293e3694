// An operator as its JSON file describes it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ksan::opgen {

struct Prototype {
  struct Tensor {
    std::string name;
    std::string option;  // REQUIRED, OPTIONAL or DYNAMIC.
    // Enumerators of ge. Every tensor has as many of each.
    std::vector<std::string> types;
    std::vector<std::string> formats;
  };
  struct Attribute {
    std::string name;
    std::string option;
    std::string setter;  // Such as ListInt({1, 2}).
  };

  std::string name;
  std::vector<Tensor> inputs;
  std::vector<Tensor> outputs;
  std::vector<Attribute> attributes;
};

// Throws, naming the line and the field, unless the whole file is sound.
std::vector<Prototype> ReadPrototypes(const std::filesystem::path& path);

}  // namespace ksan::opgen
