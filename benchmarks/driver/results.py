"""The figures that follow from the runs."""

from dataclasses import dataclass

from timing import Run
from workloads import Growth, Workload


@dataclass(frozen=True)
class Ratio:
    best: float
    worst: float

    @property
    def spread(self) -> float:
        return self.worst / self.best - 1


@dataclass(frozen=True)
class Comparison:
    workload: Workload
    runs: dict[str, list[Run]]  # By the side's name.

    def best_seconds(self, side: str) -> float:
        return min(run.seconds_a_pass for run in self.runs[side])

    def ratio(self, side: str) -> Ratio:
        """The side's best and worst runs over the best one of the baseline."""
        unit = self.best_seconds(self.workload.baseline)
        times = [run.seconds_a_pass / unit for run in self.runs[side]]
        return Ratio(min(times), max(times))


@dataclass(frozen=True)
class GrowthResult:
    growth: Growth
    small: dict[str, list[Run]]
    large: dict[str, list[Run]]

    def factor(self, side: str) -> float:
        """Leaves start-up out, which would hide growth."""
        small, large = (min(run.seconds_in_passes for run in runs[side])
                        for runs in (self.small, self.large))
        return large / small


def peak_megabytes(runs: list[Run]) -> float:
    return max(run.peak_bytes for run in runs) / 1e6


def times(ratio: float) -> str:
    return f"{ratio:.1f}×" if ratio < 9.95 else f"{ratio:,.0f}×"
