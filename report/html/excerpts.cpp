#include "report/html/excerpts.h"

#include <algorithm>
#include <map>

#include "report/names.h"

namespace ksan::report::html {

std::string Excerpts::LineOf(const std::string& file, uint32_t line) {
  Source source{.file = file, .line = line};
  sources_.Complete(source);
  return source.text;
}

Markup Excerpts::Of(const Source& source, uint32_t context) {
  if (Trimmed(source.text).empty()) {
    return {};
  }
  std::map<uint64_t, std::string> lines{{source.line, source.text}};
  for (const std::string* file : {&source.file, &source.repository_file}) {
    // A stored report may be older than the file.
    if (context != 0 && !file->empty() && LineOf(*file, source.line) == source.text) {
      const uint32_t first = source.line - std::min(source.line - 1, context);
      for (uint32_t line = first; line <= source.line + context; ++line) {
        lines.emplace(line, LineOf(*file, line));
      }
      break;
    }
  }
  // Past the file's end, lines read as empty.
  while (lines.rbegin()->second.empty()) {
    lines.erase(lines.rbegin()->first);
  }
  size_t indent = std::string::npos;
  for (const auto& [number, text] : lines) {
    indent = std::min(indent, text.find_first_not_of(" \t"));
  }
  Markup excerpt(R"(<pre tabindex="0"><code>)");
  for (const auto& [number, text] : lines) {
    excerpt.Add(R"(<{0} data-line="{1}">{2})"
                "\n</{0}>",
                number == source.line ? "mark" : "span", number,
                text.substr(std::min(indent, text.size())));
  }
  excerpt.Add("</code></pre>");
  return excerpt;
}

}  // namespace ksan::report::html
