"""The results as Markdown tables."""

from collections.abc import Callable, Sequence

from results import Comparison, GrowthResult, peak_megabytes, times
from timing import Run
from workloads import SIDES

NONE = "–"


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [head, *rows]]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def _row(title: str, comparisons: list[Comparison], sides: list[str],
         cell: Callable[[Comparison], str]) -> list[list[str]]:
    """One row, or none if no workload ran on all of `sides`."""
    cells = [cell(each) if all(side in each.runs for side in sides) else NONE
             for each in comparisons]
    return [[title, *cells]] if set(cells) != {NONE} else []


def _head(corner: str, comparisons: list[Comparison]) -> list[str]:
    return [corner, *(each.workload.title for each in comparisons)]


def ratios(comparisons: list[Comparison]) -> str:
    def row(side: str) -> list[list[str]]:
        def cell(each: Comparison) -> str:
            ratio = each.ratio(side)
            return f"{times(ratio.best)} <sub>+{ratio.spread:.0%}</sub>"
        return _row(SIDES[side].title, comparisons, [side], cell)

    def gain(tool: str, title: str) -> list[list[str]]:
        one, every = f"{tool}-1", f"{tool}-n"
        return _row(f"Gain from all jobs, {title}", comparisons, [one, every],
                    lambda each: f"{each.best_seconds(one) / each.best_seconds(every):.2f}×")

    unit = _row("1× is", comparisons, [],
                lambda each: f"{each.best_seconds(each.workload.baseline) * 1000:.2f} ms")
    return _table(_head("Time", comparisons),
                  [*unit, *(line for side in SIDES for line in row(side)),
                   *gain("memcheck", "memcheck"), *gain("all", "all four")])


def memory(comparisons: list[Comparison]) -> str:
    def row(side: str) -> list[list[str]]:
        return _row(SIDES[side].title, comparisons, [side],
                    lambda each: f"{peak_megabytes(each.runs[side]):.0f}")

    return _table(_head("Peak MB", comparisons),
                  [line for side in ["plain", "memcheck-n", "all-n"] for line in row(side)])


def growth(results: list[GrowthResult], sides: list[str]) -> str:
    def peak(result: GrowthResult, side: str) -> str:
        return f"{peak_megabytes(result.large[side]):.0f}" if side in result.large else NONE

    held = ["plain", *sides[-1:]]
    return _table(["Ten times the work", *(f"Time: {SIDES[side].title}" for side in sides),
                   *(f"Peak MB: {SIDES[side].title}" for side in held)],
                  [[result.growth.title, *(f"{result.factor(side):.1f}×" for side in sides),
                    *(peak(result, side) for side in held)] for result in results])


def example(steps: dict[str, list[Run]]) -> str:
    return _table(["The add example", "Best", "Worst"],
                  [[title, *(f"{pick(run.seconds for run in runs):.3f} s" for pick in (min, max))]
                   for title, runs in steps.items()])
