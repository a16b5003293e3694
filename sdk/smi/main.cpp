// ksan-smi stands in for npu-smi, whose tables scripts read to choose a device or name the chip.
#include <fmt/format.h>

#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "runtime/abi/host.h"

namespace {

constexpr const char* kUsage = R"(Lists the devices of ksan's CPU model, in the tables of npu-smi.

Usage: npu-smi info                       All devices
       npu-smi info -l                    Their count
       npu-smi info -m                    Their ids and chips
       npu-smi info -t board -i ID [-c 0] One device's chip
       npu-smi -h | -v
)";

// Without "Ascend": "910B4" or "910_9392".
std::string Model(const KsanChip& chip) { return chip.name + std::string_view("Ascend").size(); }

void PrintRule(char fill) {
  fmt::print("+{}+{}+{}+\n", std::string(27, fill), std::string(15, fill), std::string(52, fill));
}

void PrintRow(std::string_view first, std::string_view second, std::string_view third) {
  fmt::print("| {:<26}| {:<14}| {:<51}|\n", first, second, third);
}

// Each process has devices of its own, so they are always idle. There are no sensors.
void PrintDevices(const KsanChip& chip) {
  PrintRule('-');
  fmt::print("| {:<95}|\n", "npu-smi of ksan " KSAN_VERSION ", a CPU model");
  PrintRule('-');
  PrintRow("NPU   Name", "Health", "Power(W)    Temp(C)           Hugepages-Usage(page)");
  PrintRow("Chip", "Bus-Id", "AICore(%)   Memory-Usage(MB)  HBM-Usage(MB)");
  PrintRule('=');
  for (uint32_t device = 0; device < chip.devices; ++device) {
    PrintRow(fmt::format("{:<6}{}", device, Model(chip)), "OK",
             "NA          NA                0    / 0");
    PrintRow(
        "0", "NA",
        fmt::format("0           0    / 0          0    / {}", chip.memory_size[KSAN_GM] >> 20));
    PrintRule('=');
  }
  PrintRule('-');
  PrintRow("NPU     Chip", "Process id", "Process name             | Process memory(MB)");
  PrintRule('=');
  for (uint32_t device = 0; device < chip.devices; ++device) {
    fmt::print("| No running processes found in NPU {:<61}|\n", device);
    PrintRule('=');
  }
}

template <typename Value>
void PrintField(std::string_view name, const Value& value) {
  fmt::print("\t{:<31}: {}\n", name, value);
}

void PrintList(const KsanChip& chip) {
  PrintField("Total Count", chip.devices);
  for (uint32_t device = 0; device < chip.devices; ++device) {
    std::puts("");
    PrintField("NPU ID", device);
    PrintField("Chip Count", 1);
  }
}

void PrintMapping(const KsanChip& chip) {
  constexpr const char* kRow = "\t{:<31}{:<31}{:<31}{}\n";
  fmt::print(kRow, "NPU ID", "Chip ID", "Chip Logic ID", "Chip Name");
  for (uint32_t device = 0; device < chip.devices; ++device) {
    fmt::print(kRow, device, 0, device, "Ascend " + Model(chip));
  }
}

void PrintBoard(const KsanChip& chip, const std::string& id) {
  uint32_t device = 0;
  while (device < chip.devices && std::to_string(device) != id) {
    ++device;
  }
  if (device == chip.devices) {
    throw std::runtime_error(fmt::format("-i needs an id from 0 to {}", chip.devices - 1));
  }
  PrintField("NPU ID", device);
  // Scripts join these fields into the chip's name, in one way for each generation.
  const std::string model = Model(chip);
  if (const size_t joint = model.find('_'); joint != std::string::npos) {
    PrintField("NPU Name", model.substr(joint + 1));
    PrintField("Chip ID", 0);
    PrintField("Chip Name", "Ascend" + model.substr(0, joint));
  } else {
    PrintField("Chip ID", 0);
    PrintField("Chip Type", "Ascend");
    PrintField("Chip Name", model);
  }
}

// False for what is not modelled.
bool Answer(const std::vector<std::string>& words) {
  const auto is = [&](const std::vector<std::string>& form) { return words == form; };
  if (words.empty() || words.back() == "-h" || words.back() == "--help") {
    std::fputs(kUsage, stdout);
  } else if (is({"-v"}) || is({"--version"})) {
    std::puts("npu-smi version: ksan " KSAN_VERSION);
  } else if (is({"info"})) {
    PrintDevices(*ksan_chip());
  } else if (is({"info", "-l"})) {
    PrintList(*ksan_chip());
  } else if (is({"info", "-m"})) {
    PrintMapping(*ksan_chip());
  } else {
    std::map<std::string, std::string> given{{"-t", ""}, {"-i", ""}, {"-c", "0"}};
    for (size_t flag = 1; flag + 1 < words.size(); flag += 2) {
      given[words[flag]] = words[flag + 1];
    }
    if (words[0] != "info" || words.size() % 2 == 0 || given.size() != 3 ||
        given["-t"] != "board" || given["-c"] != "0") {
      return false;
    }
    PrintBoard(*ksan_chip(), given["-i"]);
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (!Answer(words)) {
    throw std::runtime_error(
        fmt::format("`{}` is not supported; see npu-smi --help", fmt::join(words, " ")));
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "npu-smi (ksan): error: %s\n", error.what());
  return 2;
}
