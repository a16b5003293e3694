"""Times kernels under ksan against plain C++, and prints the ratios as Markdown tables."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOOLS = ["memcheck", "all"]
TILE_BYTES = [16384, 256]
TILES = (10_000, 100_000)
BLOCKS = (6_553, 65_535)


@dataclass
class Cost:
    seconds: float
    peak_kib: int


def run_once(command: list[str]) -> Cost:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = re.search(r"^seconds (\S+)$", output, re.M)
    if status != 0 or seconds is None:
        sys.exit(f"{' '.join(command)} failed:\n{output}")
    return Cost(float(seconds[1]), usage.ru_maxrss)


def best(commands: list[list[str]], runs: int) -> list[Cost]:
    """Takes the commands by turns, so that a busy spell costs them all alike."""
    rounds = [[run_once(command) for command in commands] for _ in range(runs)]
    return [min(costs, key=attrgetter("seconds")) for costs in zip(*rounds)]


def build(bin_dir: Path, into: Path) -> None:
    for name in ["tiled_add", "shared_table", "matmul"]:
        subprocess.run([bin_dir / "ksan-cc", "-sanitizer", "-O2", HERE / f"{name}.asc",
                        "-o", into / name], check=True)
    for name, libraries in [("tiled_add_plain", []), ("matmul_blas", ["-lopenblas"])]:
        subprocess.run(["clang++-19", "-O2", "-march=native", HERE / f"{name}.cpp", *libraries,
                        "-o", into / name], check=True)


def ratios(plain: Cost, costs: list[Cost]) -> str:
    return " | ".join([f"{plain.seconds * 1000:.1f} ms",
                       *(f"{cost.seconds / plain.seconds:.1f}×" for cost in costs)])


def growth(name: str, small: Cost, large: Cost) -> str:
    return (f"| {name} | {large.seconds / small.seconds:.1f}× "
            f"| {large.peak_kib / small.peak_kib:.1f}× |")


def measure(bin_dir: Path, programs: Path, runs: int) -> None:
    def checked(tool: str, name: str, *sizes: int) -> list[str]:
        return [str(bin_dir / "ksan"), "-t", tool, "--", str(programs / name), *map(str, sizes)]

    growths = []
    print("| Tile | Tiles | Plain C++ | memcheck | all four |\n|---|---|---|---|---|")
    for size in TILE_BYTES:
        by_tiles = []
        for tiles in TILES:
            plain, *costs = best(
                [[str(programs / "tiled_add_plain"), str(size), str(tiles)],
                 *(checked(tool, "tiled_add", size, tiles) for tool in TOOLS)], runs)
            print(f"| {size:,} B | {tiles:,} | {ratios(plain, costs)} |", flush=True)
            by_tiles.append(costs)
        growths += [growth(f"{size:,} B tiles, `-t {tool}`", small, large)
                    for tool, small, large in zip(TOOLS, *by_tiles)]
    tables = best([checked("all", "shared_table", blocks) for blocks in BLOCKS], runs)
    growths.append(growth("Blocks that read one table, `-t all`", *tables))
    print("\n| Ten times the work | Time | Peak memory |\n|---|---|---|", *growths, sep="\n")
    blas, *costs = best([[str(programs / "matmul_blas")],
                         *(checked(tool, "matmul") for tool in TOOLS)], runs)
    print("\n| Matmul | OpenBLAS | memcheck | all four |\n|---|---|---|---|")
    print(f"| 1024 × 1024 × 1024 | {ratios(blas, costs)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin_dir", type=Path, help="the folder of ksan and ksan-cc")
    parser.add_argument("--runs", type=int, default=5, help="the best of this many counts")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        build(arguments.bin_dir, Path(scratch))
        measure(arguments.bin_dir, Path(scratch), arguments.runs)


if __name__ == "__main__":
    main()
