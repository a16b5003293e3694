// What --input and --output say about one tensor.
#pragma once

#include "sdk/opcheck/dtypes.h"

namespace ksan::opcheck {

// NAME=[DTYPE][SHAPE][:VALUES], NAME=[DTYPE:]FILE.npy or NAME=none.
struct TensorSpec {
  bool is_output = false;
  std::string name;
  ge::DataType type = ge::DT_UNDEFINED;
  std::optional<op::Dims> shape;
  std::string values;
  std::string file;
  bool is_absent = false;

  std::string Flag() const { return is_output ? "--output" : "--input"; }
  // The flag's value, which ParseTensorSpec reads back.
  std::string Text() const;
};

// A file is read, for its type and shape.
TensorSpec ParseTensorSpec(const std::string& text, bool is_output);

}  // namespace ksan::opcheck
