// The error macros that operators' tiling headers bring into unit tests.
// RUN: g++ -std=c++11 -Wall -Werror -I%build/include %s -o %t && %t 2>&1 | FileCheck %s
#include "base/err_msg.h"

int main() {
  // CHECK: EZ9999: rank 9 is too high
  REPORT_INNER_ERR_MSG("EZ9999", "rank %d is too high", 9);
  // CHECK: EZ0002: attr_name=axis op_name=Roll
  REPORT_PREDEFINED_ERR_MSG("EZ0002", {"attr_name", "op_name"}, {"axis", "Roll"});
}
