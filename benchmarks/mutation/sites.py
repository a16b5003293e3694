"""Finds what can be mutated in a kernel's source, and writes all its mutants into one text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

HIDDEN = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|^[ \t]*#(?:\\\n|[^\n])*', re.S | re.M)
DEVICE_FUNCTION = re.compile(r"\b(?:__aicore__|__global__)\b[^;{}]*\{")
CALL = re.compile(r"(?<=[;{}])\s*((?:\w+(?:::|\.|->))*(?:template )?(\w+)\s*(?:<[^;(){}]*>)?\s*\()")
FIELD = re.compile(r"\.(\w*(?:[sS]tride|Gap|Len|Count|[rR]epeat)\w*)\s*=\s*([^;{}=]+);")
PARAMETERS = re.compile(r"\bDataCopy\w*Params\s*\w*\s*=?\s*[{(]")

DROPPED = {
    "flag": re.compile(r"(CrossCore)?(Set|Wait)Flag|(set|wait)_flag|Order|Sync"),
    "barrier": re.compile(r"PipeBarrier|pipe_barrier|SyncAll|IBSet|IBWait|DataCacheCleanAnd\w+"),
    "FreeTensor": re.compile(r"FreeTensor"),
    "fill": re.compile(r"Duplicate|Fill|InitConstValue|InitGlobalMemory|TEXPANDS"),
}
COUNTED = re.compile(r"DataCopy|Duplicate|Cast|Adds?|Subs?|Muls?|Div|Maxs?|Mins?|Abs|Exp|Ln|Sqrt|"
                     r"Relu|LeakyRelu|Reciprocal|Axpy|And|Or|Not|Reduce(Sum|Max|Min)")
TAKES_TENSORS = re.compile(COUNTED.pattern + r"|DataCopyPad|LoadData\w*|Mmad|Fixpipe|Gather\w*")

# As Mutated in mutant.h takes them: a factor in halves, and a step.
DOUBLED, HALVED = (4, 0), (1, 0)
CHANGES = {
    "count": [DOUBLED, HALVED, (2, 32)],
    "stride": [DOUBLED, (2, 1)],
    "offset": [DOUBLED, (2, 1), (2, 32)],
    "buffer size": [HALVED, (2, -32)],
}


@dataclass(frozen=True)
class Mutant:
    number: int
    kind: str
    line: int
    change: str


class Mutator:
    def __init__(self, text: str) -> None:
        self.mutants: list[Mutant] = []
        self._text = text
        self._code = HIDDEN.sub(lambda hidden: " " * len(hidden[0]), text)
        self._insertions: list[tuple[int, int, str]] = []
        for function in DEVICE_FUNCTION.finditer(self._code):
            self._mutate_body(function.end() - 1, self._closing(function.end() - 1))

    def text(self) -> str:
        text = self._text
        for position, _, inserted in sorted(self._insertions, reverse=True):
            text = text[:position] + inserted + text[position:]
        return text

    def _mutate_body(self, begin: int, end: int) -> None:
        last_set: tuple[int, int] | None = None
        for call in CALL.finditer(self._code, begin, end):
            name, start, close = call[2], call.start(1), self._closing(call.end() - 1)
            if not self._code[close + 1:].lstrip().startswith(";"):
                continue
            stop = self._code.index(";", close) + 1
            for kind, names in DROPPED.items():
                if names.fullmatch(name):
                    self._drop(kind, start, stop)
            if name in ("WaitFlag", "wait_flag") and last_set and last_set[1] == call.start():
                self._drop("flag", last_set[0], stop)
            last_set = (start, stop) if name in ("SetFlag", "set_flag") else None
            self._mutate_arguments(name, list(self._arguments(call.end() - 1)))
        for field in FIELD.finditer(self._code, begin, end):
            self._change("stride" if re.search("tride|Gap", field[1]) else "count", *field.span(2))
        for parameters in PARAMETERS.finditer(self._code, begin, end):
            if "constexpr" not in self._code[:parameters.start()].rsplit(";", 1)[-1]:
                self._mutate_copy_parameters(parameters.end() - 1)

    def _mutate_arguments(self, name: str, arguments: list[tuple[int, int]]) -> None:
        if name == "InitBuffer":
            self._change("buffer size", *arguments[-1])
        if not TAKES_TENSORS.fullmatch(name):
            return
        for begin, end in arguments:
            if sliced := re.fullmatch(r"[\w.]+\[([^][]+)\]", self._code[begin:end]):
                self._change("offset", begin + sliced.start(1), begin + sliced.end(1))
        begin, end = arguments[-1]
        if self._code[begin] == "{" and name.startswith("DataCopy"):
            self._mutate_copy_parameters(begin)
        elif COUNTED.fullmatch(name) and not re.search(r"[{[]|[pP]aram", self._code[begin:end]):
            self._change("count", begin, end)

    def _mutate_copy_parameters(self, opening: int) -> None:
        for kind, span in zip(("count", "count", "stride", "stride"), self._arguments(opening)):
            self._change(kind, *span)

    def _drop(self, kind: str, begin: int, end: int) -> None:
        number = self._add(kind, begin, "drop " + " ".join(self._text[begin:end].split()))
        self._wrap(begin, end, f"if (ksan_mutant() != {number}) {{", "}")

    def _change(self, kind: str, begin: int, end: int) -> None:
        for factor, step in CHANGES[kind]:
            number = self._add(kind, begin, f"({self._text[begin:end]}) * {factor / 2} + {step}")
            self._wrap(begin, end, "Mutated(", f", {number}, {factor}, {step})")

    def _add(self, kind: str, position: int, change: str) -> int:
        line = self._text.count("\n", 0, position) + 1
        self.mutants.append(Mutant(len(self.mutants) + 1, kind, line, change))
        return len(self.mutants)

    def _wrap(self, begin: int, end: int, before: str, after: str) -> None:
        """A later wrapper of the same text goes outside the earlier ones."""
        age = len(self._insertions)
        self._insertions += [(begin, len(self._code) * 2 - age, before), (end, age, after)]

    def _closing(self, opening: int) -> int:
        depth = 0
        for position in range(opening, len(self._code)):
            depth += (self._code[position] in "([{") - (self._code[position] in ")]}")
            if depth == 0:
                return position
        raise ValueError("a bracket is never closed")

    def _arguments(self, opening: int) -> Iterator[tuple[int, int]]:
        close = self._closing(opening)
        begin = position = opening + 1
        while position <= close:
            if position == close or self._code[position] == ",":
                if words := re.search(r"\S(.*\S)?", self._code[begin:position], re.S):
                    yield begin + words.start(), begin + words.end()
                begin = position + 1
            elif self._code[position] in "([{":
                position = self._closing(position)
            position += 1
