"""Times kernels under ksan against plain C++, and prints the results as Markdown tables."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import plot
import tables
from programs import BENCHMARKS, Programs
from results import Comparison, GrowthResult
from timing import Command, Run, by_turns
from workloads import GROWTHS, SIDES, WORKLOADS, Growth, Workload

EXAMPLE = "example"
GROWTH_SIDES = ["memcheck-n", "all-1", "all-n"]


def compare(programs: Programs, workload: Workload, arguments: argparse.Namespace) -> Comparison:
    sides = [side for side in SIDES.values()
             if side.name in [workload.baseline, *arguments.sides]
             and (BENCHMARKS / workload.folder / side.source).exists()]
    commands = [programs.command(workload.folder, side, arguments.seconds, workload.sizes)
                for side in sides]
    runs = by_turns(commands, arguments.runs)
    return Comparison(workload, {side.name: own for side, own in zip(sides, runs)})


def grow(programs: Programs, growth: Growth, sides: list[str], count: int) -> GrowthResult:
    def one_pass(side: str, sizes: tuple[int, ...]) -> Command:
        return programs.command(growth.folder, SIDES[side], 0, sizes)

    runs = by_turns([one_pass(side, sizes) for side in sides
                     for sizes in (growth.small, growth.large)], count)
    large = dict(zip(sides, runs[1::2]))
    if growth.has_plain_twin:
        [large["plain"]] = by_turns([one_pass("plain", growth.large)], 1)
    return GrowthResult(growth, dict(zip(sides, runs[::2])), large)


def time_example(programs: Programs, count: int) -> dict[str, list[Run]]:
    source = str(BENCHMARKS.parent / "examples" / "add" / "add.asc")
    program = str(programs.folder / EXAMPLE)
    steps = {"`ksan-cc -sanitizer -g`": [programs.ksan_cc, "-sanitizer", "-g", source,
                                         "-o", program],
             "`ksan --tool=all`": [programs.ksan, "--tool=all", "--", program]}
    return dict(zip(steps, by_turns([Command(words) for words in steps.values()], count)))


def measure(programs: Programs, arguments: argparse.Namespace) -> None:
    def is_wanted(name: str) -> bool:
        if name in arguments.workloads:
            print(f"measuring {name}", file=sys.stderr)
        return name in arguments.workloads

    def show(table: str) -> None:
        print(table, end="\n\n", flush=True)

    comparisons = [compare(programs, each, arguments) for each in WORKLOADS if is_wanted(each.name)]
    if comparisons:
        show(tables.ratios(comparisons))
        show(tables.memory(comparisons))
        if arguments.plot is not None:
            arguments.plot.write_text(plot.draw(comparisons), encoding="utf-8")
    sides = [side for side in GROWTH_SIDES if side in arguments.sides]
    growths = [grow(programs, each, sides, arguments.runs) for each in GROWTHS
               if sides and is_wanted(each.name)]
    if growths:
        show(tables.growth(growths, sides))
    if is_wanted(EXAMPLE):
        show(tables.example(time_example(programs, arguments.runs)))


def some_of(names: Iterable[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        for name in text.split(","):
            if name not in names:
                raise argparse.ArgumentTypeError(f"'{name}' is none of {', '.join(names)}")
        return text.split(",")
    return parse


def parse_arguments() -> argparse.Namespace:
    workloads = [*(each.name for each in WORKLOADS), *(each.name for each in GROWTHS), EXAMPLE]
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--workloads", type=some_of(workloads), default=workloads, metavar="A,B",
                        help=f"some of {', '.join(workloads)}")
    parser.add_argument("--sides", type=some_of(SIDES), default=list(SIDES), metavar="A,B",
                        help=f"some of {', '.join(SIDES)}; a workload's baseline always runs")
    parser.add_argument("--runs", type=int, default=5, metavar="N",
                        help="the best of this many counts (5)")
    parser.add_argument("--seconds", type=float, default=1, metavar="S",
                        help="a run repeats its work for at least this long (1)")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="also draw the ratios, as SVG")
    parser.add_argument("--programs", type=Path, metavar="DIR",
                        help="build the programs here and keep them, as for a profiler")
    parser.add_argument("--bin", type=Path, default=BENCHMARKS.parent / "build" / "bin",
                        metavar="DIR", help="the folder of ksan and ksan-cc")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.programs or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        measure(Programs(arguments.bin, folder), arguments)


if __name__ == "__main__":
    main()
