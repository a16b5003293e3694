"""The ratios as an SVG plot: a group of bars for each workload, on a logarithmic axis."""

import math

from results import Comparison, times
from workloads import SIDES

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = {"asan": "#cccccc", "msan": "#999999", "tsan": "#555555",
           "memcheck-1": "#56b4e9", "memcheck-n": "#0072b2", "all-1": "#e69f00", "all-n": "#d55e00"}
WIDTH, LEFT, RIGHT, TOP, BOTTOM = 860, 130, 60, 60, 40
BAR, GAP = 11, 14


def _text(x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" font-size="{size}">{words}</text>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
            f'fill="{colour}"/>')


def _legend(sides: list[str]) -> list[str]:
    parts = []
    x = 20
    for side in sides:
        parts += [_box(x, 20, BAR, BAR, COLOURS[side]), _text(x + BAR + 4, 30, SIDES[side].title)]
        x += 36 + 7 * len(SIDES[side].title)
    return parts


def draw(comparisons: list[Comparison]) -> str:
    sides = [side for side in COLOURS if all(side in each.runs for each in comparisons)]
    ratios = [each.ratio(side) for each in comparisons for side in sides]
    low = min([1, *(ratio.best for ratio in ratios)]) / 1.5
    high = max([2, *(ratio.worst for ratio in ratios)])
    group = len(sides) * BAR + GAP
    bottom = TOP + len(comparisons) * group

    def x_of(ratio: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * math.log(ratio / low) / math.log(high / low)

    parts = [_box(0, 0, WIDTH, bottom + BOTTOM, "white"), *_legend(sides)]
    for tick in (step * 10.0**power for power in range(-2, 6) for step in (1, 2, 5)):
        if low <= tick <= high:
            parts += [_box(x_of(tick), TOP - GAP, 1, bottom - TOP + GAP / 2,
                           "black" if tick == 1 else "#e4e4e4"),
                      _text(x_of(tick), bottom + 8, f"{tick:g}×", "middle")]
    parts.append(_text(WIDTH / 2, bottom + 28, "Time over plain C++ (for Matmul, over OpenBLAS). "
                       "A line reaches to the worst run.", "middle"))
    for index, each in enumerate(comparisons):
        top = TOP + index * group
        parts.append(_text(LEFT - 8, top + (group - GAP) / 2 + 4, each.workload.title, "end"))
        for place, side in enumerate(sides):
            y = top + place * BAR
            ratio = each.ratio(side)
            best, worst = x_of(ratio.best), x_of(ratio.worst)
            parts += [_box(LEFT, y, best - LEFT, BAR - 1, COLOURS[side]),
                      _box(best, y + BAR / 2 - 1, worst - best, 1, "black"),
                      _text(worst + 4, y + BAR - 2, times(ratio.best), size=10)]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
                      f'height="{bottom + BOTTOM}" font-family="sans-serif">', *parts, "</svg>\n"])
