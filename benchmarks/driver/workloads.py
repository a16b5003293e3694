"""What is measured: the workloads, and the sides on which each runs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    folder: str
    sizes: tuple[int, ...] = ()
    baseline: str = "plain"


# Where memory is the limit, an array takes 32 MiB, so that the data does not stay in a cache. The
# transposed matrix's side is no power of two, which would make its rows evict each other.
WORKLOADS = [
    Workload("add-16k", "Add, 16 KiB tiles", "add", (16384, 2048, 1)),
    Workload("add-256", "Add, 256 B tiles", "add", (256, 131072, 1)),
    Workload("transpose", "Transpose", "transpose", (45,)),
    Workload("softmax", "Softmax", "softmax", (512,)),
    Workload("gather", "Gather", "gather", (2048,)),
    Workload("scalar", "Scalar loop", "scalar", (128,)),
    Workload("matmul", "Matmul", "matmul", baseline="blas"),
    Workload("attention", "Attention", "attention", (32,)),
    Workload("launches", "10,000 launches", "add", (256, 80_000, 10_000)),
]


@dataclass(frozen=True)
class Growth:
    """One workload at two sizes, ten times apart."""

    name: str
    title: str
    folder: str
    small: tuple[int, ...]
    large: tuple[int, ...]
    has_plain_twin: bool = True


GROWTHS = [
    Growth("tiles-16k", "2,000 to 20,000 tiles of 16 KiB", "add",
           (16384, 2000, 1), (16384, 20_000, 1)),
    Growth("tiles-256", "50,000 to 500,000 tiles of 256 B", "add",
           (256, 50_000, 1), (256, 500_000, 1)),
    Growth("blocks", "6,553 to 65,535 blocks that read one table", "shared_table",
           (6553,), (65535,), has_plain_twin=False),
    Growth("more-launches", "2,000 to 20,000 launches", "add",
           (256, 16_000, 2000), (256, 160_000, 20_000)),
]


@dataclass(frozen=True)
class Side:
    name: str
    title: str
    source: str
    flags: tuple[str, ...] = ()
    tool: str | None = None
    on_all_cores: bool = False


def _kernel_sides(on_all_cores: bool) -> list[Side]:
    suffix, jobs = ("n", "all jobs") if on_all_cores else ("1", "1 job")
    tools = [(None, "no tool"), *((tool, tool) for tool in
                                  ["memcheck", "racecheck", "initcheck", "synccheck"]),
             ("all", "all four")]
    return [Side(f"{tool or 'none'}-{suffix}", f"{title}, {jobs}", "kernel.asc", (), tool,
                 on_all_cores) for tool, title in tools]


SIDES = {side.name: side for side in [
    Side("blas", "OpenBLAS", "blas.cpp", ("-lopenblas",)),
    Side("plain", "Plain C++", "plain.cpp"),
    Side("asan", "ASan", "plain.cpp", ("-fsanitize=address",)),
    Side("msan", "MSan", "plain.cpp", ("-fsanitize=memory",)),
    Side("tsan", "TSan", "plain.cpp", ("-fsanitize=thread",)),
    *_kernel_sides(on_all_cores=False),
    *_kernel_sides(on_all_cores=True),
]}
