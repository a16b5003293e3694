// An operator's CMake files, its prototype, and the macros of its kernel.
#include "sdk/opbuild/macro_calls.h"
#include "sdk/opcheck/own_options.h"
#include "sdk/opgen/prototype.h"
#include "tests/fuzz/fuzzing.h"

void ksan::fuzz::Try(std::string_view input) {
  const std::string file = FileOf(input);
  Accepts<op::Error>([&] { opcheck::ReadOwnOptions({file}, "AddNorm", "ascend910b"); });
  Accepts<op::Error>([&] { opgen::ReadPrototypes(file); });
  for (const op::MacroCall& call : op::FindMacroCalls(input, {"ASCENDC_TPL_", "TILING_KEY_IS"})) {
    for (const std::string& argument : call.arguments) {
      Accepts<op::Error>([&] { op::ParseConstant(argument, call.name); });
    }
  }
}
