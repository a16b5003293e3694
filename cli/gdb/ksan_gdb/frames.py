"""Keeps ksan's headers and runtime out of backtraces and out of `step`."""

from pathlib import Path
from typing import Any, Iterable

import gdb

from . import machine

# ksan-cc records the bundled headers under this name, wherever they are installed.
SDK = "/ksan-sdk"
# The code that it generates around a kernel is attributed to this file.
GENERATED = SDK + "/ksan/language.h"
DEEPEST_HEADER = 4


def is_users(frame: gdb.Frame) -> bool:
    symtab = frame.find_sal().symtab
    library = Path(gdb.solib_name(int(frame.pc())) or "").resolve().name
    return (symtab is not None and not symtab.filename.startswith(SDK + "/")
            and not library.startswith(("libksan", "libascendcl.", "libc.so", "libboost_context")))


class KernelFrames:
    """A core's stack ends in the scheduler, and then in words that are no frames."""

    name = "ksan"
    priority = 100
    enabled = True

    def filter(self, frames: Iterable[Any]) -> Iterable[Any]:
        if machine.current_block() is None:
            return frames
        every = list(frames)
        return iter([frame for frame in every if is_users(frame.inferior_frame())] or every)


def install(headers: Path) -> None:
    gdb.frame_filters[KernelFrames.name] = KernelFrames()  # type: ignore[attr-defined]
    quoted = str(headers).replace("\\", "\\\\").replace('"', '\\"')
    gdb.execute(f'set substitute-path {SDK} "{quoted}"')
    for depth in range(1, DEEPEST_HEADER + 1):
        gdb.execute(f"skip -gfile {SDK}{'/*' * depth}", to_string=True)
