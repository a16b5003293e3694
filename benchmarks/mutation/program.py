"""One program with all its mutants built in, and the two independent verdicts on each."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from sites import Mutant, Mutator

HERE = Path(__file__).resolve().parent
WRAPPED = ("aclrtMalloc", "aclrtFree", "aclrtMemcpy", "aclrtSynchronizeStream")
SEEDS = range(1, 21)
FILLS = (0, 0x3C)
SECONDS = 20
COUNTS = "--check-counts=yes"
HEADING = re.compile(r"^====== (?:ERROR|WARNING): (.*)", re.M)

HANG, GUARD, UNSTEADY, STEADY = "hang", "guard byte", "unsteady values", "steadily wrong values"


class Unfit(Exception):
    """Why a program cannot be mutated."""


@dataclass(frozen=True)
class Verdict:
    mutant: Mutant
    harm: str | None
    finding: str | None
    has_count_warning: bool  # Of a survivor whose correct program has none.


class Program:
    def __init__(self, source: Path, flags: list[str], bin_dir: Path, scratch: Path) -> None:
        self._ksan = str(bin_dir / "ksan")
        self._path = scratch / source.stem
        mutator = Mutator(source.read_text(errors="surrogateescape"))
        self.mutants = mutator.mutants
        mutated = scratch / source.name
        mutated.write_text(mutator.text(), errors="surrogateescape")
        built = subprocess.run(
            [bin_dir / "ksan-cc", "-sanitizer", "-Wno-c++11-narrowing", f"-I{source.parent}",
             "-include", HERE / "mutant.h", mutated, HERE / "probe.cpp", *flags,
             *(f"-Wl,--wrap={name}" for name in WRAPPED), "-o", self._path],
            capture_output=True, text=True, errors="replace")
        if built.returncode != 0:
            raise Unfit("its mutants do not compile: " + built.stderr[:400])
        self._right = self._observe(0, None, FILLS[0])
        if not self._right or self._harm(0) is not None:
            raise Unfit("it copies no steady results to the host")
        if finding := self._finding(0):
            raise Unfit("it draws a finding as it is: " + finding)
        self._has_count_warning = self._finding(0, COUNTS) is not None

    def judge(self, mutant: Mutant) -> Verdict:
        harm = self._harm(mutant.number)
        finding = self._finding(mutant.number) if harm else None
        may_warn = harm is not None and finding is None and not self._has_count_warning
        return Verdict(mutant, harm, finding,
                       may_warn and self._finding(mutant.number, COUNTS) is not None)

    def _run(self, checker: list[str], settings: dict[str, object]) -> str | None:
        environment = os.environ | {name: str(value) for name, value in settings.items()}
        try:
            return subprocess.run([*checker, self._path], env=environment, timeout=SECONDS,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                                  errors="replace").stdout
        except subprocess.TimeoutExpired:
            return None

    def _observe(self, number: int, seed: int | None, fill: int) -> tuple[str, ...]:
        """Runs it without ksan, so that no checker has a say."""
        output = self._run([], {"MUTATION_CHOICE": number, "MUTATION_FILL": fill,
                                "KSAN_SCHEDULE": seed or "", "KSAN_JOBS": 1})
        if output is None:
            return ("stopped",)
        return tuple(re.findall(r"^mutation: (.*)", output, re.M))

    def _harm(self, number: int) -> str | None:
        results = set()
        for seed, fill in [*((None, fill) for fill in FILLS), *((seed, 0) for seed in SEEDS)]:
            seen = self._observe(number, seed, fill)
            results.add(seen)
            if "stopped" in seen:
                return HANG
            if "guard" in seen:
                return GUARD
            if len(results) > 1:
                return UNSTEADY
        return None if results == {self._right} else STEADY

    def _finding(self, number: int, *flags: str) -> str | None:
        output = self._run([self._ksan, "--tool=all", "--jobs=1", *flags, "--"],
                           {"MUTATION_CHOICE": number})
        heading = HEADING.search(output or "")
        return heading[1] if heading else None
