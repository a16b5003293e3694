"""Tensor, and the moves between memories."""

from __future__ import annotations

import functools
import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from . import _runtime
from ._chip import Model
from ._errors import Error, boolean, integer, one_of
from ._schedule import Kind, Need, Task

# msKPP counts a whole byte for an INT4.
BITS = {"BOOL": 8, "UINT1": 1, "UINT2": 2, "INT4": 8, "INT8": 8, "UINT8": 8, "INT16": 16,
        "UINT16": 16, "FP16": 16, "BF16": 16, "INT32": 32, "UINT32": 32, "FP32": 32, "INT64": 64,
        "UINT64": 64}
_FORMATS = ("ND", "NZ", "NCHW", "NHWC", "NC1HWC0", "FRACTAL", "FRACTAL_NZ")
_CONVERSIONS = {("GM", "ND", "L1", "NZ"), ("GM", "NHWC", "L1", "NC1HWC0"),
                ("L0C", "NZ", "GM", "ND"), ("L0C", "NC1HWC0", "GM", "NHWC")}
_MOST_ELEMENTS = 2**31 - 1
_NO_VALUE = -1


class Layout(NamedTuple):
    """What a tensor holds at the time of one instruction."""

    dtype: str
    size: list[int]
    format: str

    @property
    def elements(self) -> int:
        return math.prod(self.size)

    @property
    def bytes(self) -> int:
        return -(-self.elements * BITS[self.dtype] // 8)


class Tensor:
    """Data in one memory. What is not given comes from the first instruction that writes it."""

    def __init__(self, mem_type: str, dtype: str | None = None, size: Sequence[int] | None = None,
                 format: str | None = None, is_inited: bool = False) -> None:
        if mem_type == "VEC":
            raise Error("mem_type 'VEC' is not modelled: it is the Ascend 950's vector registers")
        self.mem_type = one_of("mem_type", mem_type, _runtime.SPACES)
        self.dtype = None if dtype is None else one_of("dtype", dtype, BITS)
        self.size = None if size is None else shape("size", size)
        self.format = None if format is None else one_of("format", format, _FORMATS)
        self.is_inited = boolean("is_inited", is_inited)
        self._is_valid = is_inited or mem_type == "GM"
        self._wholes: tuple[Tensor, ...] = ()  # Those that it was cut from.

    def __repr__(self) -> str:
        return f"{self.mem_type}({self.size},{self.dtype},{self.format})"

    def __getitem__(self, key: int | slice | tuple[int | slice, ...]) -> Tensor:
        keys = key if isinstance(key, tuple) else (key,)
        if self.size is None or len(keys) > len(self.size):
            raise Error(f"{self} has too few dimensions for {len(keys)} indices")
        size = []
        for index, extent in zip(keys, self.size):
            if isinstance(index, slice):
                size.append(len(range(extent)[index]))
            else:
                integer(f"an index of {self}", index, 0, extent - 1)
        if 0 in size:
            raise Error(f"that part of {self} is empty")
        part = Tensor(self.mem_type, self.dtype, size + self.size[len(keys):] or [1], self.format,
                      self.is_inited)
        part._is_valid, part._wholes = self._is_valid, (self, *self._wholes)
        return part

    def is_valid(self) -> bool:
        return self._is_valid

    def set_valid(self) -> None:
        """Lets instructions read it without waiting for one that writes it."""
        self._is_valid = True

    def set_invalid(self) -> None:
        self._is_valid = False

    def load(self, tensor: Tensor, repeat: int = 1, set_value: int = _NO_VALUE,
             expect_value: int = _NO_VALUE) -> None:
        """Moves `tensor` here, once a load into that has set `expect_value`, if one is given."""
        model = Model.of("load")
        source = layout_of("load's source", tensor)
        try:
            repeat = integer("repeat", repeat, 1)
        except Error:
            raise Error(f"input repeat = {repeat!r} invalid. It must be 1 or more") from None
        events: list[Hashable] = [self]
        if integer("set_value", set_value, -2**63, 2**63) != _NO_VALUE:
            events.append((self, set_value))
        needs = [need_of(model, tensor)]
        if integer("expect_value", expect_value, -2**63, 2**63) != _NO_VALUE:
            needs.append(Need([(tensor, expect_value)],
                              f"a load into {tensor} with set_value={expect_value}"))

        result = Layout(self.dtype or source.dtype, self.size or source.size,
                        self.format or source.format)
        converts = result.format != source.format
        cycles_at = functools.partial(_runtime.move_cycles, tensor.mem_type, self.mem_type,
                                      source.bytes, repeat, converts)
        if cycles_at(0) == 0:
            raise Error(f"the chip has no path from {tensor.mem_type} to {self.mem_type}")
        if result.dtype != source.dtype:
            raise Error(f"{self} cannot load {tensor}: their dtypes differ")
        if result.elements < source.elements:
            raise Error(f"{self} is too small to load {tensor}")
        if converts and (tensor.mem_type, source.format,
                         self.mem_type, result.format) not in _CONVERSIONS:
            raise Error(f"a move from {tensor.mem_type} to {self.mem_type} cannot turn the format "
                        f"{source.format} into {result.format}")
        assign(model, self, result)
        model.add(Task(Kind.MOVE, f"MOV-{tensor.mem_type}_TO_{self.mem_type}",
                       _pipe_of(tensor.mem_type, self.mem_type), f"{tensor} -> {self}", cycles_at,
                       source.bytes, needs, events))


def shape(what: str, size: object) -> list[int]:
    if not isinstance(size, (list, tuple)) or not size:
        raise Error(f"{what} is {size!r}, and must be a list of extents such as [32, 48]")
    extents = [integer(f"an extent of {what}", extent, 1) for extent in size]
    if math.prod(extents) > _MOST_ELEMENTS:
        raise Error(f"{what} is {extents}, which is more than {_MOST_ELEMENTS} elements")
    return extents


def require_tensor(what: str, tensor: object) -> Tensor:
    if not isinstance(tensor, Tensor):
        raise Error(f"{what} is {tensor!r}, and must be a Tensor")
    return tensor


def layout_of(what: str, value: object) -> Layout:
    tensor = require_tensor(what, value)
    if tensor.dtype is None or tensor.size is None or tensor.format is None:
        raise Error(f"{what} is {tensor}: give it a dtype, a size and a format, or write it first")
    # A program may have assigned to these.
    return Layout(one_of("dtype", tensor.dtype, BITS), shape("size", tensor.size), tensor.format)


def assign(model: Model, tensor: Tensor, layout: Layout) -> None:
    tensor.dtype, tensor.size, tensor.format = layout.dtype, list(layout.size), layout.format
    model.operands.add(tensor)


def need_of(model: Model, tensor: Tensor) -> Need:
    tensors = (tensor, *tensor._wholes)
    model.operands.update(tensors)
    return Need(tensors, f"{tensor} to be written or made valid")


def _pipe_of(source: str, destination: str) -> str:
    if source == "GM":
        return "PIPE-MTE2"
    if source == "L0C" or destination == "FB":
        return "PIPE-FIX"
    return "PIPE-MTE3" if source == "UB" or destination == "GM" else "PIPE-MTE1"
