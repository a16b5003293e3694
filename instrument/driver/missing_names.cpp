#include "instrument/driver/missing_names.h"

#include <regex>
#include <sstream>

namespace ksan::driver {
namespace {

struct Rule {
  const char* diagnostic;
  const char* explanation;
};

constexpr Rule kRules[] = {
    {"'aclrtlaunch_(\\w+)\\.h' file not found",
     "this header comes from the ascendc_library that defines the kernel $1; link with it"},
    {"'((?:(?:acl|aclnn|aclnnop|adv_api|basic_api|c_api|catlass|exe_graph|graph|hccl|lib|platform|"
     "pto|register|runtime|simt_api|tiling|utils/(?:debug|std|base|tiling))/|"
     "kernel_(?:operator|tiling|tensor|tpipe|utils|common|log|struct|type)|"
     "securec)"
     "[^']*)' file not found",
     "ksan does not model the vendor's header $1"},
    {"(?:no \\w+ named|unknown \\w+ name) '(\\w+)' in (?:namespace )?'(AscendC[\\w:]*)",
     "ksan does not model $2::$1"},
    {"(?:undeclared identifier|unknown type name) '((?:acl|ACL_|asc_|ASCENDC_)\\w+)'",
     "ksan does not model $1"},
    {"(?:undeclared identifier|unknown type name|no template named) '(\\w+)'",
     "if $1 is the vendor's and its header is included, ksan does not model it"},
    {"automatic variable qualified with an address space",
     "ksan does not model a variable in on-chip memory that has an initialiser or is extern"},
};

}  // namespace

std::string ExplainMissingNames(const std::string& diagnostics) {
  // The regular expressions recurse, and template errors run to any length.
  constexpr size_t kLongestMessage = 500;
  std::string explanations;
  std::istringstream lines(diagnostics);
  for (std::string line; std::getline(lines, line);) {
    const size_t error = line.find("error: ");
    if (error == std::string::npos) {
      continue;
    }
    const std::string message = line.substr(error, kLongestMessage);
    for (const Rule& rule : kRules) {
      if (std::smatch match; std::regex_search(message, match, std::regex(rule.diagnostic))) {
        const std::string text = "ksan-cc: note: " + match.format(rule.explanation) + "\n";
        if (explanations.find(text) == std::string::npos) {
          explanations += text;
        }
        break;
      }
    }
  }
  return explanations;
}

}  // namespace ksan::driver
