"""Mutates correct programs, and counts how many of the harmful mutants ksan reports."""

import argparse
import re
import shlex
import sys
import tempfile
from collections import Counter
from pathlib import Path

from program import COUNTS, GUARD, HANG, STEADY, UNSTEADY, Program, Unfit, Verdict

HARMS = (HANG, GUARD, UNSTEADY, STEADY)


def judge_all(source: Path, flags: list[str], bin_dir: Path) -> list[Verdict]:
    own_flags = re.findall(r"^// flags: (.*)", source.read_text(errors="replace"), re.M)
    flags = [*flags, *" ".join(own_flags).split()]
    with tempfile.TemporaryDirectory() as scratch:
        try:
            program = Program(source, flags, bin_dir, Path(scratch))
        except Unfit as why:
            print(f"{source} is left out: {why}", file=sys.stderr)
            return []
        verdicts = [program.judge(mutant) for mutant in program.mutants]
    for verdict in verdicts:
        if verdict.harm and not verdict.finding:
            mutant = verdict.mutant
            print(f"{source}:{mutant.line}: survives with {verdict.harm}: {mutant.change}",
                  file=sys.stderr)
    return verdicts


def table(verdicts: list[Verdict]) -> str:
    def row(title: str, chosen: list[Verdict]) -> str:
        harmful = Counter(verdict.harm for verdict in chosen)
        reported = Counter(verdict.harm for verdict in chosen if verdict.finding)
        cells = (f"{reported[harm]} of {harmful[harm]}" if harmful[harm] else "–" for harm in HARMS)
        return f"| {title} | {len(chosen)} | {' | '.join(cells)} |"

    survivors = [each for each in verdicts if each.harm and not each.finding]
    warned = sum(each.has_count_warning for each in survivors)
    kinds = sorted({verdict.mutant.kind for verdict in verdicts}, key=str.lower)
    return "\n".join([
        f"| Mutation | Mutants | {' | '.join(harm.capitalize() for harm in HARMS)} |",
        "|---" * (2 + len(HARMS)) + "|",
        *(row(kind, [each for each in verdicts if each.mutant.kind == kind]) for kind in kinds),
        row("All", verdicts),
        f"\n{COUNTS} reports {warned} of the {len(survivors)} survivors."])


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/mutate", description=__doc__)
    parser.add_argument("--bin-dir", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--flags", type=shlex.split, default=[], help="more flags for ksan-cc")
    parser.add_argument("sources", type=Path, nargs="+", metavar="SOURCE",
                        help="a whole program in one file; it runs in the working directory")
    arguments = parser.parse_args()
    if missing := [source for source in arguments.sources if not source.is_file()]:
        parser.error(f"{missing[0]} is not a file")
    print(table([verdict for source in arguments.sources
                 for verdict in judge_all(source.resolve(), arguments.flags, arguments.bin_dir)]))


if __name__ == "__main__":
    main()
