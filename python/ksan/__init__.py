"""Run Ascend C kernels on NumPy arrays, checked by ksan. docs/python.md is the manual."""

from ._arguments import Out, Scratch
from ._blocks import checked, expect
from ._checker import start
from ._errors import CheckFailed, CompileError, Error, LaunchError
from ._kernels import Kernel, Library, compile, load
from ._report import Finding, Report

__all__ = [
    "CheckFailed",
    "CompileError",
    "Error",
    "Finding",
    "Kernel",
    "LaunchError",
    "Library",
    "Out",
    "Report",
    "Scratch",
    "checked",
    "compile",
    "expect",
    "load",
    "start",
]
