// `ksan serve` checks processes that it does not start, for a test runner that wants the findings
// of each test. It prints the value for KSAN_SOCKET. Then it answers each line on stdin with one
// line of JSON: the report of what has come since the last answer.
#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <list>
#include <utility>

#include "cli/commands.h"
#include "cli/server.h"
#include "report/files.h"
#include "report/formats.h"

namespace ksan::cli {
namespace {

void PrintLine(std::string line) {
  std::erase(line, '\n');
  std::puts(line.c_str());
  std::fflush(stdout);
}

void Serve(const Service& service) {
  report::Report& report = service.collection.report;
  const report::Report empty = report;
  const Listener listener;
  std::list<Connection> connections;
  PrintLine(listener.path());
  // A process still reports its leaks after it has closed our stdin.
  for (int requests = STDIN_FILENO; requests >= 0 || !connections.empty();) {
    std::vector<pollfd> watched{{requests, POLLIN}, {listener.descriptor(), POLLIN}};
    for (const Connection& connection : connections) {
      watched.push_back({connection.descriptor(), POLLIN});
    }
    const int ready_count = poll(watched.data(), watched.size(), -1);
    auto ready = watched.begin() + 2;
    connections.remove_if([&](Connection& connection) {
      const bool is_over = (ready++)->revents != 0 && !connection.Serve();
      if (is_over) {
        connection.Close();
      }
      return is_over;
    });
    if (watched[1].revents != 0) {
      if (std::optional<Listener::Peer> peer = listener.Accept()) {
        connections.emplace_back(std::move(*peer), service);
      }
    }
    // Only once all else is read, so that the answer knows of a process that has just crashed.
    if (ready_count == 1 && watched[0].revents != 0) {
      if (char byte = 0; read(requests, &byte, 1) != 1) {
        requests = -1;
      } else if (byte == '\n') {
        PrintLine(report::FormatJson(std::exchange(report, empty)));
      }
    }
  }
}

}  // namespace

int ServeCommand(const std::vector<std::string>& arguments) {
  const std::vector<std::string> no_program = {"--", "serve"};
  std::vector<std::string> words = arguments;
  words.insert(words.end(), no_program.begin(), no_program.end());
  std::optional<RunFlags> flags = ParseRunFlags(words);
  if (!flags) {
    return 0;
  }
  OutputFlags& output = flags->output;
  if (flags->command.size() != 1 || flags->halt_on_error ||
      !(output.json + output.sarif + output.junit + output.html + output.generated_suppressions)
           .empty()) {
    throw report::InputError(
        "`ksan serve` takes no program, and none of --halt-on-error, --json, --sarif, --junit, "
        "--html and --gen-suppressions");
  }
  if (flags->timeout != 0) {
    throw report::InputError(
        "`ksan serve` starts no program, so it cannot pass --timeout on; set KSAN_TIMEOUT instead");
  }
  if (output.log_file.empty() || output.log_file == "-") {
    output.log_file = "/dev/null";
  }
  const auto suppressions = report::Suppressions::Load(output.suppression_files);
  Outputs outputs(output, output.suppression_files);
  const auto outer = report::Channel::Connect(outputs.TextIdentity());
  if (outer) {
    Widen(flags->checks, outer->options());
  }
  report::Report report{.runs = {{.command = flags->command,
                                  .tools = flags->checks.tools,
                                  .schedule = flags->checks.schedule}},
                        .policy = output.Applied({})};
  report::Symbolizer symbolizer(output.source_root);
  const report::Collection collection{report, symbolizer, suppressions, outputs.style()};
  Serve({collection, flags->checks, outputs, /*halt_on_error=*/false, outer != nullptr});
  return 0;
}

}  // namespace ksan::cli
