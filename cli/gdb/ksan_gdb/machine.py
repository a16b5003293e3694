"""Reads the tables that runtime/debug/debug.cpp keeps in the debugged program."""

import struct
from dataclasses import dataclass
from typing import Iterator

import gdb

# As in runtime/abi.
GM_WINDOW = range(0x1200_0000_0000, 0x3200_0000_0000)
SPACES = ("GM", "UB", "L1", "L0A", "L0B", "L0C", "BT", "FB")
UNBOUND_ADDRESS = 0x7000_0000


@dataclass(frozen=True)
class Memory:
    """Device addresses, and the host address at which their contents start."""

    addresses: range
    data: int


@dataclass(frozen=True)
class Block:
    kernel: str
    index: int
    count: int
    ub: Memory

    def __str__(self) -> str:
        return f"Kernel {self.kernel}, block aiv({self.index}) of {self.count}"


def _rows(table: str, words: int) -> Iterator[tuple[int, ...]]:
    read = gdb.selected_inferior().read_memory
    try:
        header = int(gdb.parse_and_eval(f"(unsigned long) &{table}"))
    except gdb.error:  # The runtime is not loaded.
        return
    rows, count = struct.unpack("2Q", read(header, 16).tobytes())
    if count != 0:
        yield from struct.iter_unpack(f"{words}Q", read(rows, count * words * 8).tobytes())


def _kernel_name(symbol: int) -> str:
    name = gdb.Value(symbol).cast(gdb.lookup_type("char").pointer()).string()
    if name.startswith("_Z"):
        return str(gdb.execute(f"demangle -l c++ {name}", to_string=True)).strip()
    return name


def current_block() -> Block | None:
    """The block that the selected thread runs, if it runs one."""
    if gdb.selected_thread() is None:
        return None
    rows = list(_rows("ksan_debug_blocks", 8))
    frame: gdb.Frame | None = gdb.newest_frame()
    # A signal handler has a stack of its own, so older frames count too.
    while frame is not None and rows:
        pointer = int(frame.read_register("sp"))
        for low, high, symbol, index, count, ub_begin, ub_end, ub_data in rows:
            if low <= pointer < high:
                ub = Memory(range(ub_begin, ub_end), ub_data)
                return Block(_kernel_name(symbol), index, count, ub)
        frame = frame.older()
    return None


def contents(space: str, address: int) -> range:
    """The host addresses from a device address to its memory's end. Empty if it has none."""
    memories: list[Memory] = []
    if block := current_block():
        if space == "GM":
            memories = [Memory(range(begin, end), data)
                        for begin, end, data in _rows("ksan_debug_allocations", 3)]
        elif space == "UB":
            memories = [block.ub]
    for memory in memories:
        if address in memory.addresses:
            offset = address - memory.addresses.start
            return range(memory.data + offset, memory.data + len(memory.addresses))
    return range(0)
