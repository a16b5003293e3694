"""Compares the results of random programs under several schedules, one file for each."""

import sys
from pathlib import Path

programs = [set(lines) for lines in zip(*(Path(p).read_text().splitlines() for p in sys.argv[1:]))]
free = [len(results) for results in programs if min(results).startswith("free")]
racy = [len(results) for results in programs if min(results).startswith("racy")]
varying_free = sum(count > 1 for count in free)
varying_racy = sum(count > 1 for count in racy)
print(f"values vary in {varying_free} of {len(free)} race-free programs, "
      f"and in {varying_racy} of {len(racy)} racy ones")
sys.exit(0 if free and varying_free == 0 and 3 * varying_racy > len(racy) else 1)
