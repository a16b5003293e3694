"""Runs commands and times them."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Command:
    words: list[str]
    environment: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Run:
    seconds: float  # Of the whole process.
    peak_bytes: int  # Of the largest process.
    passes: int
    seconds_in_passes: float

    @property
    def seconds_a_pass(self) -> float:
        return self.seconds / self.passes


def run_once(command: Command) -> Run:
    """Exits if the command fails, as it does on a wrong result or a finding."""
    inherited = {name: value for name, value in os.environ.items() if name != "KSAN_JOBS"}
    with tempfile.TemporaryFile("w+") as log, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        with subprocess.Popen(command.words, stdout=log, stderr=errors,
                              env={**inherited, **command.environment}) as run:
            _, status, usage = os.wait4(run.pid, 0)
            seconds = time.perf_counter() - start
        errors.seek(0)
        said = errors.read()
        if status != 0:
            log.seek(0)
            sys.exit(f"{' '.join(command.words)} failed:\n{log.read()[-4000:]}{said}")
    # A compiler, or an example, does its work once.
    passes = re.search(r"^(\d+) passes in (\S+) s$", said, re.M)
    return Run(seconds, usage.ru_maxrss * 1024, int(passes[1]) if passes else 1,
               float(passes[2]) if passes else seconds)


def by_turns(commands: Sequence[Command], runs: int) -> list[list[Run]]:
    """Returns each command's runs. They take turns, so that a busy spell costs them all alike."""
    rounds = [[run_once(command) for command in commands] for _ in range(runs)]
    return [list(own) for own in zip(*rounds)]
