"""Compiles, loads and launches kernels."""

from __future__ import annotations

import ctypes
import operator
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import _checker, _runtime
from ._arguments import DeviceArguments, Parameter
from ._errors import CheckFailed, CompileError, Error, LaunchError
from ._report import Report
from ._tools import installed, lasting_folder, words

_MOST_BLOCKS = 65535


class _Launcher(ctypes.Structure):
    _fields_ = [
        ("parameters", ctypes.c_char_p),
        ("launch", ctypes.CFUNCTYPE(None, ctypes.c_uint32, ctypes.c_void_p, ctypes.c_void_p)),
    ]


class Kernel:
    """A __global__ function of a Library."""

    def __init__(self, name: str, launcher: _Launcher) -> None:
        self.name = name
        self._launcher = launcher
        self._parameters = [Parameter(*word.split("="))
                            for word in launcher.parameters.decode().split()]

    def __repr__(self) -> str:
        return f"{self.name}({', '.join(parameter.name for parameter in self._parameters)})"

    def _show(self, values: Sequence[bytes]) -> str:
        """Tells which argument an address in a report belongs to."""
        return ", ".join(
            parameter.name + (f"={int.from_bytes(value, sys.byteorder):#x}"
                              if parameter.is_pointer else "")
            for parameter, value in zip(self._parameters, values))

    def __call__(self, *arguments: Any, blocks: int) -> Report:
        """Runs the kernel and updates the arrays. Raises CheckFailed if it has a finding."""
        __tracebackhide__ = True  # noqa: F841
        if len(arguments) != len(self._parameters):
            raise TypeError(f"{self!r} takes {len(self._parameters)} arguments, "
                            f"not {len(arguments)}")
        if not 1 <= operator.index(blocks) <= _MOST_BLOCKS:
            raise ValueError(f"blocks takes 1 to {_MOST_BLOCKS}, not {blocks}")
        with _checker.launching, _checker.current().watch() as report, DeviceArguments() as device:
            values = [device.pack(*pair) for pair in zip(self._parameters, arguments)]
            self._launcher.launch(blocks, None, (ctypes.c_char_p * len(values))(*values))
            failure = _runtime.synchronize()
            if failure is None:
                device.download()
        if report.failed:
            raise CheckFailed(report, f"{self.name}({self._show(values)}) with {blocks} block(s)\n")
        if failure is not None:
            raise LaunchError(f"the kernel {self.name} {failure}")
        if report.launches == 0:
            raise Error(f"the launch of {self.name} was not checked")
        return report


class Library:
    """A shared library of kernels, which are its attributes and its items."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        _checker.start()
        self.path = Path(path).absolute()
        self._library = ctypes.CDLL(str(self.path))

    def __getitem__(self, name: str) -> Kernel:
        try:
            return Kernel(name, _Launcher.in_dll(self._library, f"ksan_launcher_{name}"))
        except ValueError:
            raise KeyError(f"no kernel {name} can be launched by name; one that is a template, "
                           "overloaded, static or inline needs a plain kernel around it") from None

    def __getattr__(self, name: str) -> Kernel:
        if name == "_library":
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None


def load(path: str | os.PathLike[str]) -> Library:
    """Opens a library from ascendc_library, or from `ksan-cc -shared --launch-headers=DIR`."""
    return Library(path)


def compile(*sources: str | os.PathLike[str], flags: Sequence[str] = ()) -> Library:
    """Builds Ascend C sources with all checks. `flags` go to ksan-cc."""
    # Reports read the library's line tables for as long as its kernels run.
    folder = lasting_folder()
    library = os.path.join(folder, "libkernels.so")
    build = subprocess.run(
        [installed("bin/ksan-cc"), "-sanitizer", "-shared", f"--launch-headers={folder}",
         "-Wl,--no-undefined", "-Wl,-Bsymbolic", "-o", library, "-x", "asc",
         *(os.path.abspath(source) for source in sources), "-x", "none", *words(flags)],
        check=False, stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
    if build.returncode != 0:
        raise CompileError(build.stderr)
    return Library(library)
