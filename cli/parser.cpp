#include "cli/parser.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <utility>

#include "cli/log.h"
#include "report/files.h"

namespace ksan::cli {
namespace {

using report::InputError;

std::string LongName(const std::string& names) { return names.substr(names.find("--")); }

// Leaves out CLI11's usage line and its notes on each flag's arity.
class Help final : public CLI::Formatter {
 public:
  std::string make_usage(const CLI::App*, std::string) const override { return ""; }
  std::string make_positionals(const CLI::App*) const override { return ""; }
  std::string make_option_opts(const CLI::Option* option) const override {
    if (option->get_type_size() == 0 || option->get_type_name().empty()) {
      return "";
    }
    const std::string value = '=' + option->get_type_name();
    return option->get_default_str().empty() ? value : '[' + value + ']';
  }
};

}  // namespace

Parser::Parser(std::string introduction, std::string after_unknown_flag)
    : app_(std::make_unique<CLI::App>(std::move(introduction), "ksan")),
      after_unknown_flag_(std::move(after_unknown_flag)) {
  app_->formatter(std::make_shared<Help>());
  app_->get_formatter()->column_width(34);
  app_->set_help_flag("-h,--help", "Print this help");
  app_->set_version_flag("-V,--version", "ksan " KSAN_VERSION, "Print the version");
  app_->allow_extras();
}

Parser::~Parser() = default;

void Parser::Text(const std::string& names, const std::string& value_name, const std::string& help,
                  const Setter<const std::string&>& set) {
  const auto take = [set, flag = LongName(names)](const std::string& value) {
    // Otherwise `--json --sarif=x` would write a file by that name.
    if (value.empty() || value.starts_with("--")) {
      Refuse(flag, "It needs a value.");
    }
    set(value);
  };
  app_->add_option(names)
      ->description(help)
      ->type_name(value_name)
      ->group(group_)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->each(take);
}

void Parser::Choice(const std::string& names, const std::vector<std::string>& choices,
                    const std::string& help, const Setter<size_t>& set) {
  Text(names, fmt::to_string(fmt::join(choices, "|")), help, [=](const std::string& value) {
    const auto found = std::find(choices.begin(), choices.end(), value);
    if (found == choices.end()) {
      Refuse(LongName(names),
             fmt::format("'{}' is not one of: {}", value, fmt::join(choices, ", ")));
    }
    set(found - choices.begin());
  });
}

void Parser::YesNo(const std::string& names, const std::string& help, const Setter<bool>& set) {
  Choice(names, {"yes", "no"}, help, [set](size_t position) { set(position == 0); });
}

void Parser::Number(const std::string& names, uint32_t min, uint32_t max, const std::string& help,
                    const Setter<uint32_t>& set) {
  Text(names, "N", help, [=](const std::string& value) {
    uint32_t number = 0;
    const char* end = value.data() + value.size();
    const auto parsed = std::from_chars(value.data(), end, number);
    if (parsed.ec != std::errc() || parsed.ptr != end || number < min || number > max) {
      Refuse(LongName(names), fmt::format("range: [{}, {}]", min, max));
    }
    set(number);
  });
}

void Parser::MayStandAlone(const std::string& value) {
  app_->get_options().back()->default_str(value);
}

void Parser::Refuse(const std::string& flag, const std::string& advice) {
  throw InputError(fmt::format("{} param is invalid. {}", flag, advice));
}

// The argument with its flag's whole name, and with its implied value.
std::string Parser::Spelled(const std::string& argument) const {
  if (argument == "-v") {
    LogNotice("'-v' is deprecated; use '-V' instead.");
    return "-V";
  }
  if (!argument.starts_with("--")) {
    return argument;
  }
  const std::string given = argument.substr(0, argument.find('='));
  std::vector<std::string> names;
  for (const CLI::Option* option : app_->get_options()) {
    if (option->get_name() == given) {
      names = {given};
      break;
    }
    if (option->get_name().starts_with(given)) {
      names.push_back(option->get_name());
    }
  }
  if (names.empty()) {
    return argument;
  }
  if (names.size() > 1) {
    throw InputError(fmt::format("{} is ambiguous: it may be {}", given, fmt::join(names, ", ")));
  }
  const std::string rest = argument.substr(given.size());
  if (rest == "=") {
    Refuse(names[0], "It needs a value.");
  }
  const std::string implied = app_->get_option(names[0])->get_default_str();
  return names[0] + (rest.empty() && !implied.empty() ? '=' + implied : rest);
}

std::optional<std::vector<std::string>> Parser::Parse(const std::vector<std::string>& arguments) {
  const auto separator = std::find(arguments.begin(), arguments.end(), "--");
  std::vector<std::string> flags;
  std::transform(arguments.begin(), separator, std::back_inserter(flags),
                 [this](const std::string& argument) { return Spelled(argument); });
  std::reverse(flags.begin(), flags.end());  // As CLI11 wants them.
  try {
    app_->parse(flags);
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  std::vector<std::string> rest = app_->remaining();
  for (const std::string& word : rest) {
    if (word.starts_with('-')) {
      throw InputError(fmt::format("unknown flag {}. {}", word, after_unknown_flag_));
    }
  }
  if (separator != arguments.end()) {
    rest.insert(rest.end(), std::next(separator), arguments.end());
  }
  return rest;
}

}  // namespace ksan::cli
