// Plays the runtime's part towards `ksan`. Each argument is a step: NAME or NAME=VALUE.
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <map>
#include <span>

#include "report/channel.h"
#include "report/socket.h"
#include "report/wire.h"

namespace {

using namespace ksan::report;

[[gnu::noinline]] Stack Callers() {
  std::array<void*, 32> returns{};
  const int depth = backtrace(returns.data(), returns.size());
  Stack stack;
  // AddressSanitizer adds a frame of its own.
  auto* const caller = std::ranges::find(returns, __builtin_return_address(0));
  for (void* address : std::span(caller, returns.data() + depth)) {
    Dl_info info{};
    link_map* module = nullptr;
    dladdr1(address, &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP);
    const char* path = *module->l_name == '\0' ? "/proc/self/exe" : module->l_name;
    stack.push_back({std::filesystem::canonical(path),
                     reinterpret_cast<uintptr_t>(address) - 1 - module->l_addr});
  }
  return stack;
}

[[gnu::always_inline]] inline Stack BundledCall();

std::unique_ptr<Channel> channel;
uint64_t last_key = 0;

void Send(const Message& message) {
  if (channel) {
    channel->Send(message);
  }
}

void SendFinding(const Finding& finding) { Send(Found{++last_key, finding}); }

Site At(std::optional<Block> block, Direction direction, Stack stack) {
  return {block,           0, block ? "PIPE_MTE2" : "HOST", "DataCopy", direction, 0x1200, 7,
          std::move(stack)};
}

Block Vector(const std::string& index) {
  return {CoreType::kVector, static_cast<uint32_t>(std::atoi(index.c_str()))};
}

[[gnu::always_inline]] inline Stack CopyIn() {
  return BundledCall();  // The faulty line <&>.
}

void Read(const std::string& block) {
  SendFinding({Kind::kIllegalAccess,
               Level::kError,
               "",
               "GM",
               224,
               {At(Vector(block), Direction::kRead, CopyIn())},
               {{"allocated here", BundledCall()}},
               "copy less"});
}

void Overlap(const std::string& block) {
  SendFinding({Kind::kCoreOverlap,
               Level::kWarning,
               "",
               "GM",
               32,
               {At(Vector(block), Direction::kWrite, BundledCall())}});
}

void OnHost(Kind kind, Level level, const std::string& size) {
  SendFinding({kind,
               level,
               "",
               "GM",
               std::strtoull(size.c_str(), nullptr, 10),
               {At(std::nullopt, Direction::kNone, BundledCall())}});
}

void PrintOptions() {
  const CheckOptions& options = channel->options();
  for (const auto& [name, flag] : kToolNames) {
    std::printf("%s=%d ", name, options.tools.*flag);
  }
  std::printf("strict=%d leaks=%d unused=%d dcci=%d block=%d kernel=%s soc=%s\n", options.strict,
              options.check_leaks, options.check_unused_memory, options.check_dcci,
              static_cast<int>(options.block_id.value_or(-1)), options.kernel_name.c_str(),
              options.soc_version.c_str());
}

// The child takes the remaining steps once its parent is gone.
void Detach() {
  std::array<int, 2> parent_life{};
  if (pipe(parent_life.data()) != 0 || fork() != 0) {
    _exit(0);
  }
  close(parent_life[1]);
  char ignored = 0;
  while (read(parent_life[0], &ignored, 1) > 0) {
  }
}

void GreetAsNewerRuntime() {
  if (const char* path = std::getenv(kSocketVariable)) {
    Socket::Connect(path)->Ask(Encode(Greeting{kWireVersion + 1}));
  }
}

using Value = const std::string&;

const std::map<std::string, std::function<void(Value)>>& Steps() {
  static const std::map<std::string, std::function<void(Value)>> steps{
      {"start", [](Value symbol) { Send(LaunchStarted{symbol}); }},
      {"partial", [](Value symbol) { Send(LaunchStarted{symbol, Coverage::kPartial}); }},
      {"skipped", [](Value symbol) { Send(LaunchStarted{symbol, Coverage::kSkipped}); }},
      {"finish", [](Value) { Send(LaunchFinished{}); }},
      {"memory", [](Value) { Send(MemoryCallChecked{}); }},
      {"end", [](Value) { Send(ProcessFinished{}); }},
      {"read", Read},
      {"overlap", Overlap},
      {"repeat", [](Value block) { Send(Repeated{last_key, 5, {Vector(block)}}); }},
      {"free", [](Value) { OnHost(Kind::kIllegalFree, Level::kError, "0"); }},
      {"leak", [](Value size) { OnHost(Kind::kLeak, Level::kError, size); }},
      {"unused", [](Value size) { OnHost(Kind::kUnused, Level::kWarning, size); }},
      {"unsupported",
       [](Value name) { SendFinding({Kind::kUnsupported, Level::kUnsupported, name}); }},
      {"options", [](Value) { PrintOptions(); }},
      {"say", [](Value text) { std::puts(text.c_str()); }},
      {"exit", [](Value status) { std::exit(std::atoi(status.c_str())); }},
      {"die", [](Value) { raise(SIGKILL); }},
      {"signal-parent", [](Value number) { kill(getppid(), std::atoi(number.c_str())); }},
      {"hang", [](Value) { pause(); }},
      {"detach", [](Value) { Detach(); }},
      {"close-files", [](Value) { closefrom(STDERR_FILENO + 1); }},
      {"newer", [](Value) { GreetAsNewerRuntime(); }},
  };
  return steps;
}

}  // namespace

int main(int argc, char** argv) {
  channel = Channel::Connect();
  for (const std::string step : std::span(argv + 1, argv + argc)) {
    const size_t equals = step.find('=');
    Steps().at(step.substr(0, equals))(equals == std::string::npos ? "" : step.substr(equals + 1));
  }
}

namespace {
#line 1 "/ksan-sdk/bundled.h"
inline Stack BundledCall() { return Callers(); }
}  // namespace
