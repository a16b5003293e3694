"""The instructions that compute. Each class is one form of arguments and of result."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from . import _runtime
from ._chip import Model
from ._errors import Error, boolean, integer, one_of
from ._schedule import Kind, Task
from ._tensor import BITS, Layout, Tensor, assign, layout_of, need_of, require_tensor, shape

_REPEAT_BYTES = 256
_TRANSPOSED_ELEMENTS = 16 * 16
_NARROWED = {"FP32": "FP16"}
# Of x, y and b.
_MMAD_TYPES = [("FP16", "FP16", "FP32"), ("FP16", "FP16", "FP16"), ("INT8", "INT8", "INT32"),
               ("UINT8", "INT8", "INT32"), ("UINT8", "UINT8", "UINT32")]


@dataclass
class Instruction:
    """Calling it adds it to the model, and gives a tuple of its result."""

    name: str
    pipe: str
    inputs: Sequence[Tensor]
    output: Tensor
    result: Layout
    operations: int
    cycles: int

    def __call__(self) -> tuple[Tensor]:
        model = Model.of(self.name)
        inputs = ", ".join(map(str, self.inputs))
        needs = [need_of(model, tensor) for tensor in self.inputs]
        assign(model, self.output, self.result)
        model.add(Task(Kind.COMPUTATION, self.name.replace("_", "").upper(), self.pipe,
                       f"{inputs} -> {self.output}", lambda _: self.cycles, self.operations, needs,
                       [self.output]))
        return (self.output,)


def mmad(x: Tensor, y: Tensor, b: Tensor, is_inited: bool = False) -> Instruction:
    """x @ y + b, into a new tensor in L0C. With `is_inited`, nothing needs to write b."""
    left, right, bias = layout_of("mmad's x", x), layout_of("mmad's y", y), layout_of("mmad's b", b)
    if len(left.size) != 2 or len(right.size) != 2 or left.size[1] != right.size[0]:
        raise Error(f"mmad needs the sizes [m, k] and [k, n], not {left.size} and {right.size}")
    if (left.dtype, right.dtype, bias.dtype) not in _MMAD_TYPES:
        raise Error(f"mmad of {left.dtype} and {right.dtype} with a bias of {bias.dtype} is not "
                    f"modelled; these are: {', '.join(map('/'.join, _MMAD_TYPES))}")
    m, n = left.size[0], right.size[1]
    if b.mem_type == "BT" and (bias.size != [n] or bias.format != "ND"):
        raise Error(f"mmad's b is {b}, but a bias in BT must have the size [{n}] and the format ND")
    if boolean("is_inited", is_inited):
        b.set_valid()
    result = Layout(bias.dtype, [m, n], left.format if bias.format == "ND" else bias.format)
    products = left.elements * n
    return Instruction("mmad", "PIPE-M", (x, y, b), Tensor("L0C"), result, products,
                       _runtime.mmad_cycles(products, BITS[left.dtype] // 8))


def _spreads_over(y: Layout, x: Layout) -> bool:
    """The chip repeats an operand by a stride of 0."""
    return y.dtype == x.dtype and (y.elements == x.elements or len(y.size) <= len(x.size) and all(
        own in (1, other) for own, other in zip(reversed(y.size), reversed(x.size))))


class _Vector:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"<mskpp instruction {self.name}>"

    def _make(self, inputs: Mapping[str, Tensor], output: Tensor, *, dtype: str | None = None,
              resize: Callable[[list[int]], list[int]] = list, alike: bool = True,
              counts_result: bool = False) -> Instruction:
        """The result is like the first input, but for `dtype` and `resize`."""
        first, *others = [layout_of(f"{self.name}'s {role}", inputs[role]) for role in inputs]
        for tensor in (*inputs.values(), require_tensor(f"{self.name}'s result", output)):
            if tensor.mem_type != "UB":
                raise Error(f"{self.name} works in UB, and was given {tensor}")
        if alike and not all(_spreads_over(other, first) for other in others):
            raise Error(f"{self.name}'s y must have x's dtype, and x's extents or 1, but they are "
                        f"{inputs['x']} and {inputs['y']}")
        result = Layout(dtype or first.dtype, shape("the result's size", resize(first.size)),
                        first.format)
        work = result if counts_result else first
        cycles = self._cycles(first.dtype, result.dtype, work)
        if cycles == 0:
            raise Error(f"{self.name} from {first.dtype} to {result.dtype} is not modelled; msKPP "
                        f"has figures for {self._measured_types()}")
        return Instruction(self.name, "PIPE-V", list(inputs.values()), output, result,
                           work.elements, cycles)

    def _cycles(self, source: str, result: str, work: Layout) -> int:
        return _runtime.vector_cycles(self.name, source, result, work.bytes)

    def _measured_types(self) -> str:
        return ", ".join(source if source == result else f"{source} to {result}"
                         for source in _runtime.TYPES for result in _runtime.TYPES
                         if _runtime.vector_cycles(self.name, source, result, 1))


class Unary(_Vector):
    def __call__(self, x: Tensor, y: Tensor) -> Instruction:
        return self._make({"x": x}, y)


class Binary(_Vector):
    def __call__(self, x: Tensor, y: Tensor, z: Tensor) -> Instruction:
        return self._make({"x": x, "y": y}, z)


class WithScalar(_Vector):
    def __call__(self, x: Tensor, y: object, z: Tensor) -> Instruction:
        return self._make({"x": x}, z)


class Axpy(_Vector):
    def __call__(self, x: Tensor, y: object, z: Tensor, if_mix: bool = False) -> Instruction:
        return self._make({"x": x}, z, dtype="FP32" if boolean("if_mix", if_mix) else None)


class MultiplyAdd(_Vector):
    def __call__(self, x: Tensor, y: Tensor, z: Tensor, if_mix: bool = False) -> Instruction:
        return self._make({"x": x, "y": y}, z, dtype="FP32" if boolean("if_mix", if_mix) else None)


class Conversion(_Vector):
    def __call__(self, x: Tensor, y: Tensor, dtype: str) -> Instruction:
        return self._make({"x": x}, y, dtype=one_of("dtype", dtype, BITS))


class BinaryConversion(_Vector):
    def __call__(self, x: Tensor, y: Tensor, z: Tensor, dtype: str) -> Instruction:
        return self._make({"x": x, "y": y}, z, dtype=one_of("dtype", dtype, BITS))


class Narrowing(_Vector):
    def __call__(self, x: Tensor, y: Tensor, z: Tensor) -> Instruction:
        dtype = layout_of(f"{self.name}'s x", x).dtype
        return self._make({"x": x, "y": y}, z, dtype=_NARROWED.get(dtype, "INT8"))


class Reduction(_Vector):
    def __call__(self, x: Tensor, y: Tensor, reduce_num: int) -> Instruction:
        def resize(size: list[int]) -> list[int]:
            last, rest = divmod(size[-1], integer("reduce_num", reduce_num, 1))
            if rest != 0:
                raise Error(f"reduce_num is {reduce_num}, and must divide the last extent of {x}")
            return size[:-1] if last == 1 and len(size) > 1 else [*size[:-1], last]

        return self._make({"x": x}, y, resize=resize)


class Broadcast(_Vector):
    def __call__(self, x: Tensor, y: Tensor, broadcast_num: int) -> Instruction:
        times = integer("broadcast_num", broadcast_num, 1)
        return self._make({"x": x}, y, resize=lambda size: [*size[:-1], size[-1] * times],
                          counts_result=True)


class Fill(_Vector):
    def __call__(self, x: Tensor, y: Tensor, fill_shape: Sequence[int]) -> Instruction:
        return self._make({"x": x}, y, resize=lambda _: shape("fill_shape", fill_shape),
                          counts_result=True)


class Compaction(_Vector):
    def __call__(self, x: Tensor, y: Tensor, z: Tensor, reserve_num: int) -> Instruction:
        kept = integer("reserve_num", reserve_num, 1)
        return self._make({"x": x, "y": y}, z, resize=lambda _: [kept], alike=False)


class Merge(_Vector):
    def __call__(self, x: Tensor, y: Tensor, z: Tensor) -> Instruction:
        return self._make({"x": x, "y": y}, z, alike=False)


class Sort(_Vector):
    def __call__(self, x: Tensor, y: Tensor, z: Tensor) -> Instruction:
        return self._make({"x": x, "y": y}, z, resize=lambda size: [*size[:-1], 2 * size[-1]],
                          alike=False)

    def _cycles(self, source: str, result: str, work: Layout) -> int:
        """msKPP has one figure, whatever the size."""
        return _runtime.vector_cycles(self.name, source, result, _REPEAT_BYTES)


class Transposition(Unary):
    def _cycles(self, source: str, result: str, work: Layout) -> int:
        if work.elements != _TRANSPOSED_ELEMENTS or BITS[source] != 16:
            raise Error(f"{self.name} takes 16 x 16 elements of 16 bits, not {work.size} of "
                        f"{source}")
        return super()._cycles("INT16", "INT16", work)
