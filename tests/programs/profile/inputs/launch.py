"""Reads the files of one profiled launch, and checks what must hold of any.

As a program, it checks all the launches below the folders that it is given.
"""

import collections
import csv
import json
import pathlib
import sys

Slice = collections.namedtuple("Slice", "core pipe name start end args")


def nanoseconds(microseconds):
    return round(microseconds * 1000)


class Launch:
    def __init__(self, folder):
        self.folder = pathlib.Path(folder)
        self.summary = (self.folder / "summary.txt").read_text()
        self.instructions = {row["Instruction"]: row for row in self.table("Instruction_statistic")}
        self.pipes = {row["Pipe"]: row for row in self.table("Pipe_statistic")}
        self.blocks = self.table("PipeUtilization")
        self.time = float(self.table("OpBasicInfo")[0]["Task Duration(us)"])
        self.read_trace()
        self.check_lanes()
        self.check_sums()

    def table(self, name):
        [path] = self.folder.glob(name + "*.csv")
        with path.open(newline="") as file:
            rows = list(csv.DictReader(file))
        assert all(None not in row and "estimated" in row["Note"] for row in rows), path
        return rows

    def read_trace(self):
        [path] = [*self.folder.glob("trace.json"), *self.folder.glob("simulator/trace.json")]
        trace = json.loads(path.read_text())
        self.note = trace["otherData"]["note"]
        assert "estimates" in self.note
        events = trace["traceEvents"]
        names = {(e["name"], e["tid"]): e["args"].get("name") for e in events if e["ph"] == "M"}

        def lane_of(event):
            core = names["process_name", event["pid"]].split()[0]
            return core, names["thread_name", event["tid"]]

        self.lanes = collections.defaultdict(list)
        ends = collections.defaultdict(dict)
        for event in events:
            if event["ph"] == "X":
                start = nanoseconds(event["ts"])
                end = start + nanoseconds(event["dur"])
                self.lanes[lane_of(event)].append(
                    Slice(*lane_of(event), event["name"], start, end, event["args"]))
            elif event["ph"] in "sf":
                ends[event["id"]][event["ph"]] = lane_of(event), nanoseconds(event["ts"])
        self.arrows = [(pair["s"], pair["f"]) for pair in ends.values()]

    def slices(self, name, core=""):
        return [each for lane in self.lanes.values() for each in lane
                if each.name == name and each.core.startswith(core)]

    def check_lanes(self):
        for lane in self.lanes.values():
            assert all(a.end <= b.start for a, b in zip(lane, lane[1:])), lane[0]
            assert lane[-1].end <= nanoseconds(self.time) + 1, lane[-1]
        for (_, start), (_, end) in self.arrows:
            assert start <= end

    def check_sums(self):
        def amounts(row):
            return collections.Counter({key: int(row[key]) for key in ("Cycle", "Size(B)", "Ops")
                                        if row.get(key, "-") != "-"})

        def total(rows):
            return sum(map(amounts, rows), collections.Counter())

        pipes = [row for name, row in self.pipes.items() if name != "Total"]
        assert total(pipes) == total(self.instructions.values()) == +amounts(self.pipes["Total"])
        if "cut" not in self.note:
            work = [each.args for lane in self.lanes.values() for each in lane
                    if each.name in self.instructions]
            assert total(work) == total(pipes)
        assert all(0 <= float(value) <= 1 for row in self.blocks for key, value in row.items()
                   if key.endswith("ratio") and value != "NA")

    def counts(self):
        """The bytes or the operations of each instruction."""
        return {name: int(row["Ops"] if row["Size(B)"] == "-" else row["Size(B)"])
                for name, row in self.instructions.items()}


def expect(got, want):
    assert got == want, f"\n got: {got}\nwant: {want}"


if __name__ == "__main__":
    for root in sys.argv[1:]:
        found = [Launch(path.parent) for path in pathlib.Path(root).rglob("Pipe_statistic.csv")]
        assert found, root
