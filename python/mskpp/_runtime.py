"""The runtime's cost table and writer; see runtime/abi/costs.h."""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Sequence
from ctypes import c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path

from ._errors import Error
from ._schedule import Kind, Task

MEASURED_ARCH = 2201
# In the order of KsanSpace and of KsanType.
SPACES = ("GM", "UB", "L1", "L0A", "L0B", "L0C", "BT", "FB")
TYPES = ("INT4", "INT8", "UINT8", "INT16", "UINT16", "INT32", "UINT32", "INT64", "UINT64", "FP16",
         "BF16", "FP32")


class _Slice(ctypes.Structure):
    _fields_ = [
        ("core", c_char_p), ("pipe", c_char_p), ("name", c_char_p), ("detail", c_char_p),
        ("source", c_char_p), ("start", c_uint64), ("cycles", c_uint64), ("amount", c_uint64),
        ("kind", c_int),
    ]


_Sink = ctypes.CFUNCTYPE(None, c_char_p, c_void_p, c_size_t)


@functools.lru_cache(maxsize=None)
def _library() -> ctypes.CDLL:
    path = Path(__file__).resolve().parents[2] / "libksan_runtime.so"
    try:
        library = ctypes.CDLL(str(path))
    except OSError as error:
        raise Error(f"mskpp must be imported from lib/python of ksan's build: {error}") from None
    for name in ("move", "vector", "mmad"):
        getattr(library, f"ksan_mskpp_{name}_cycles").restype = c_uint64
    return library


def _encode(text: str) -> bytes:
    return text.encode(errors="replace").replace(b"\0", b"?")


def arch_of(chip: str) -> int:
    return int(_library().ksan_arch_of_chip(_encode(chip)))


def move_cycles(source: str, destination: str, size: int, repeats: int, converts: bool,
                hit_ratio: float) -> int:
    return int(_library().ksan_mskpp_move_cycles(
        SPACES.index(source), SPACES.index(destination), c_uint64(size), c_uint32(repeats),
        converts, c_double(hit_ratio)))


def vector_cycles(intrinsic: str, source: str, result: str, size: int) -> int:
    if source not in TYPES or result not in TYPES:
        return 0
    return int(_library().ksan_mskpp_vector_cycles(
        _encode(intrinsic), TYPES.index(source), TYPES.index(result), c_uint64(size)))


def mmad_cycles(products: int, element_size: int) -> int:
    return int(_library().ksan_mskpp_mmad_cycles(c_uint64(products), element_size))


def format_files(tasks: Sequence[Task], trace: bool, statistics: bool) -> dict[str, bytes]:
    sets = {task.events[0]: index for index, task in enumerate(tasks) if task.kind == Kind.SET}
    slices = (_Slice * len(tasks))(*(
        _Slice(*map(_encode, (task.core, task.pipe, task.name, task.detail, task.source)),
               task.start, task.end - task.start,
               sets[task.needs[0].events[0]] if task.kind == Kind.WAIT else task.amount, task.kind)
        for task in tasks))
    files: dict[str, bytes] = {}
    sink = _Sink(lambda name, text, size: files.update(
        {name.decode(): ctypes.string_at(text, size)}))
    if trace:
        _library().ksan_format_trace(MEASURED_ARCH, slices, c_size_t(len(tasks)), sink)
    if statistics:
        _library().ksan_format_statistics(MEASURED_ARCH, slices, c_size_t(len(tasks)), sink)
    return files
