"""The `ksan serve` to which this process and its children report."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import Any

from ._errors import Error
from ._tools import installed

SOCKET_VARIABLE = "KSAN_SOCKET"


def with_defaults(flags: Sequence[str]) -> list[str]:
    """All tools run and warnings count, unless the flags say otherwise."""
    defaults = {"--tool=all": ("-t", "--tool"), "--fail-on=warning": ("--fail-on",)}
    return [default for default, names in defaults.items()
            if not any(flag.startswith(names) for flag in flags)] + list(flags)


class Server:
    """It outlives the interpreter by a moment, to hear the runtime's last words."""

    def __init__(self, flags: Sequence[str]) -> None:
        command = [installed("bin/ksan"), "serve", *with_defaults(flags)]
        its_input, self._requests = os.pipe()
        self._answers, its_output = os.pipe()
        self._owner = os.getpid()
        self._unanswered = 0
        self._received = b""
        try:
            # In a session of its own, where Ctrl-C does not reach it.
            os.posix_spawn(command[0], command, os.environ, setsid=True, file_actions=[
                (os.POSIX_SPAWN_DUP2, its_input, 0), (os.POSIX_SPAWN_DUP2, its_output, 1)])
        finally:
            os.close(its_input)
            os.close(its_output)
        self.socket = os.fsdecode(self._read_line(f"did not start with the flags {list(flags)}"))

    def _read_line(self, failure: str) -> bytes:
        while b"\n" not in self._received:
            more = os.read(self._answers, 1 << 20)
            if not more:
                raise Error(f"`ksan serve` {failure}; its reason is on stderr")
            self._received += more
        line, self._received = self._received.split(b"\n", 1)
        return line

    def take(self) -> list[dict[str, Any]]:
        """The reports of what has come since the last call."""
        if os.getpid() != self._owner:
            raise Error("a forked process cannot ask for findings; use the start method 'spawn'")
        failure = "has ended, so kernels are no longer checked"
        try:
            os.write(self._requests, b"\n")
        except BrokenPipeError:
            raise Error(f"`ksan serve` {failure}") from None
        # An exception such as a time-out may have cut an earlier call short.
        self._unanswered += 1
        documents = []
        while self._unanswered:
            documents.append(json.loads(self._read_line(failure)))
            self._unanswered -= 1
        return documents
