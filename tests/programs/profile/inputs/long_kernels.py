"""Takes the profile of counts.asc with its long kernels."""

import sys

from launch import Launch, expect

loop = Launch(sys.argv[1] + "/long_loop/0")
expect(loop.counts(), {"VADDS": 8 * (300_000 + 19 * 10)})
assert "the trace is cut" in loop.note
assert (loop.folder / "trace.json").stat().st_size < 2_000_000
# The long block takes no room from the others, and its time goes on past the cut.
expect(len(loop.slices("VADDS", "core9.veccore1")), 10)
[cut] = loop.lanes["core0.veccore0", "cut"]
traced = len(loop.slices("VADDS", "core0.veccore0"))
assert abs(cut.end / cut.start * traced / 300_000 - 1) < 0.01

scalar = Launch(sys.argv[1] + "/scalar_loop/0")
expect(scalar.counts(), {"STORE-UB": 4 * 200_000})
expect(len(scalar.slices("STORE-UB")), 1)
