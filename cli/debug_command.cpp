// gdb runs as the checked program, with the extension in cli/gdb. docs/debugging.md is the manual.
#include <fmt/format.h>
#include <llvm/Support/Program.h>

#include <filesystem>
#include <utility>

#include "cli/commands.h"
#include "cli/installation.h"
#include "report/files.h"

namespace ksan::cli {
namespace {

std::vector<std::string> GdbCommand(const RunFlags& flags, const DebuggerFlags& debugger,
                                    const std::string& prompt) {
  std::vector<std::string> command{"gdb",  "-quiet",
                                   "-ix",  Prefix() / "lib/gdb/load.py",
                                   "-iex", "set confirm off",
                                   "-iex", "set print thread-events off",
                                   "-iex", fmt::format("set prompt ({}) ", prompt)};
  if (debugger.is_batch) {
    command.emplace_back("-batch");
  }
  for (const std::string& line : debugger.commands) {
    command.insert(command.end(), {"-ex", line});
  }
  command.emplace_back("--args");
  command.insert(command.end(), flags.command.begin(), flags.command.end());
  return command;
}

}  // namespace

int DebugCommand(const std::vector<std::string>& arguments, const std::string& prompt) {
  std::optional<RunFlags> flags = ParseDebugFlags(arguments);
  if (!flags || !flags->debugger) {
    return 0;
  }
  if (!llvm::sys::findProgramByName("gdb")) {
    throw report::InputError("`ksan debug` needs gdb, which is not in PATH");
  }
  // gdb would start without it. Unlike a shell, it looks in the working directory too.
  const std::string& program = flags->command.front();
  if (std::error_code ignored; !std::filesystem::is_regular_file(program, ignored) &&
                               (program.empty() || program.find('/') != std::string::npos ||
                                !llvm::sys::findProgramByName(program))) {
    throw report::InputError(fmt::format("cannot debug '{}': there is no such program", program));
  }
  flags->command = GdbCommand(*flags, *flags->debugger, prompt);
  return Check(std::move(*flags));
}

}  // namespace ksan::cli
