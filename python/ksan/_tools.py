"""Where ksan's commands and libraries are, and what running them takes."""

from __future__ import annotations

import atexit
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ._errors import Error


def find_prefix() -> Path | None:
    """The build or installation that holds this package, or else the one on PATH."""
    own = Path(__file__).resolve().parent.parent.parent.parent
    if (own / "bin" / "ksan-cc").is_file():
        return own
    compiler = shutil.which("ksan-cc")
    return Path(compiler).resolve().parent.parent if compiler else None


def installed(relative: str) -> str:
    prefix = find_prefix()
    if prefix is None:
        raise Error("ksan-cc is not on PATH; add the bin folder of ksan's build to it")
    return str(prefix / relative)


def words(flags: Sequence[str]) -> list[str]:
    if isinstance(flags, str):
        raise TypeError("flags takes a list of words, not one string")
    return list(flags)


def lasting_folder() -> str:
    """A temporary folder that is removed when this process ends, and not when a fork of it does."""
    folder = tempfile.mkdtemp(prefix="ksan-")
    owner = os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)

    return folder
