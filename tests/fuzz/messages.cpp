// What is read during a run: suppressions, the processes' messages and kernels' printf formats.
#include "report/files.h"
#include "report/profile/recording.h"
#include "report/suppressions.h"
#include "report/wire.h"
#include "runtime/print/format.h"
#include "tests/fuzz/fuzzing.h"

namespace ksan::fuzz {
namespace {

template <typename T>
void TryToDecode(std::string_view input) {
  const std::optional<T> value = report::Decode<T>(input);
  Require(!value || report::Encode(*value) == input, "a message has one encoding");
}

}  // namespace

void Try(std::string_view input) {
  Accepts<report::InputError>([&] { report::Suppressions().Parse(input, "input"); });

  TryToDecode<report::Greeting>(input);
  TryToDecode<report::Welcome>(input);
  TryToDecode<report::Message>(input);
  TryToDecode<profile::Recording>(input);

  const KsanPrintArgument arguments[] = {{KSAN_PRINT_INTEGER, UINT64_MAX, 0},
                                         {KSAN_PRINT_POINTER, 8, 0},
                                         {KSAN_PRINT_REAL, 0, 1e300},
                                         {KSAN_PRINT_INTEGER, 1 << 20, 0}};
  runtime::Format(input, arguments, [](uint64_t, size_t) { return "text"; });
}

}  // namespace ksan::fuzz
