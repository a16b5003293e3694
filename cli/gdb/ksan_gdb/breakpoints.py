"""An operator's host file and kernel file share a name. FILE:LINE then means the kernel."""

from pathlib import Path

import gdb

from . import frames

# By breakpoint number and file. Each is turned off once, so that `enable` has the last word.
_turned_off: set[tuple[int, str]] = set()


def _is_beside_kernel(address: int) -> bool:
    """Whether the code was compiled together with a kernel."""
    try:
        block = gdb.block_for_pc(address)
    except RuntimeError:
        return False
    return block is not None and any(
        symbol.is_function and symbol.symtab.filename == frames.GENERATED
        for scope in (block.static_block, block.global_block) if scope is not None
        for symbol in scope)  # type: ignore[attr-defined]


def _prefer_kernel(breakpoint: gdb.Breakpoint) -> None:
    if breakpoint.type != gdb.BP_BREAKPOINT or breakpoint.pending:
        return
    locations = breakpoint.locations  # type: ignore[attr-defined]  # The stubs are for gdb 12.
    places = [(place, place.fullname) for place in locations if place.fullname]
    files = {file for _, file in places}
    # This also runs at every hit.
    if len(files) < 2 or any((breakpoint.number, file) in _turned_off for file in files):
        return
    kernels = {file for place, file in places if _is_beside_kernel(place.address)}
    namesakes = {file for file in files - kernels
                 if Path(file).name in {Path(kernel).name for kernel in kernels}}
    for file in sorted(namesakes):
        _turned_off.add((breakpoint.number, file))
        print(f"Breakpoint {breakpoint.number} is for the kernel. "
              f"To stop in {file}, name its folder too.")
    for place, file in places:
        if file in namesakes:
            place.enabled = False


def install() -> None:
    gdb.events.breakpoint_created.connect(_prefer_kernel)
    gdb.events.breakpoint_modified.connect(_prefer_kernel)
