"""The module's exception, and the checks that its calls share."""

from __future__ import annotations

import operator
from collections.abc import Collection
from typing import Any


class Error(ValueError):
    """A model breaks a rule of the language, or uses something that is not modelled."""


def one_of(what: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise Error(f"{what} is {value!r}, and must be one of {', '.join(choices)}")
    return value


def integer(what: str, value: Any, least: int, most: int = 2**31 - 1) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise Error(f"{what} is {value!r}, and must be an integer from {least} to {most}")
    return operator.index(value)


def boolean(what: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise Error(f"{what} is {value!r}, and must be True or False")
    return value
