"""Where ksan's commands and libraries are, and what running them takes."""

from __future__ import annotations

import atexit
import functools
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ._errors import Error
from ._version import __version__

_HOW_TO_GET = (
    f"This package drives the commands of ksan {__version__}, which pip does not install. Install "
    "ksan's .deb, or run `scripts/install PREFIX` in a clone of ksan and put PREFIX/bin on PATH.")


def find_prefix() -> Path | None:
    """The build or installation that holds this package, or else the one on PATH."""
    own = Path(__file__).resolve().parent.parent.parent.parent / "bin" / "ksan-cc"
    compiler = str(own) if own.is_file() else shutil.which("ksan-cc")
    return Path(compiler).resolve().parent.parent if compiler else None


@functools.lru_cache(maxsize=None)
def _check_version(prefix: Path) -> None:
    """The package calls the runtime's C interface, which may change between minor versions."""
    records = prefix.glob("lib/python/ksan-*.dist-info")
    versions = [record.stem.removeprefix("ksan-") for record in records]
    if not any(version.split(".")[:2] == __version__.split(".")[:2] for version in versions):
        found = f"ksan {max(versions)}" if versions else "ksan-cc without the rest of ksan"
        raise Error(f"{prefix} holds {found}. {_HOW_TO_GET}")


def installed(relative: str) -> str:
    prefix = find_prefix()
    if prefix is None:
        raise Error(f"ksan-cc is not on PATH. {_HOW_TO_GET}")
    _check_version(prefix)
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
