"""The package's exceptions."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._report import Report


class Error(Exception):
    """ksan could not do what was asked."""


class CompileError(Error):
    """The compiler refused a source. The message holds its diagnostics."""


class OperatorError(Error):
    """An operator does not build, or its host code rejects the call or crashes."""


class LaunchError(Error):
    """A kernel did not run to its end, and no finding says why."""


class CheckFailed(AssertionError):
    """A kernel has a finding, or was not fully checked."""

    def __init__(self, report: Report, introduction: str = "") -> None:
        super().__init__(report, introduction)
        self.report = report
        self._text = introduction + report.text

    def __str__(self) -> str:
        return self._text
