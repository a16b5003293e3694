"""Sets the times of a PipeUtilization.csv beside the estimates."""

from __future__ import annotations

import csv
import io
import math
import re
from pathlib import Path

from ._errors import Error

_COLUMN = re.compile(r"(?:(aic|aiv)(?:ore)?_)?(?:(\w+)_)?time\(us\)")
_PIPES = {None: "Total", "mac": "PIPE-M", "cube": "PIPE-M", "vec": "PIPE-V", "mte1": "PIPE-MTE1",
          "mte2": "PIPE-MTE2", "mte3": "PIPE-MTE3", "fixpipe": "PIPE-FIX"}
_NO_VALUE = ("", "NA", "N/A", "UNKNOWN")

# Microseconds by the type of core, which may be "", and the pipe.
Times = dict[tuple[str, str], float]


def read(path: Path) -> dict[int, Times]:
    """By the number of the row, from 0."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        reader = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=text.count))
        rows = [row for row in reader if any(map(str.strip, row))]
    except (OSError, UnicodeError, csv.Error) as error:
        raise Error(f"cannot read {path} as CSV in UTF-8: {error}") from None
    heading = rows.pop(0) if rows else []
    matches = [_COLUMN.fullmatch(title.strip().lower()) for title in heading]
    columns = {index: (match[1] or "", _PIPES[match[2]])
               for index, match in enumerate(matches) if match and match[2] in _PIPES}
    if not columns:
        raise Error(f"{path} is no PipeUtilization.csv: its first line has no column "
                    "such as aiv_vec_time(us)")
    result = {}
    for number, row in enumerate(rows):
        where = f"{path}, row {number + 1} below the heading"
        if len(row) <= max(columns) or any(row[len(heading):]):
            raise Error(f"{where}: it has {len(row)} cells, and the heading {len(heading)}")
        times = {key: _microseconds(row[index], f"{where}: {heading[index]}")
                 for index, key in columns.items() if row[index].strip().upper() not in _NO_VALUE}
        if any(times.values()):
            result[number] = times
    if not result:
        raise Error(f"{path} holds no times")
    return result


def add_columns(pipe_statistic: bytes, measured: dict[int, Times]) -> bytes:
    heading, *rows = csv.reader(pipe_statistic.decode().splitlines())
    for number, times in measured.items():
        heading += [f"ProfDuration(us)_{number}", f"ProfRatio_{number}"]
        for row in rows:
            time, estimate = _time_of(row[0], times), float(row[1])
            row.append(str(round(time, 6)) if time else "-")
            row.append(str(round(time / estimate, 4)) if time and estimate else "-")
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows([heading, *rows])
    return text.getvalue().encode()


def _microseconds(cell: str, what: str) -> float:
    try:
        if 0 <= float(cell) < math.inf:
            return float(cell)
    except ValueError:
        pass
    raise Error(f"{what} is {cell!r}, and must be a time such as 1.5, or NA")


def _time_of(row_name: str, times: Times) -> float:
    """A core that is named as a cube or a vector core gets only the times of that type."""
    other_type = {"aic": "aiv", "aiv": "aic"}.get(row_name[:3].lower())
    return sum(time for (core_type, pipe), time in times.items()
               if row_name.endswith(pipe) and core_type != other_type)
