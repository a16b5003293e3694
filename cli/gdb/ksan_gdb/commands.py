"""The commands `var` and `block`, and the functions `$block` and `$values`."""

import gdb

from . import machine, values


def _block() -> machine.Block:
    block = machine.current_block()
    if block is None:
        raise gdb.GdbError("The program is not stopped in a kernel.")
    return block


class VarCommand(gdb.Command):
    """Print the arguments and local variables, or the expressions that are given.
Usage: var [EXPRESSION...]"""

    def invoke(self, argument: str, from_tty: bool) -> None:
        try:
            for expression in gdb.string_to_argv(argument):
                print(f"{expression} = {gdb.parse_and_eval(expression)}")
            if not argument:
                for part in ("args", "locals"):
                    text = str(gdb.execute(f"info {part}", to_string=True))
                    gdb.write("" if text in ("No arguments.\n", "No locals.\n") else text)
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None


class BlockCommand(gdb.Command):
    """Name the kernel and the block in which the program is stopped."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        print(_block())


class BlockFunction(gdb.Function):
    """The index of the running block, or -1 on the host.
Usage: break LINE if $block() == 7"""

    def invoke(self, *arguments: gdb.Value) -> int:
        block = machine.current_block()
        return -1 if block is None else block.index


class ValuesFunction(gdb.Function):
    """The elements of a tensor, or those behind a GM or UB pointer, as an array.
Usage: $values(TENSOR_OR_POINTER [, COUNT])"""

    def invoke(self, *arguments: gdb.Value) -> gdb.Value:
        _block()
        if len(arguments) not in (1, 2):
            raise gdb.GdbError("Usage: $values(TENSOR_OR_POINTER [, COUNT])")
        view = self._view(arguments[0])
        if len(arguments) == 2:
            view = values.View(view.element, view.space, view.address, int(arguments[1]))
        first, count = view.locate()
        if count <= 0 or (len(arguments) == 2 and count != view.length):
            raise gdb.GdbError(f"{max(count, 0)} element(s) at {view.space} {view.address:#x} "
                               "lie inside the memory.")
        count = (count + 1) // 2 if view.is_packed else count
        return first.cast(view.element.array(count - 1).pointer()).dereference()

    @staticmethod
    def _view(given: gdb.Value) -> values.View:
        if given.type.strip_typedefs().code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
            given = given.referenced_value()
        plain = given.type.strip_typedefs()
        if plain.code == gdb.TYPE_CODE_PTR:
            space = "GM" if int(given) in machine.GM_WINDOW else "UB"
            return values.View(plain.target(), space, int(given), None)
        if not values.type_name(given).startswith(values.TENSORS):
            raise gdb.GdbError(f"$values takes a tensor or a pointer, not {given.type}.")
        view = values.view_of(given)
        if view is None:
            raise gdb.GdbError("The tensor has no memory yet.")
        return view


def install() -> None:
    VarCommand("var", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)
    BlockCommand("block", gdb.COMMAND_STATUS)
    BlockFunction("block")
    ValuesFunction("values")
