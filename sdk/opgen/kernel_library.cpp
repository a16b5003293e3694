#include "sdk/opgen/kernel_library.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <functional>
#include <future>
#include <regex>
#include <sstream>
#include <thread>

#include "sdk/opbuild/host_library.h"
#include "sdk/opbuild/kernel_builder.h"
#include "sdk/operator/error.h"

namespace ksan::opgen {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words Split(const std::string& text, char separator) {
  Words words;
  std::istringstream input(text);
  for (std::string word; std::getline(input, word, separator);) {
    words.push_back(word);
  }
  return words;
}

struct Rule {
  std::string kind;
  std::string op;
  std::string first;
  std::string second;
};

// Those that hold for the chip: the rules for ALL, then the others, which so win a conflict.
std::vector<Rule> ReadRules(const KernelLibraryRequest& request, const Words& operators) {
  std::vector<Rule> rules;
  size_t general = 0;
  for (const std::string& line : Split(op::ReadText(request.rules), '\n')) {
    Words fields = Split(line, '\t');
    fields.resize(5);
    const Words chips = Split(fields[2], ' ');
    if (fields[1] != "ALL" && std::ranges::count(operators, fields[1]) == 0) {
      fmt::print(stderr,
                 "ksan-opgen: warning: a kernel's {} is given for {}, which is no operator\n",
                 fields[0], fields[1]);
    } else if (chips.empty() || std::ranges::count(chips, request.soc, op::FamilyOf) != 0) {
      rules.insert(fields[1] == "ALL" ? rules.begin() + general++ : rules.end(),
                   {fields[0], fields[1], fields[3], fields[4]});
    }
  }
  return rules;
}

op::KernelBuilder MakeBuilder(const KernelLibraryRequest& request, const op::Operator& op,
                              const std::vector<Rule>& rules) {
  const std::string usual_name = op.kernel_file + ".cpp";
  fs::path source = request.source_base / usual_name;
  Words options = {"-I", request.source_base};
  for (const Rule& rule : rules) {
    if (rule.op != "ALL" && rule.op != op.name) {
      continue;
    }
    if (rule.kind == "option") {
      options.push_back(rule.first);
      continue;
    }
    const fs::path path =
        request.source_base / rule.first / (rule.second.empty() ? usual_name : rule.second);
    if (rule.op == op.name || fs::exists(path)) {
      source = path;
    }
  }
  return {op, source, options, request.folder / "work"};
}

// Starts no more work after the first failure, which it throws.
void InParallel(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      try {
        for (size_t i = next++; i < count; i = next++) {
          work(i);
        }
      } catch (...) {
        next = count;
        throw;
      }
    });
  }
  std::ranges::for_each(workers, &std::future<void>::get);
}

struct Job {
  const op::Operator* op;
  const op::KernelBuilder* builder;
  op::Variant variant;
  fs::path object;
};

// Each job has a combination to begin with, and becomes one job for each of its keys.
std::vector<Job> Scan(const std::vector<Job>& combinations) {
  std::vector<std::vector<op::Variant>> variants(combinations.size());
  InParallel(combinations.size(), [&](size_t i) {
    variants[i] = combinations[i].builder->Scan(combinations[i].variant.combination);
  });
  std::vector<Job> jobs;
  for (size_t i = 0; i < combinations.size(); ++i) {
    for (const op::Variant& variant : variants[i]) {
      jobs.push_back({combinations[i].op, combinations[i].builder, variant});
    }
  }
  return jobs;
}

std::string KernelTable(const std::vector<Job>& jobs) {
  std::string text = "#include \"ksan/operator/registry.h\"\n";
  for (const Job& job : jobs) {
    text += fmt::format(
        "extern const KsanKernel {0} __asm__(\"{0}.device_code\");\n"
        "static const bool KSAN_REGISTRATION = "
        "ksan::op::Register(ksan::op::ThisRegistry().kernels,\n"
        "    {{\"{1}\", {2}, {3}, {4}UL, &{0}}});\n",
        job.builder->EntryName(job.variant), job.op->name, job.variant.combination,
        job.variant.key.has_value(), job.variant.key.value_or(0));
  }
  return text;
}

void Join(const KernelLibraryRequest& request, const std::vector<Job>& jobs) {
  const fs::path table = request.folder / "work" / "table";
  op::WriteText(table.string() + ".cpp", KernelTable(jobs));
  op::RunTool({op::Installed("bin/ksan-cc"), "-c", "-o", table.string() + ".o", "-x", "c++",
               table.string() + ".cpp"},
              "compile the table of kernels");
  const fs::path output = request.folder / "kernels.o";
  Words command = {request.linker, "-r", "-o", output, table.string() + ".o"};
  std::string dependencies = std::regex_replace(output.string(), std::regex("[ #]"), "\\$&") + ":";
  fs::remove_all(request.folder / "objects");
  fs::create_directories(request.folder / "objects");
  for (const Job& job : jobs) {
    command.push_back(job.object);
    const fs::path folder = request.folder / "objects" / op::SnakeCase(job.op->name);
    fs::create_directories(folder);
    fs::copy(job.object, folder);
    for (std::string line :
         Split(op::ReadText(fs::path(job.object).replace_extension(".d")), '\n')) {
      line.erase(0, line.starts_with("kernel:") ? line.find(':') + 1 : 0);
      line.resize(line.size() - (line.ends_with('\\') ? 1 : 0));
      dependencies += " \\\n" + line;
    }
  }
  op::WriteText(request.folder / "kernels.d", dependencies + "\n");
  op::RunTool(command, "join the kernels");
}

}  // namespace

void BuildKernelLibrary(const KernelLibraryRequest& request) {
  const op::Registry& registry = op::LoadHostLibrary(request.host_library);
  const Words names = op::OperatorNames(registry);
  const std::vector<Rule> rules = ReadRules(request, names);
  std::deque<op::Operator> operators;
  std::deque<op::KernelBuilder> builders;
  std::vector<Job> combinations;
  for (const std::string& name : names) {
    const op::Operator& op = operators.emplace_back(op::FindOperator(registry, name, request.soc));
    if (request.needs_config &&
        std::ranges::count(op.socs, "", op::FamilyOf) == std::ssize(op.socs)) {
      fmt::print("{} is left out: it has no AddConfig for {}\n", name, request.soc);
      continue;
    }
    builders.push_back(MakeBuilder(request, op, rules));
    for (size_t i = 0; i < op.combinations.size(); ++i) {
      combinations.push_back({&op, &builders.back(), {.combination = i}});
    }
  }
  std::vector<Job> jobs = Scan(combinations);
  fmt::print("Compiling {} variant(s) of {} kernel(s)\n", jobs.size(), builders.size());
  std::fflush(stdout);
  InParallel(jobs.size(),
             [&](size_t i) { jobs[i].object = jobs[i].builder->Compile(jobs[i].variant); });
  Join(request, jobs);
}

}  // namespace ksan::opgen
