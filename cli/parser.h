// CLI11 with msSanitizer's manners: abbreviated flags, yes and no, and its error messages.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace ksan::cli {

// `names` is as CLI11 takes it: "-t,--tool". A setter runs once for each use of its flag.
class Parser {
 public:
  template <typename T>
  using Setter = std::function<void(T)>;

  // `after_unknown_flag` is added to the complaint about one.
  Parser(std::string introduction, std::string after_unknown_flag);
  ~Parser();

  // Heads the flags that follow in the help.
  void Group(const std::string& title) { group_ = title; }

  void Text(const std::string& names, const std::string& value_name, const std::string& help,
            const Setter<const std::string&>& set);
  // The setter gets the choice's position.
  void Choice(const std::string& names, const std::vector<std::string>& choices,
              const std::string& help, const Setter<size_t>& set);
  void YesNo(const std::string& names, const std::string& help, const Setter<bool>& set);
  void Number(const std::string& names, uint32_t min, uint32_t max, const std::string& help,
              const Setter<uint32_t>& set);

  // Lets the long flag that was added last stand alone, for `value`.
  void MayStandAlone(const std::string& value);

  // The arguments that are not flags. None after --help or --version. Throws report::InputError.
  std::optional<std::vector<std::string>> Parse(const std::vector<std::string>& arguments);

  [[noreturn]] static void Refuse(const std::string& flag, const std::string& advice);

 private:
  std::string Spelled(const std::string& argument) const;

  std::unique_ptr<CLI::App> app_;
  std::string group_;
  std::string after_unknown_flag_;
};

}  // namespace ksan::cli
