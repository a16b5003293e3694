// Has code on the line of the kernel's breakpoint, and runs first.
#include <cstdint>

uint32_t LastTile(bool is_faulty) {
#line BREAK_LINE
  return is_faulty ? 4096 : 0;
}
