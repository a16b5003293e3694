"""Builds the program of each side, and gives the command that runs it."""

import subprocess
from pathlib import Path

from timing import Command
from workloads import Side

BENCHMARKS = Path(__file__).resolve().parents[1]


class Programs:
    def __init__(self, bin_dir: Path, folder: Path) -> None:
        self.ksan = str(bin_dir / "ksan")
        self.ksan_cc = str(bin_dir / "ksan-cc")
        self.folder = folder
        self._built: set[Path] = set()

    def command(self, folder: str, side: Side, seconds: float, sizes: tuple[int, ...]) -> Command:
        words = [str(self._program(folder, side)), str(seconds), *map(str, sizes)]
        if side.tool is not None:
            jobs = [] if side.on_all_cores else ["--jobs=1"]
            return Command([self.ksan, f"--tool={side.tool}", *jobs, "--", *words])
        # A kernel that runs without ksan takes as many jobs as it has cores.
        return Command(words, on_one_core=side.name == "none-1")

    def _program(self, folder: str, side: Side) -> Path:
        is_kernel = side.source.endswith(".asc")
        program = self.folder / f"{folder}-{'kernel' if is_kernel else side.name}"
        if program not in self._built:
            compiler = [self.ksan_cc, "-sanitizer"] if is_kernel else ["clang++-19"]
            native = ["-Xhost-start", "-march=native", "-Xhost-end"]
            subprocess.run([*compiler, "-O2", *(native if is_kernel else ["-march=native"]),
                            BENCHMARKS / folder / side.source, *side.flags, "-o", program],
                           check=True)
            self._built.add(program)
        return program
