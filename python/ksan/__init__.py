"""Run Ascend C kernels on NumPy arrays, checked by ksan. docs/python.md is the manual."""

from ._arguments import Out, Scratch
from ._blocks import checked, expect
from ._checker import start
from ._errors import CheckFailed, CompileError, Error, LaunchError, OperatorError
from ._kernels import Kernel, Library, compile, load
from ._operator import Operator
from ._report import Finding, Report
from ._version import __version__

__all__ = [
    "CheckFailed",
    "CompileError",
    "Error",
    "Finding",
    "Kernel",
    "LaunchError",
    "Library",
    "Operator",
    "OperatorError",
    "Out",
    "Report",
    "Scratch",
    "__version__",
    "checked",
    "compile",
    "expect",
    "load",
    "start",
]
