"""`with` blocks that judge the kernels that run inside them.

They are classes, since a generator would put contextlib's frames into each failure's traceback.
"""

from __future__ import annotations

from . import _checker
from ._errors import CheckFailed
from ._report import Report


class _Block:
    def __enter__(self) -> Report:
        self._watch = _checker.current().watch()
        self._report = self._watch.__enter__()
        return self._report

    def _finish(self) -> Report:
        self._watch.__exit__(None, None, None)
        return self._report


class checked(_Block):
    """Raises CheckFailed if a kernel in the block has a finding, or is not fully checked."""

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        __tracebackhide__ = True  # noqa: F841
        report = self._finish()
        if kind is None and report.failed:
            raise CheckFailed(report)


class expect(_Block):
    """Demands findings with just these ids from the block. They then fail nothing."""

    def __init__(self, first_id: str, *other_ids: str) -> None:
        self._ids = {first_id, *other_ids}

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        __tracebackhide__ = True  # noqa: F841
        report = self._finish()
        if kind is not None and not issubclass(kind, CheckFailed):
            return False
        if report.has_gaps or any(finding.id not in self._ids for finding in report.failures):
            raise CheckFailed(report, f"expected only {sorted(self._ids)}\n") from None
        _checker.current().release(report)
        missing = self._ids - {finding.id for finding in report.findings}
        if missing:
            raise AssertionError(f"ksan did not find {', '.join(sorted(missing))}") from None
        return True
