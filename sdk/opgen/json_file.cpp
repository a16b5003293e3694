#include "sdk/opgen/json_file.h"

#include <sstream>

#include "sdk/opbuild/tools.h"
#include "sdk/operator/error.h"

namespace ksan::opgen {
namespace {

using nlohmann::json;

// Follows the parser's events to name the field that it is at.
class FieldTracker {
 public:
  // Returns the field that starts with this event, if one does.
  std::optional<std::string> Follow(json::parse_event_t event, const json& value) {
    using Event = json::parse_event_t;
    if (event == Event::object_end || event == Event::array_end) {
      open_.pop_back();
      return std::nullopt;
    }
    if (event == Event::key) {
      const std::string& parent = open_.back().field;
      return field_ = parent + (parent.empty() ? "" : ".") + value.get<std::string>();
    }
    const bool has_key = !open_.empty() && !open_.back().is_array;
    if (!open_.empty() && !has_key) {
      field_ = fmt::format("{}[{}]", open_.back().field, open_.back().count++);
    }
    if (event != Event::value) {
      open_.push_back({field_, event == Event::array_start});
    }
    return has_key ? std::nullopt : std::optional(field_);
  }

  const std::string& field() const { return field_; }

 private:
  struct Container {
    std::string field;
    bool is_array;
    size_t count = 0;
  };

  std::vector<Container> open_;
  std::string field_;
};

// The library's message, without its error number and position.
std::string Reason(const json::exception& error) {
  const std::string text = error.what();
  const size_t column = text.find(", column ");
  return text.substr(column != text.npos ? text.find(": ", column) + 2 : text.find("] ") + 2);
}

}  // namespace

JsonFile::JsonFile(const std::filesystem::path& path) : name_(path) {
  constexpr int kDeepest = 32;
  const std::string text = op::ReadText(path);
  if (text.find('\0') != text.npos) {
    throw op::Error(ACLNN_ERR_INNER,
                    "{}:1: this is not UTF-8 text; if it is UTF-16, save it as UTF-8", name_);
  }
  std::istringstream input(text);
  size_t counted = 0;
  size_t line = 1;
  // Of the last token that was read. The parser may have gone one character further.
  const auto current_line = [&] {
    const size_t read = input.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    const size_t last = text.find_last_not_of(" \t\r\n", std::max<size_t>(read, 1) - 1);
    for (; last != text.npos && counted < last; ++counted) {
      const bool ends_line =
          text[counted] == '\n' || (text[counted] == '\r' && text[counted + 1] != '\n');
      line += ends_line ? 1 : 0;
    }
    return line;
  };
  FieldTracker tracker;
  try {
    root_ = json::parse(input, [&](int depth, json::parse_event_t event, const json& value) {
      const std::optional<std::string> field = tracker.Follow(event, value);
      if (field && !lines_.emplace(*field, current_line()).second) {
        throw op::Error(ACLNN_ERR_INNER, "{}:{}: {}: is given twice", name_, line, *field);
      }
      if (depth > kDeepest) {
        throw op::Error(ACLNN_ERR_INNER, "{}:{}: the values are nested too deeply", name_, line);
      }
      return true;
    });
  } catch (const json::exception& error) {
    throw op::Error(ACLNN_ERR_INNER, "{}:{}: {}{}", name_, current_line(),
                    tracker.field().empty() ? "" : "at or after " + tracker.field() + ": ",
                    Reason(error));
  }
}

std::string JsonFile::Locate(const std::string& field) const {
  return fmt::format("{}:{}: {}", name_, lines_.at(field), field.empty() ? "" : field + ": ");
}

}  // namespace ksan::opgen
