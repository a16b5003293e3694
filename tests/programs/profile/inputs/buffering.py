"""Takes the profiles of buffering.asc with one buffer and with two."""

import re
import sys

from launch import Launch, expect

single, double = map(Launch, sys.argv[1:])
ELEMENTS = 16 * 8192


def copies_under_arithmetic(launch):
    products = launch.slices("VMLA")
    return sum(any(each.start < copy.end and copy.start < each.end for each in products)
               for copy in launch.slices("MOV-GM_TO_UB"))


def figure(launch, pattern):
    return float(re.search(pattern, launch.summary)[1])


# The work is the same, and only its order differs.
expect(single.instructions, double.instructions)
expect(single.counts(), {"MOV-GM_TO_UB": 4 * ELEMENTS, "MOV-UB_TO_GM": 4 * ELEMENTS,
                         "VECTOR_DUP": ELEMENTS, "VMLA": ELEMENTS})
assert double.time < 0.75 * single.time, (single.time, double.time)

# With one buffer no tile can come in while the last is in use. With two, all but the first do.
expect(copies_under_arithmetic(single), 0)
assert copies_under_arithmetic(double) >= 14
in_turn = [float(single.pipes[pipe]["Duration(us)"]) for pipe in ("PIPE-MTE2", "PIPE-V")]
assert single.time > sum(in_turn)

overlap = r"Overlap: an estimated (\S+) pipes"
assert figure(double, overlap) > 1.3 * figure(single, overlap)
starved = r"It stalls for an estimated (\d+)%"
assert figure(single, starved) > 2 * figure(double, starved)
assert float(double.blocks[0]["aiv_vec_ratio"]) > 1.3 * float(single.blocks[0]["aiv_vec_ratio"])

# Each tile is handed on by an arrow, and its copy names its line.
for launch in single, double:
    expect(sum((start[1], end[1]) == ("PIPE-MTE2", "PIPE-V")
               for (start, _), (end, _) in launch.arrows), 16)
    assert "buffering.asc:33:" in launch.slices("MOV-GM_TO_UB")[0].args["code"]
