"""Prints tensors as their values, which lie in the model's memories and not in the object."""

from dataclasses import dataclass
from typing import Iterator

import gdb

from . import machine

TENSORS = ("AscendC::LocalTensor<", "AscendC::GlobalTensor<")
# Their members are ksan's bookkeeping.
OPAQUE = {f"AscendC::{name}" for name in ("TPipe", "TQue", "TQueBind", "TBuf", "TBufPool")}


@dataclass(frozen=True)
class View:
    """Elements in a device memory."""

    element: gdb.Type
    space: str
    address: int
    length: int | None  # In elements. A pointer has none, and a GlobalTensor need not.

    @property
    def is_packed(self) -> bool:
        return self.element.strip_typedefs().tag == "AscendC::int4b_t"

    def locate(self) -> tuple[gdb.Value, int]:
        """A host pointer to the elements, and how many of them lie inside the memory."""
        held = machine.contents(self.space, self.address)
        count = len(held) * 2 if self.is_packed else len(held) // self.element.sizeof
        first = gdb.Value(held.start).cast(self.element.pointer())
        return first, count if self.length is None else min(count, self.length)


def type_name(value: gdb.Value) -> str:
    return value.type.strip_typedefs().tag or ""


def view_of(tensor: gdb.Value) -> View | None:
    """None for a tensor that has no memory yet."""
    element = tensor.type.strip_typedefs().template_argument(0)
    view = tensor["view_"]
    address = int(view["address"])
    if type_name(tensor).startswith("AscendC::GlobalTensor<"):
        length = int(tensor["size_"]) or None
        return View(element, "GM", address, length) if int(view["is_bound"]) == 1 else None
    space = int(view["space"])
    if address >= machine.UNBOUND_ADDRESS or not 0 < space < len(machine.SPACES):
        return None
    bits = 4 if View(element, "", 0, 0).is_packed else 8 * element.sizeof
    return View(element, machine.SPACES[space], address, 8 * int(view["length"]) // bits)


class Text:
    def __init__(self, text: str) -> None:
        self._text = text

    def to_string(self) -> str:
        return self._text


class TensorPrinter:
    def __init__(self, name: str, view: View) -> None:
        self._name = name
        self._view = view
        self._first, self._count = view.locate()

    def to_string(self) -> str:
        view = self._view
        length = "" if view.length is None else f" of {view.length}"
        outside = ""
        if self._count < (1 if view.length is None else view.length):
            outside = f", {self._count} of them inside the memory"
        return f"{self._name}{length} at {view.space} {view.address:#x}{outside}"

    def children(self) -> Iterator[tuple[str, gdb.Value | int]]:
        for index in range(self._count):
            yield f"[{index}]", self._element(index)

    def display_hint(self) -> str:
        return "array"

    def _element(self, index: int) -> gdb.Value | int:
        if self._view.is_packed:
            nibble = int(self._first[index // 2]["storage"]) >> index % 2 * 4 & 15
            return (nibble ^ 8) - 8
        value = self._first[index]
        # gdb would add a character to each 8-bit number.
        is_byte = value.type.sizeof == 1 and value.type.strip_typedefs().code == gdb.TYPE_CODE_INT
        return int(value) if is_byte else value


def find_printer(value: gdb.Value) -> Text | TensorPrinter | None:
    name = type_name(value)
    try:
        if name.startswith(TENSORS) and name.endswith(">"):
            name = name.removeprefix("AscendC::").replace("_Float16", "half")
            name = name.replace("__bf16", "bfloat16_t")
            view = view_of(value)
            return TensorPrinter(name, view) if view else Text(f"{name} without memory")
        if (template := name.partition("<")[0]) in OPAQUE:
            return Text(template.removeprefix("AscendC::"))
        # gdb would try to read a GM_ADDR as a string.
        if value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR:
            return Text(f"{int(value):#x} <GM>") if int(value) in machine.GM_WINDOW else None
    except gdb.error:  # Parts are optimised out, which gdb's own printing shows.
        pass
    return None


def install() -> None:
    gdb.pretty_printers.append(find_printer)
