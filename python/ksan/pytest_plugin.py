"""Fails the test during which a kernel has a finding, or runs without a full check."""

from __future__ import annotations

import shlex
import warnings
from collections.abc import Generator
from typing import Any

import pytest

from . import _checker, _runtime
from ._errors import CheckFailed, Error
from ._tools import find_prefix

_FLAGS_HELP = "flags for ksan, such as --suppressions=FILE; all tools run unless one is named"
_LAUNCHES_AT_START = pytest.StashKey[int]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("ksan").addoption("--ksan-flags", metavar="FLAGS", help=_FLAGS_HELP)
    parser.addini("ksan_flags", _FLAGS_HELP)


def _start(config: pytest.Config, given: str | None) -> None:
    # Without ksan, only the tests that come to load a kernel fail.
    if _checker.running() is None and find_prefix() is not None:
        try:
            _checker.start(*shlex.split(config.getini("ksan_flags") if given is None else given))
        except (Error, ValueError) as error:
            raise pytest.UsageError(f"ksan: {error}") from None


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """A conftest.py may load kernels. Each worker of pytest-xdist comes here too."""
    _start(early_config, early_config.known_args_namespace.ksan_flags)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "ksan: fail unless the test launches a checked kernel")
    _start(config, config.getoption("ksan_flags"))


def _take_failure(exception: BaseException | None = None) -> str | None:
    """Why what has run since the last call must fail, unless `exception` says it already."""
    checker = _checker.running()
    if checker is None:
        is_unchecked = _runtime.loaded() is not None
        return "ksan: kernels run unchecked, as ksan-cc is not on PATH" if is_unchecked else None
    try:
        report = checker.take()
    except Error as error:
        return f"ksan: {error}"
    if isinstance(exception, CheckFailed) and exception.report.documents == report.documents:
        return None
    if report.findings and not report.failed:
        try:
            warnings.warn(report.text, RuntimeWarning)
        except RuntimeWarning:
            return report.text
    return report.text if report.failed else None


def _fail(report: pytest.TestReport | pytest.CollectReport, why: str) -> None:
    if report.failed or (report.skipped and hasattr(report, "wasxfail")):
        report.sections.append(("ksan", why))
    else:
        vars(report).pop("wasxfail", None)
        report.outcome = "failed"
        report.longrepr = why


def _launches() -> int:
    checker = _checker.running()
    return checker.launches if checker is not None else 0


@pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore[misc]
def pytest_make_collect_report() -> Generator[None, Any, None]:
    report = (yield).get_result()
    if why := _take_failure():
        _fail(report, why)


@pytest.hookimpl(tryfirst=True)  # type: ignore[misc]
def pytest_runtest_setup(item: pytest.Item) -> None:
    item.stash[_LAUNCHES_AT_START] = _launches()


@pytest.hookimpl(hookwrapper=True, tryfirst=True)  # type: ignore[misc]
def pytest_runtest_makereport(item: pytest.Item,
                              call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    report = (yield).get_result()
    why = _take_failure(call.excinfo.value if call.excinfo else None)
    if (why is None and call.when == "call" and report.passed and item.get_closest_marker("ksan")
            and _launches() == item.stash[_LAUNCHES_AT_START]):
        why = "ksan: the test is marked `ksan`, but no kernel was checked"
    if why is not None:
        _fail(report, why)
