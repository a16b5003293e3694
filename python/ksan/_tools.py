"""Where ksan's commands and libraries are."""

from __future__ import annotations

import shutil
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
