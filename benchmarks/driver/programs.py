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
        checker = [] if side.tool is None else [self.ksan, f"--tool={side.tool}", "--"]
        return Command([*checker, *words], {} if side.on_all_cores else {"KSAN_JOBS": "1"})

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
