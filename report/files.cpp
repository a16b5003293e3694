#include "report/files.h"

#include <fmt/format.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace ksan::report {
namespace {

constexpr uintmax_t kLargestFile = 1 << 30;

// A pipe or a device has no size beforehand, and may have no end.
std::string ReadBytes(const std::string& path) {
  std::error_code is_stream;
  bool is_too_large = std::filesystem::file_size(path, is_stream) > kLargestFile && !is_stream;
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (std::array<char, 1 << 16> piece; file && !is_too_large;) {
    const size_t count = file.read(piece.data(), piece.size()).gcount();
    is_too_large = bytes.size() + count > kLargestFile;
    bytes.append(piece.data(), is_too_large ? 0 : count);
  }
  if (is_too_large || !file.eof()) {
    throw InputError(fmt::format("cannot read {}: {}", path,
                                 is_too_large ? "it is larger than 1 GiB" : std::strerror(errno)));
  }
  return bytes;
}

}  // namespace

std::string ReadTextFile(const std::string& path) {
  const std::string contents = ReadBytes(path);
  llvm::StringRef text = contents;
  std::string converted;
  if (const llvm::ArrayRef bytes(text.data(), text.size()); llvm::hasUTF16ByteOrderMark(bytes)) {
    if (!llvm::convertUTF16ToUTF8String(bytes, converted)) {
      throw InputError(fmt::format("cannot read {}: it is broken UTF-16; save it as UTF-8", path));
    }
    text = converted;
  }
  text.consume_front("\xef\xbb\xbf");

  std::string lines;
  lines.reserve(text.size());
  char previous = '\0';
  for (const char c : text) {
    if (c != '\n' || previous != '\r') {
      lines += c == '\r' ? '\n' : c;
    }
    previous = c;
  }
  return lines;
}

}  // namespace ksan::report
