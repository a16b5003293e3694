"""Runs an operator folder through `ksan op`."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from . import _checker
from ._errors import CheckFailed, Error, OperatorError
from ._tools import installed, lasting_folder, words

# Text describes a tensor as on the command line, such as "float16[8,64]:iota".
Tensor = Union[NDArray[Any], str]
Tensors = Mapping[str, Union[Tensor, Sequence[Tensor], None]]


def _tensor_flags(flag: str, tensors: Tensors, dtypes: Mapping[str, str],
                  folder: Path) -> Iterator[str]:
    for position, (name, value) in enumerate(tensors.items()):
        if value is None:
            if flag == "output":
                yield f"--output={name}=none"
            continue
        for index, member in enumerate(value if isinstance(value, (list, tuple)) else [value]):
            if isinstance(member, (np.ndarray, np.generic)):
                file = folder / f"{flag}-{position}-{index}.npy"
                np.save(file, member, allow_pickle=False)
                member = f"{dtypes[name]}:{file}" if name in dtypes else str(file)
            elif not isinstance(member, str):
                raise TypeError(f"{name} takes arrays or text, not {type(member).__name__}")
            yield f"--{flag}={name}={member}"


def _attribute_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, (list, tuple)):
        return f"[{','.join(_attribute_text(member) for member in value)}]"
    if isinstance(value, (np.ndarray, np.generic)):
        return _attribute_text(value.tolist())
    return repr(value) if isinstance(value, float) else json.dumps(value)


def _read_results(folder: Path) -> dict[str, Any]:
    results: dict[str, Any] = {}
    # NAME.npy, or NAME.INDEX.npy for the members of a list.
    for file in sorted(folder.glob("*.npy"), key=lambda file: (len(file.name), file.name)):
        name, is_member, _ = file.stem.partition(".")
        if is_member:
            results.setdefault(name, []).append(np.load(file))
        else:
            results[name] = np.load(file)
    return results


class Operator:
    """A folder with op_host/ and op_kernel/. `flags` go to `ksan op`.

    A call compiles what it needs, and later calls reuse that.
    """

    def __init__(self, folder: str | os.PathLike[str], flags: Sequence[str] = (),
                 build_dir: str | os.PathLike[str] | None = None) -> None:
        # Its findings come to this process, whose flags judge them.
        self._command = [
            installed("bin/ksan"), "op", os.path.abspath(folder),
            "--log-file=/dev/null", "--error-exitcode=0",
            f"--build-dir={os.path.abspath(build_dir or lasting_folder())}", *words(flags)]

    def __call__(self, inputs: Tensors, attributes: Mapping[str, Any] | None = None,
                 outputs: Tensors | None = None,
                 dtypes: Mapping[str, str] | None = None) -> dict[str, Any]:
        """Returns the outputs and the changed inputs by name. Raises CheckFailed on a finding."""
        __tracebackhide__ = True  # noqa: F841
        with tempfile.TemporaryDirectory(prefix="ksan-") as name:
            folder = Path(name)
            command = [
                *self._command, f"--save={folder / 'results'}",
                *_tensor_flags("input", inputs, dtypes or {}, folder),
                *_tensor_flags("output", outputs or {}, dtypes or {}, folder),
                *(f"--attr={key}={_attribute_text(value)}"
                  for key, value in (attributes or {}).items())]
            with _checker.launching, _checker.current().watch() as report:
                run = subprocess.run(command, check=False, stdin=subprocess.DEVNULL,
                                     stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                     encoding="utf-8", errors="replace")
            if report.failed:
                raise CheckFailed(report, run.stdout)
            if run.returncode != 0:
                raise OperatorError(f"`ksan op` ended with status {run.returncode}\n{run.stdout}")
            if report.launches == 0:
                raise Error(f"no launch of the operator was checked\n{run.stdout}")
            print(run.stdout, end="")
            return _read_results(folder / "results")
