#include "runtime/print/format.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace ksan::runtime {
namespace {

// The size of the device's print buffer, which here bounds one field.
constexpr int64_t kMaxField = 32 << 10;

constexpr std::string_view kIntegers = "diuxXoc";
constexpr std::string_view kReals = "fFeEgGaA";
constexpr std::string_view kPointers = "sp";

bool IsIn(std::string_view letters, char letter) {
  return letters.find(letter) != std::string_view::npos;
}

struct Conversion {
  std::string_view written;
  std::string_view flags;
  std::string_view width;
  bool has_precision = false;
  std::string_view precision;
  std::string_view length;
  char letter = 0;

  bool IsKnown() const {
    return IsIn(kIntegers, letter) || IsIn(kReals, letter) || IsIn(kPointers, letter);
  }
  size_t Stars() const { return (width == "*" ? 1 : 0) + (precision == "*" ? 1 : 0); }
};

std::string_view Take(std::string_view& text, size_t size) {
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(taken.size());
  return taken;
}

// Removes the conversion that `text` starts with.
Conversion TakeConversion(std::string_view& text) {
  const auto take_any = [&](std::string_view letters) {
    return Take(text, text.find_first_not_of(letters));
  };
  const auto take_number = [&] {
    return text.starts_with('*') ? Take(text, 1) : take_any("0123456789");
  };
  const std::string_view start = text;
  text.remove_prefix(1);
  Conversion conversion;
  conversion.flags = take_any("-+ #0");
  conversion.width = take_number();
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    conversion.has_precision = true;
    conversion.precision = take_number();
  }
  conversion.length = take_any("hljztL");
  conversion.letter = text.empty() ? '\0' : Take(text, 1).front();
  conversion.written = start.substr(0, start.size() - text.size());
  return conversion;
}

const KsanPrintArgument& Next(std::span<const KsanPrintArgument>& arguments) {
  const KsanPrintArgument& next = arguments.front();
  arguments = arguments.subspan(1);
  return next;
}

int Number(std::string_view digits, std::span<const KsanPrintArgument>& arguments) {
  const int64_t value = digits == "*" ? static_cast<int64_t>(Next(arguments).bits)
                                      : std::strtoll(std::string(digits).c_str(), nullptr, 10);
  return static_cast<int>(std::clamp(value, -kMaxField, kMaxField));
}

std::string Convert(const Conversion& conversion, std::span<const KsanPrintArgument>& arguments,
                    const StringReader& read_string) {
  const int width = Number(conversion.width, arguments);
  const int precision = conversion.has_precision ? Number(conversion.precision, arguments) : -1;
  const KsanPrintArgument& argument = Next(arguments);
  const auto print = [&](const std::string& type, auto value) {
    const std::string format = "%" + std::string(conversion.flags) + "*.*" + type;
    std::string text(std::snprintf(nullptr, 0, format.c_str(), width, precision, value), '\0');
    std::snprintf(text.data(), text.size() + 1, format.c_str(), width, precision, value);
    return text;
  };
  const std::string letter(1, conversion.letter);
  // A conversion that does not fit its argument shows the value, and never reads memory by it.
  if (argument.kind == KSAN_PRINT_REAL) {
    return print(IsIn(kReals, conversion.letter) ? letter : "f", argument.real);
  }
  if (IsIn(kReals, conversion.letter)) {
    return print(letter, static_cast<double>(static_cast<int64_t>(argument.bits)));
  }
  if (conversion.letter == 's' && argument.kind == KSAN_PRINT_POINTER) {
    return print("s", read_string(argument.bits, precision < 0 ? kMaxField : precision).c_str());
  }
  if (IsIn(kPointers, conversion.letter)) {
    return print("p", reinterpret_cast<void*>(argument.bits));
  }
  if (conversion.letter == 'c') {
    return print("c", static_cast<int>(argument.bits));
  }
  return print("ll" + letter, static_cast<unsigned long long>(argument.bits));
}

}  // namespace

Formatted Format(std::string_view format, std::span<const KsanPrintArgument> arguments,
                 const StringReader& read_string) {
  Formatted result;
  while (result.text += Take(format, format.find('%')), !format.empty()) {
    const Conversion conversion = TakeConversion(format);
    if (conversion.IsKnown() && arguments.size() > conversion.Stars()) {
      result.text += Convert(conversion, arguments, read_string);
    } else {
      result.lacks_arguments |= conversion.IsKnown();
      result.text += conversion.letter == '%' ? "%" : conversion.written;
    }
  }
  return result;
}

std::vector<KsanPrintArgument> CollectArguments(std::string_view format, va_list list) {
  std::vector<KsanPrintArgument> arguments;
  const auto add_integer = [&](auto value) {
    arguments.push_back({KSAN_PRINT_INTEGER, static_cast<uint64_t>(value), 0});
  };
  while (Take(format, format.find('%')), !format.empty()) {
    const Conversion conversion = TakeConversion(format);
    if (!conversion.IsKnown()) {
      continue;
    }
    for (size_t star = 0; star < conversion.Stars(); ++star) {
      add_integer(va_arg(list, int));
    }
    if (IsIn(kReals, conversion.letter)) {
      const auto real = conversion.length == "L" ? va_arg(list, long double) : va_arg(list, double);
      arguments.push_back({KSAN_PRINT_REAL, 0, static_cast<double>(real)});
    } else if (IsIn(kPointers, conversion.letter)) {
      arguments.push_back({KSAN_PRINT_POINTER, reinterpret_cast<uint64_t>(va_arg(list, void*)), 0});
    } else if (!conversion.length.empty() && conversion.length.front() != 'h') {
      add_integer(va_arg(list, uint64_t));
    } else {
      const int value = va_arg(list, int);
      add_integer(IsIn("di", conversion.letter) ? int64_t{value} : static_cast<uint32_t>(value));
    }
  }
  return arguments;
}

}  // namespace ksan::runtime
