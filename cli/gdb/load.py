"""Teaches gdb about ksan's kernels. `ksan debug` loads it; elsewhere, `source` it."""

import sys
from pathlib import Path

import gdb

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE))

from ksan_gdb import breakpoints, commands, frames, stops, values  # noqa: E402

gdb.execute("set environment KSAN_DEBUGGER 1")
# Kernels are often in a library, which is not loaded before `run`.
gdb.execute("set breakpoint pending on")
frames.install(HERE.parents[1] / "include")
for part in (breakpoints, commands, stops, values):
    part.install()
