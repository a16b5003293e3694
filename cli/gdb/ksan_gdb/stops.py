"""Stops at each finding, and names the block at each stop."""

from typing import Any

import gdb

from . import frames, machine


def _show_users_frame() -> None:
    frame: gdb.Frame | None = gdb.newest_frame()
    while frame is not None and not frames.is_users(frame):
        frame = frame.older()
    if frame is not None:
        frame.select()
        gdb.execute("frame")


class Stops:
    def __init__(self) -> None:
        self._finding: gdb.Breakpoint | None = None

    def on_load(self, event: Any) -> None:
        # Not sooner, or gdb would complain of the unknown function.
        if self._finding is None and "libksan_runtime" in (event.new_objfile.filename or ""):
            self._finding = gdb.Breakpoint("ksan_debug_finding", internal=True)
            self._finding.silent = True

    def on_stop(self, event: Any) -> None:
        if self._finding in getattr(event, "breakpoints", ()):
            print("Stopped at the finding above.")
            _show_users_frame()
        if block := machine.current_block():
            print(f"[{block}]")


def install() -> None:
    stops = Stops()
    gdb.events.new_objfile.connect(stops.on_load)
    gdb.events.stop.connect(stops.on_stop)
