"""When each instruction runs: in its pipe's order, as soon as all that it needs has happened."""

from __future__ import annotations

import enum
import heapq
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass


class Kind(enum.IntEnum):
    """As KsanSliceKind."""

    MOVE = 0
    COMPUTATION = 1
    SET = 2
    WAIT = 3


@dataclass
class Need:
    """It is met once any of its events has happened."""

    events: Sequence[Hashable]
    description: str


@dataclass(eq=False)
class Task:
    kind: Kind
    name: str
    pipe: str
    detail: str
    cycles_at: Callable[[float], int]  # By the cache's hit ratio, which may be set later.
    amount: int = 0
    needs: Sequence[Need] = ()
    events: Sequence[Hashable] = ()  # They happen when it ends.
    core: str = ""
    source: str = ""
    start: int = 0
    end: int = 0


_Queue = tuple[str, str]


class Schedule:
    def __init__(self, tasks: Iterable[Task], happened: Iterable[Hashable],
                 hit_ratio: float) -> None:
        self.finished: list[Task] = []  # In the order of their ends.
        self.happened = set(happened)
        self._hit_ratio = hit_ratio
        self._queues: dict[_Queue, deque[Task]] = defaultdict(deque)
        self._idle_since: dict[_Queue, int] = {}
        self._waiting: dict[Hashable, list[_Queue]] = defaultdict(list)
        self._running: list[tuple[int, _Queue]] = []
        for task in tasks:
            self._queues[task.core, task.pipe].append(task)
            self._idle_since[task.core, task.pipe] = 0
        for queue in self._queues:
            self._try_to_start(queue, 0)
        while self._running:
            self._finish(*heapq.heappop(self._running))

    def blocked(self) -> list[tuple[Task, Need]]:
        """The first task of each pipe that never ran, and what it waits for."""
        heads = [tasks[0] for tasks in self._queues.values() if tasks]
        return [(task, need) for task in heads if (need := self._unmet(task))]

    def _unmet(self, task: Task) -> Need | None:
        return next((need for need in task.needs if self.happened.isdisjoint(need.events)), None)

    def _try_to_start(self, queue: _Queue, now: int) -> None:
        if queue not in self._idle_since or not self._queues[queue]:
            return
        task = self._queues[queue][0]
        if need := self._unmet(task):
            for event in need.events:
                self._waiting[event].append(queue)
            return
        idle_since = self._idle_since.pop(queue)
        task.start = idle_since if task.kind == Kind.WAIT else now
        task.end = now + task.cycles_at(self._hit_ratio)
        heapq.heappush(self._running, (task.end, queue))

    def _finish(self, now: int, queue: _Queue) -> None:
        task = self._queues[queue].popleft()
        self.finished.append(task)
        self.happened.update(task.events)
        self._idle_since[queue] = now
        self._try_to_start(queue, now)
        for event in task.events:
            for waiting in self._waiting.pop(event, ()):
                self._try_to_start(waiting, now)
