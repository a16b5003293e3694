#include "report/files.h"

#include <fmt/format.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/MemoryBuffer.h>

namespace ksan::report {

std::string ReadTextFile(const std::string& path) {
  const auto file = llvm::MemoryBuffer::getFileAsStream(path);
  if (!file) {
    throw InputError(fmt::format("cannot read {}: {}", path, file.getError().message()));
  }
  llvm::StringRef text = (*file)->getBuffer();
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
