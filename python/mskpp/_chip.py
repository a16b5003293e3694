"""Chip and Core: the blocks that gather a model's instructions, and write its results."""

from __future__ import annotations

import inspect
import itertools
import os
import re
from collections.abc import Hashable, Mapping
from datetime import datetime, timezone
from pathlib import Path
from typing import Protocol

from . import _measured, _pie_chart, _runtime
from ._errors import Error, boolean
from ._schedule import Kind, Schedule, Task

_PIPE_STATISTIC = "Pipe_statistic.csv"
CORE_NAME = "[A-Za-z0-9]+"


class Operand(Hashable, Protocol):
    def is_valid(self) -> bool: ...

    def set_valid(self) -> None: ...


class Model:
    """What the `with` block of one Chip has gathered."""

    current: Model | None = None

    def __init__(self) -> None:
        self.tasks: list[Task] = []
        self.operands: set[Operand] = set()
        self.flags: dict[tuple[Kind, Hashable], Task] = {}
        self.core = ""
        self.logs = True

    @staticmethod
    def of(call: str) -> Model:
        if Model.current is None:
            raise Error(f"{call} must be inside a `with Chip(...)` block")
        return Model.current

    def add(self, task: Task) -> None:
        task.core, task.source = self.core, _caller()
        self.tasks.append(task)
        if self.logs:
            print(f"[mskpp] {task.name} {task.detail}")


class Chip:
    """Models the instructions of its `with` block, and writes the results when that ends."""

    def __init__(self, name: str, debug_mode: bool = False) -> None:
        arch = _runtime.arch_of(name) if isinstance(name, str) else 0
        if arch == 0:
            raise Error(f"Chip {name!r} is unsupported: give a whole name, such as 'Ascend910B1'")
        if arch != _runtime.MEASURED_ARCH:
            raise Error(f"Chip {name!r} is unsupported: msKPP's figures are for the 910B and A3")
        self.chip_name = name
        self.debug_mode = boolean("debug_mode", debug_mode)
        self.output_dir = ""  # Set once the results are written.
        self._model = Model()
        self._writes_trace = False
        self._writes_metrics = False
        self._hit_ratio = 0.0
        self._measured: dict[int, _measured.Times] = {}

    def enable_trace(self) -> None:
        self._writes_trace = True

    def enable_metrics(self) -> None:
        self._writes_metrics = True

    def disable_instr_log(self) -> None:
        self._model.logs = False

    def set_cache_hit_ratio(self, config: Mapping[str, float]) -> None:
        ratio = config.get("cache_hit_ratio") if isinstance(config, Mapping) else None
        if isinstance(ratio, bool) or not isinstance(ratio, (int, float)) or not 0 <= ratio <= 1:
            raise Error(f"config is {config!r}, and must be like {{'cache_hit_ratio': 0.6}}, with "
                        "a ratio from 0 to 1")
        self._hit_ratio = ratio

    def set_prof_summary_path(self, file_path: str | os.PathLike[str]) -> None:
        self._measured = _measured.read(Path(file_path))

    def __enter__(self) -> Chip:
        if Model.current is not None:
            raise Error("the blocks of two Chips cannot be nested")
        Model.current = self._model
        return self

    def __exit__(self, error_type: object, error: object, traceback: object) -> None:
        model, self._model, Model.current = self._model, Model(), None
        self._model.logs = model.logs
        if error_type is not None:
            return
        valid = [operand for operand in model.operands if operand.is_valid()]
        schedule = Schedule(model.tasks, valid, self._hit_ratio)
        for operand in model.operands & schedule.happened:
            operand.set_valid()
        faults = _faults(model, schedule)
        if self.debug_mode:
            print("\n".join(f"[mskpp] {line}" for line in faults or ["Every instruction runs."]))
        elif faults:
            raise Error("the model cannot run to its end:\n  " + "\n  ".join(faults))
        else:
            self._write(schedule.finished)

    def _write(self, tasks: list[Task]) -> None:
        files = _runtime.format_files(tasks, self._writes_trace, self._writes_metrics)
        if self._writes_metrics:
            files[_pie_chart.FILE_NAME] = _pie_chart.format_page(tasks)
            if self._measured:
                files[_PIPE_STATISTIC] = _measured.add_columns(files[_PIPE_STATISTIC],
                                                               self._measured)
        print(f"[mskpp] ksan estimates {tasks[-1].end if tasks else 0} cycles.")
        if files:
            folder = _new_folder()
            for name, text in files.items():
                (folder / name).write_bytes(text)
            self.output_dir = str(folder)
            print(f"[mskpp] The results are in {folder}. Their times are estimates.")


class Core:
    """The instructions of its `with` block go to the pipes of the core of this name."""

    def __init__(self, core_type_name: str) -> None:
        if not isinstance(core_type_name, str) or not re.fullmatch(CORE_NAME, core_type_name):
            raise Error(f"core_type_name is {core_type_name!r}, and must be letters and digits, "
                        "such as 'AIC0'")
        self._name = core_type_name
        self._outer = ""

    def __enter__(self) -> Core:
        model = Model.of("Core")
        self._outer, model.core = model.core, self._name
        return self

    def __exit__(self, error_type: object, error: object, traceback: object) -> None:
        Model.of("Core").core = self._outer


def _caller() -> str:
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}" if frame is not None else ""


def _faults(model: Model, schedule: Schedule) -> list[str]:
    def describe(task: Task) -> str:
        return f"{task.source}: {task.name} on {task.core}{'-' if task.core else ''}{task.pipe}"

    blocked = [f"{describe(task)} is blocked: it waits for {need.description}"
               for task, need in schedule.blocked()]
    return blocked + [f"{describe(task)} has no wait_flag" for (_, flag), task in
                      model.flags.items() if (Kind.WAIT, flag) not in model.flags]


def _new_folder() -> Path:
    """Models that end within one second must not overwrite each other's results."""
    stem = datetime.now(timezone.utc).strftime("MSKPP%Y%m%d%H%M%S")
    suffixes = itertools.chain([""], (f"_{number}" for number in itertools.count(1)))
    while True:
        folder = Path.cwd() / (stem + next(suffixes))
        try:
            folder.mkdir()
            return folder
        except FileExistsError:
            continue
