"""instruction_cycle_consumption.html, which needs no script and no network."""

from __future__ import annotations

import html
from collections import Counter
from collections.abc import Iterable

from ._schedule import Kind, Task

FILE_NAME = "instruction_cycle_consumption.html"
_GOLDEN_ANGLE = 137.5  # Keeps the hues of neighbours apart.
_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>Estimated cycles by instruction</title>
<style>
body {{ font-family: sans-serif; margin: 2em }}
td {{ padding: 0.2em 0.7em }}
td:nth-child(n + 3) {{ text-align: right }}
div {{ width: 20em; height: 20em; margin: 1em; border-radius: 50%;
      background: conic-gradient({sectors}) }}
</style>
<h1>Estimated cycles by instruction</h1>
<div role="img" aria-label="A pie chart of the table below"></div>
<table>
{rows}</table>
</html>
"""


def format_page(tasks: Iterable[Task]) -> bytes:
    cycles: Counter[str] = Counter()
    for task in tasks:
        if task.kind in (Kind.MOVE, Kind.COMPUTATION):
            cycles[task.name] += task.end - task.start
    total = sum(cycles.values())
    sectors, rows, begin = [], "", 0.0
    for index, (name, count) in enumerate(cycles.most_common()):
        colour = f"hsl({(210 + index * _GOLDEN_ANGLE) % 360:.0f} 60% 55%)"
        share = count / total
        sectors.append(f"{colour} {begin:.3%} {begin + share:.3%}")
        rows += (f'<tr><td style="background: {colour}"><td>{html.escape(name)}'
                 f"<td>{count}<td>{share:.1%}\n")
        begin += share
    return _PAGE.format(sectors=", ".join(sectors), rows=rows).encode()
