"""Findings as data, read from the JSON that docs/report.schema.json describes."""

from __future__ import annotations

import json
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._tools import installed

_ENDS_LAUNCH = {"deadlock", "queue-misuse", "kernel-crash", "kernel-trap"}


@dataclass(frozen=True)
class Finding:
    """One fault. `file` and `line` are those of its innermost frame in the user's code."""

    id: str
    level: str
    title: str
    kernel: str
    file: str
    line: int
    count: int


def _read_finding(entry: dict[str, Any]) -> Finding:
    frames = (frame for site in entry["sites"] for frame in site["stack"] if not frame["internal"])
    frame: dict[str, Any] = next(frames, {"file": "", "line": 0})
    return Finding(entry["id"], entry["level"], entry["title"], entry["kernel"], frame["file"],
                   frame["line"], entry["count"])


class Report:
    """What ksan saw over a stretch of the program. Suppressed findings are left out."""

    def __init__(self, documents: Iterable[dict[str, Any]] = ()) -> None:
        self.documents = list(documents)

    @property
    def findings(self) -> list[Finding]:
        return [_read_finding(entry) for document in self.documents
                for entry in document["findings"] if not entry["suppressed_by"]]

    @property
    def launches(self) -> int:
        """How many launches were fully checked."""
        return sum(kernel["checked"] for document in self.documents
                   for kernel in document["kernels"])

    @property
    def has_gaps(self) -> bool:
        """Whether a launch ran without a full check."""
        return any(
            any(kernel["partly_checked"] or kernel["unfinished"] or kernel["skipped"]
                for kernel in document["kernels"])
            or any(run["lost_processes"] or run.get("ended_with_held_work")
                   or run.get("ended_with_live_memory") for run in document["runs"])
            or any(entry["suppressed_by"] and entry["id"] in _ENDS_LAUNCH
                   for entry in document["findings"])
            for document in self.documents)

    @property
    def failures(self) -> list[Finding]:
        """The findings that fail a check: all of them, unless --fail-on=error was given."""
        is_strict = any(document["fail_on"] == "warning" for document in self.documents)
        return [finding for finding in self.findings if is_strict or finding.level != "warning"]

    @property
    def failed(self) -> bool:
        return self.has_gaps or bool(self.failures)

    @property
    def text(self) -> str:
        """The report as `ksan` prints it."""
        if not self.documents:
            return ""
        with tempfile.TemporaryDirectory(prefix="ksan-") as folder:
            files = [Path(folder, f"{number}.json") for number in range(len(self.documents))]
            for file, document in zip(files, self.documents):
                file.write_text(json.dumps(document))
            return subprocess.run([installed("bin/ksan"), "report", *files], check=False,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                  encoding="utf-8", errors="replace").stdout
