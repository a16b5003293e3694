// What the runtime shows to a debugger. It is plain data, since calling a function of a stopped
// program is not safe everywhere. cli/gdb/ksan_gdb/machine.py reads it.
#pragma once

namespace ksan::runtime {

class Core;

bool IsDebugged();
class GlobalMemory;

// These two do nothing unless a debugger has started the program.
void ShowMemoryToDebugger(const GlobalMemory& memory);
// Call once the core has begun its block.
void ShowBlockToDebugger(Core& core, const char* kernel_symbol);

// Passes the debugger's breakpoint for findings.
void StopInDebugger();

}  // namespace ksan::runtime
