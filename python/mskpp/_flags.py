"""set_flag and wait_flag."""

from __future__ import annotations

import re

from ._chip import CORE_NAME, Model
from ._errors import Error, integer
from ._schedule import Kind, Need, Task

_PIPES = ("PIPE-MTE1", "PIPE-MTE2", "PIPE-MTE3", "PIPE-FIX", "PIPE-M", "PIPE-V", "PIPE-S")
_PIPE_NAME = re.compile(f"(?:({CORE_NAME})_)?({'|'.join(_PIPES)})")


def set_flag(pipe_src: str, pipe_dst: str, event_id: int) -> None:
    """Sets the flag once all earlier instructions of `pipe_src` have ended."""
    _add(Kind.SET, pipe_src, pipe_dst, event_id)


def wait_flag(pipe_src: str, pipe_dst: str, event_id: int) -> None:
    """Holds the later instructions of `pipe_dst` until the flag is set."""
    _add(Kind.WAIT, pipe_src, pipe_dst, event_id)


def _split(what: str, name: object) -> tuple[str | None, str]:
    match = _PIPE_NAME.fullmatch(name) if isinstance(name, str) else None
    if match is None:
        raise Error(f"{what} is {name!r}, and must be one of {', '.join(_PIPES)}, alone or after "
                    "a core's name as in 'aic0_PIPE-FIX'")
    return match[1], match[2]


def _add(kind: Kind, pipe_src: str, pipe_dst: str, event_id: int) -> None:
    call = f"{kind.name.lower()}_flag"
    model = Model.of(call)
    source_core, source = _split("pipe_src", pipe_src)
    destination_core, destination = _split("pipe_dst", pipe_dst)
    if (source_core is None) != (destination_core is None):
        raise Error("pipe_src and pipe_dst must both name their core, or neither")
    flag = (source_core or model.core, source, destination_core or model.core, destination,
            integer("event_id", event_id, 0, 65535))
    detail = f"{pipe_src} to {pipe_dst}, event {event_id}"
    if earlier := model.flags.get((kind, flag)):
        raise Error(f"{call} from {detail} repeats that at {earlier.source}; give each pair an "
                    "event_id of its own")
    task = Task(kind, call.upper(), source if kind == Kind.SET else destination, detail,
                lambda _: 1)
    if kind == Kind.SET:
        task.events = [flag]
    else:
        task.needs = [Need([flag], f"a set_flag from {detail}")]
    model.flags[kind, flag] = task
    model.add(task)
