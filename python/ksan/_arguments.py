"""Turns Python values into a kernel's arguments, and brings its results back."""

from __future__ import annotations

import numbers
import operator
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _runtime


@dataclass(frozen=True)
class Out:
    """An array that the kernel must fill. Its device memory starts uninitialised."""

    array: NDArray[Any]


@dataclass(frozen=True)
class Scratch:
    """Uninitialised device memory that is not copied back, such as a workspace."""

    size: int


@dataclass(frozen=True)
class Parameter:
    """The type is written as KsanLauncher describes it in ksan/launcher.h."""

    name: str
    type: str

    @property
    def is_pointer(self) -> bool:
        return self.type.startswith("*")


def _bytes_of(parameter: Parameter, value: Any) -> bytes:
    try:
        return memoryview(value).tobytes()
    except TypeError:
        raise TypeError(f"{parameter.name} takes bytes, a NumPy value or a ctypes structure, "
                        f"not {type(value).__name__}") from None


def _pack_value(parameter: Parameter, value: Any) -> bytes:
    kind, size = parameter.type[0], int(parameter.type[1:])
    if kind in "VB":
        data = _bytes_of(parameter, value)
        if len(data) != size:
            raise ValueError(f"{parameter.name} takes {size} bytes, not {len(data)}")
        return data
    if kind == "f" and isinstance(value, numbers.Real):
        return np.array(value, parameter.type).tobytes()
    if kind == "f" or not isinstance(value, (numbers.Integral, np.bool_)):
        wanted = "a number" if kind == "f" else "an integer"
        raise TypeError(f"{parameter.name} takes {wanted}, not {type(value).__name__}")
    bits = 1 if kind == "b" else 8 * size
    lowest = -(1 << bits - 1) if kind == "i" else 0
    if not lowest <= int(value) < lowest + (1 << bits):
        raise OverflowError(f"{parameter.name} takes {lowest} to {lowest + (1 << bits) - 1}, "
                            f"not {value}")
    return int(value).to_bytes(size, sys.byteorder, signed=kind == "i")


def _check_elements(parameter: Parameter, dtype: np.dtype[Any]) -> None:
    if dtype.hasobject or not dtype.isnative:
        raise TypeError(f"{parameter.name}: the device cannot read elements of type {dtype}")
    element = parameter.type[1:]
    if element == "B2":
        # NumPy has no bfloat16 of its own.
        if dtype.itemsize != 2 or dtype == np.float16:
            raise TypeError(f"{parameter.name} points to bfloat16, not {dtype}")
    elif element and dtype != np.dtype(element):
        raise TypeError(f"{parameter.name} points to {np.dtype(element)}, not {dtype}")


@dataclass
class _Buffer:
    name: str
    array: NDArray[Any]
    address: int
    is_uploaded: bool = False


class DeviceArguments(ExitStack):
    """The device memory of one launch, which is freed on exit."""

    def __init__(self) -> None:
        super().__init__()
        self._buffers: list[_Buffer] = []

    def pack(self, parameter: Parameter, value: Any) -> bytes:
        if not parameter.is_pointer:
            return _pack_value(parameter, value)
        return self._address_of(parameter, value).to_bytes(8, sys.byteorder)

    def download(self) -> None:
        for buffer in self._buffers:
            if buffer.array.flags.writeable:
                result = np.empty(buffer.array.shape, buffer.array.dtype)
                _runtime.download(buffer.address, result)
                buffer.array[...] = result

    def _allocate(self, size: int) -> int:
        address = _runtime.allocate(size)
        self.callback(_runtime.free, address)
        return address

    def _address_of(self, parameter: Parameter, value: Any) -> int:
        if value is None:
            return 0
        if isinstance(value, Scratch):
            if operator.index(value.size) < 0:
                raise ValueError(f"{parameter.name}: a size cannot be negative")
            return self._allocate(operator.index(value.size))
        array = value.array if isinstance(value, Out) else value
        if isinstance(value, Out) and not (isinstance(array, np.ndarray) and array.flags.writeable):
            raise TypeError(f"{parameter.name}: Out takes a writable NumPy array")
        if isinstance(array, np.ndarray):
            _check_elements(parameter, array.dtype)
        else:
            array = np.frombuffer(_bytes_of(parameter, value), np.uint8)
        buffer = self._buffer_for(parameter.name, array)
        if not isinstance(value, Out) and not buffer.is_uploaded:
            _runtime.upload(buffer.address, np.ascontiguousarray(array))
            buffer.is_uploaded = True
        return buffer.address

    def _buffer_for(self, name: str, array: NDArray[Any]) -> _Buffer:
        for known in self._buffers:
            if known.array.__array_interface__ == array.__array_interface__:
                return known
            if np.shares_memory(known.array, array):
                raise ValueError(f"{known.name} and {name} overlap, which their copies on the "
                                 "device would not; pass the same array, or a copy")
        self._buffers.append(_Buffer(name, array, self._allocate(array.nbytes)))
        return self._buffers[-1]
