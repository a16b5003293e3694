"""The runtime's C interface."""

from __future__ import annotations

import ctypes
import functools
import os
from typing import Any

from numpy.typing import NDArray

from ._tools import installed

_LIBRARY = "libksan_runtime.so"
_BLOCK = 32
_ON_HOST = ctypes.c_void_p(-1)
_STATUS_TEXT = {
    4: "crashed", 5: "trapped or failed an assertion", 6: "deadlocked",
    7: "used something that ksan does not model",
}


class _Copy(ctypes.Structure):
    _fields_ = [(name, ctypes.c_uint64) for name in
                ("destination", "source", "width", "rows", "destination_pitch", "source_pitch")]


def loaded() -> ctypes.CDLL | None:
    """The runtime, if anything in this process has loaded it."""
    try:
        return ctypes.CDLL(_LIBRARY, mode=os.RTLD_NOLOAD)
    except OSError:
        return None


@functools.lru_cache(maxsize=None)
def _library() -> ctypes.CDLL:
    return loaded() or ctypes.CDLL(installed(f"lib/{_LIBRARY}"))


def allocate(size: int) -> int:
    """Device memory, padded as by aclrtMalloc."""
    address = ctypes.c_uint64()
    padded = -(-size // _BLOCK) * _BLOCK + _BLOCK
    if padded >= 1 << 64 or _library().ksan_allocate(
            ctypes.c_uint64(size), ctypes.c_uint64(padded), ctypes.byref(address)) != 0:
        raise MemoryError(f"the device has no room for {size} bytes")
    return address.value


def free(address: int) -> None:
    _library().ksan_free(ctypes.c_void_p(address))


def _copy(destination: int, source: int, size: int) -> None:
    if size != 0:
        copy = _Copy(destination, source, size, 1, size, size)
        _library().ksan_copy(b"aclrtMemcpy", ctypes.byref(copy), _ON_HOST)


def upload(address: int, contiguous: NDArray[Any]) -> None:
    _copy(address, contiguous.ctypes.data, contiguous.nbytes)


def download(address: int, contiguous: NDArray[Any]) -> None:
    _copy(contiguous.ctypes.data, address, contiguous.nbytes)


def synchronize() -> str | None:
    """Waits for the default stream. Says what went wrong, if a launch was ended."""
    status = _library().ksan_stream_synchronize(None)
    return _STATUS_TEXT.get(status, "was not launched") if status != 0 else None
