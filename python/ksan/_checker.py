"""Keeps this process under check, and holds its findings until someone answers for them."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from . import _runtime
from ._errors import Error
from ._report import Report
from ._server import SOCKET_VARIABLE, Server


class Checker:
    def __init__(self, flags: Sequence[str]) -> None:
        if _runtime.loaded() is not None:
            raise Error("a kernel library was loaded before ksan began to check this process; call "
                        "ksan.start() first, or give pytest `-p ksan.pytest_plugin`")
        self._server = Server(flags)
        self._lock = threading.RLock()
        # Reports with findings or gaps. Catching an exception does not take one out.
        self._held: list[dict[str, Any]] = []
        self._watchers: list[Report] = []
        self.launches = 0
        os.environ[SOCKET_VARIABLE] = self._server.socket

    def _poll(self) -> None:
        with self._lock:
            os.environ[SOCKET_VARIABLE] = self._server.socket
            runtime = _runtime.loaded()
            if runtime is not None and not runtime.ksan_is_checked():
                raise Error(f"kernels run unchecked, as {SOCKET_VARIABLE} was removed or changed "
                            "before the runtime's first use")
            for document in self._server.take():
                news = Report([document])
                self.launches += news.launches
                if news.findings or news.has_gaps:
                    self._held.append(document)
                if document["kernels"] or document["findings"] or news.has_gaps:
                    for watcher in self._watchers:
                        watcher.documents.append(document)

    def take(self) -> Report:
        """All the findings and gaps that no one has answered for."""
        with self._lock:
            self._poll()
            held, self._held = self._held, []
            return Report(held)

    def release(self, report: Report) -> None:
        with self._lock:
            released = {id(document) for document in report.documents}
            self._held = [document for document in self._held if id(document) not in released]

    @contextmanager
    def watch(self) -> Iterator[Report]:
        """Gives a report, which is complete when the block ends."""
        report = Report()
        with self._lock:
            self._poll()
            self._watchers.append(report)
        try:
            yield report
        finally:
            with self._lock:
                try:
                    self._poll()
                finally:
                    self._watchers.remove(report)


_checker: Checker | None = None
_starting = threading.Lock()
# Held around a launch, so that each gets its own findings.
launching = threading.Lock()


def running() -> Checker | None:
    return _checker


def current(flags: Sequence[str] = ()) -> Checker:
    global _checker
    with _starting:
        if _checker is None:
            _checker = Checker(flags)
        elif flags:
            raise Error("ksan is already checking this process, so its flags cannot change")
        return _checker


def start(*flags: str) -> None:
    """Checks this process and its later children, with flags of the `ksan` command.

    It must come before any kernel library is loaded. The package's other calls imply it.
    """
    current(flags)
