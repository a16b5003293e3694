// NumPy files, and the values of --input and --output.
#include "sdk/opcheck/npy.h"
#include "sdk/opcheck/tensor_spec.h"
#include "tests/fuzz/fuzzing.h"

void ksan::fuzz::Try(std::string_view input) {
  using namespace opcheck;
  Accepts<op::Error>([&] {
    const Array array = ReadNpy(FileOf(input));
    Require(array.bytes.size() == CountElements(array.shape) * ge::GetSizeByDataType(array.type),
            "an array has the bytes of its shape");
  });
  // A slash could name any file of the machine, and no argument holds a zero.
  if (input.find_first_of(std::string_view("/\0", 2)) == std::string_view::npos) {
    for (const bool is_output : {false, true}) {
      Accepts<op::Error>([&] { ParseTensorSpec(std::string(input), is_output); });
    }
  }
}
