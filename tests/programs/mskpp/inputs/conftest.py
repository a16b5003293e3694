import contextlib
import csv
import json
from pathlib import Path

import pytest
from mskpp import Chip


class Results:
    def __init__(self, chip):
        self.chip = chip

    def text(self, name):
        return (Path(self.chip.output_dir) / name).read_text()

    def table(self, name):
        rows = csv.DictReader(self.text(f"{name}_statistic.csv").splitlines())
        return {row[name]: row for row in rows}

    def only_row(self):
        [(name, row)] = self.table("Instruction").items()
        return name, int(row["Cycle"]), row["Size(B)"], row["Ops"]

    def events(self, phase):
        return [event for event in json.loads(self.text("trace.json"))["traceEvents"]
                if event["ph"] == phase]

    def spans(self, name):
        """The first and last cycle of each slice of this name. The trace counts nanoseconds."""
        return [pytest.approx((event["ts"] * 1850, (event["ts"] + event["dur"]) * 1850), abs=1)
                for event in self.events("X") if event["name"] == name]


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    @contextlib.contextmanager
    def block(**arguments):
        with Chip("Ascend910B1", **arguments) as chip:
            chip.enable_trace()
            chip.enable_metrics()
            yield Results(chip)

    return block
