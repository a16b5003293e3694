"""Cycles, worked out from points of Ascend/mskpp's csrc/prof_data for the 910B1."""
from math import ceil

import mskpp
import pytest
from mskpp import Tensor, mmad

KIB = 1024
MISS = 4.5


def at(gib_per_second):
    return gib_per_second * 2**30 / 1850e6


def between(x, x0, y0, x1, y1):
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0)


def ready(space, dtype, *size, format="ND"):
    return Tensor(space, dtype, list(size), format, is_inited=True)


@pytest.mark.parametrize("source, destination, size, bytes_per_cycle, pipe", [
    ("GM", "UB", 100, at(7.294434116615037), "MTE2"),
    ("GM", "UB", 3400, at(between(3400, 3072, 18.62475392359258, 4096, 23.6025866876106)), "MTE2"),
    ("GM", "UB", 16 * KIB, at(67.99089697403132), "MTE2"),
    ("GM", "UB", 300 * KIB, at(78.5636814964037), "MTE2"),
    ("UB", "GM", 4 * KIB, at(37.90890473) / MISS, "MTE3"),
    ("UB", "GM", 100 * KIB, at(110.1518373) / MISS, "MTE3"),
    ("UB", "UB", 8 * KIB, at(440.72), "MTE3"),
    ("GM", "L1", 20 * KIB, at(between(20, 16, 93.19486922896, 32, 147.3678143454)) / MISS, "MTE2"),
    ("L1", "GM", 8 * KIB, 128 / MISS, "MTE3"),
    ("L1", "L0A", 8 * KIB, 217.14, "MTE1"),
    ("L1", "L0B", 8 * KIB, 175.31, "MTE1"),
    ("GM", "L0A", 8 * KIB, 12.58, "MTE2"),
    ("L1", "BT", 256, at(55), "MTE1"),
    ("L1", "FB", 256, at(19.17), "FIX"),
    ("L0C", "GM", 16 * KIB, at(203.25) / MISS, "FIX"),
    ("L0C", "L1", 16 * KIB, 256, "FIX"),
])
def test_move(model, source, destination, size, bytes_per_cycle, pipe):
    with model() as results:
        Tensor(destination).load(ready(source, "FP16", size // 2))
    assert results.only_row() == (
        f"MOV-{source}_TO_{destination}", ceil(size / bytes_per_cycle), str(size), "-")
    assert list(results.table("Pipe")) == ["Total", f"PIPE-{pipe}"]


@pytest.mark.parametrize("source, destination, formats, size, gib_per_second", [
    ("GM", "L1", ("ND", "NZ"), 32 * KIB, 70.1),
    ("GM", "L1", ("NHWC", "NC1HWC0"), 200 * KIB, 140.81),  # As for 168 KiB.
    ("L0C", "GM", ("NZ", "ND"), 16 * KIB, 199.44),
])
def test_move_that_converts(model, source, destination, formats, size, gib_per_second):
    with model() as results:
        Tensor(destination, format=formats[1]).load(ready(source, "INT8", size, format=formats[0]))
    assert results.only_row()[1] == ceil(size / (at(gib_per_second) / MISS))


@pytest.mark.parametrize("repeat, rate", [(4, 390.93), (36, (431.84 + 436.41) / 2), (255, 439.33)])
def test_move_with_repeats(model, repeat, rate):
    with model() as results:
        Tensor("L0A").load(ready("L1", "FP16", 128, 256), repeat)
    assert results.only_row()[1] == ceil(65536 / rate)


def test_hit_ratio_holds_for_the_whole_model_and_no_other(model):
    for ratio in (0.6, 1, 0):
        with model() as results:
            Tensor("GM").load(ready("UB", "FP32", 4096))
            if ratio:
                results.chip.set_cache_hit_ratio({"cache_hit_ratio": ratio})
        assert results.only_row()[1] == ceil(
            16384 / (at(86.84965202) * (ratio + (1 - ratio) / MISS)))


@pytest.mark.parametrize("name, dtype, elements, bytes_per_cycle", [
    ("vadd", "FP16", 50, 42.26068238),
    ("vadd", "FP16", 200, between(200, 128, 42.26068238, 256, 84.46461477)),
    ("vadd", "FP16", 1000, between(1000, 640, 127.2374659, 1024, 127.5317989)),
    ("vadd", "FP16", 65536, 127.9825019),
    ("vadd", "FP32", 64, 82.85634296),
    ("vadd", "FP32", 448, 127.7344492),
    ("vadd", "FP32", 40000, 127.867657),
    ("vdiv", "FP16", 128, 31.70616313),
    ("vdiv", "FP16", 1024, 56.76246626),
    ("vdiv", "FP16", 8192, 62.03065747),
])
def test_vector(model, name, dtype, elements, bytes_per_cycle):
    with model() as results:
        x = ready("UB", dtype, elements)
        getattr(mskpp, name)(x, x, Tensor("UB"))()
    size = elements * int(dtype[2:]) // 8
    assert results.only_row() == (name.upper(), ceil(size / bytes_per_cycle), "-", str(elements))


@pytest.mark.parametrize("m, k, n, cycles", [
    (32, 48, 16, ceil(2 * 24576 / 5893.52518)),
    (16, 16, 16, ceil(2 * 4096 / 3369.806664)),
    (48, 16, 16, ceil(2 * 12288 / ((3369.806664 + 5444.998338) / 2))),
    (128, 256, 512, 128 * 256 * 512 // 16**3),
])
def test_mmad(model, m, k, n, cycles):
    with model() as results:
        (z,) = mmad(ready("L0A", "FP16", m, k, format="NZ"), ready("L0B", "FP16", k, n),
                    ready("BT", "FP32", n))()
    assert results.only_row() == ("MMAD", cycles, "-", str(m * k * n))
    assert (z.mem_type, z.dtype, z.size, z.format) == ("L0C", "FP32", [m, n], "NZ")


# Each call of the reference on 8 x 256 elements, which are 16 repeats of 16 bits or 32 of 32 bits.
# Arguments: x is that tensor, and r the result. The cycles of a repeat are the published ones.
CALLS = [
    ("vabs vrec vrelu vrsqrt", "FP32", "xr", 1, "FP32", [8, 256]),
    ("vcopy vnot vshl vshr", "INT16", "xr", 1, "INT16", [8, 256]),
    ("vcmp vexp vln vsqrt", "FP32", "xr", 2, "FP32", [8, 256]),
    ("vgather", "UINT16", "xr", 387.03 / 16, "UINT16", [8, 256]),
    ("vgatherb", "UINT32", "xr", 67.03 / 32, "UINT32", [8, 256]),
    ("vadd vaddrelu vcmpv vmax vmin vmul vsel vsub vsubrelu", "FP32", "xxr", 2, "FP32", [8, 256]),
    ("vand vor", "UINT16", "xxr", 2, "UINT16", [8, 256]),
    ("vdiv", "FP32", "xxr", 4, "FP32", [8, 256]),
    ("vmadd vmaddrelu vmla", "FP16", "xxr", 6, "FP16", [8, 256]),
    ("vmla", "FP16", (*"xxr", True), 5, "FP32", [8, 256]),
    ("vadds vcmpvs vlrelu vmaxs vmins vmuls", "FP32", ("x", 5, "r"), 1, "FP32", [8, 256]),
    ("vaxpy", "FP16", ("x", 5, "r"), 2, "FP16", [8, 256]),
    ("vaxpy", "FP16", ("x", 5, "r", True), 2, "FP32", [8, 256]),
    ("vaddreluconv vsubreluconv", "FP32", "xxr", 2, "FP16", [8, 256]),
    ("vaddreluconv vsubreluconv", "INT16", "xxr", 2, "INT8", [8, 256]),
    ("vmulconv", "FP16", (*"xxr", "UINT8"), 2, "UINT8", [8, 256]),
    ("vconv", "FP32", (*"xr", "BF16"), 1, "BF16", [8, 256]),
    ("vconv_deq", "INT32", (*"xr", "FP16"), 1, "FP16", [8, 256]),
    ("vconv_vdeq", "INT16", (*"xr", "INT8"), 7, "INT8", [8, 256]),
    ("vcadd vcgadd vcgmax vcgmin vcmin", "FP16", (*"xr", 16), 7, "FP16", [8, 16]),
    ("vcmax", "FP32", (*"xr", 256), 7, "FP32", [8]),
    ("vcpadd", "FP16", (*"xr", 2), 1, "FP16", [8, 128]),
    ("vreduce", "UINT16", (*"xxr", 48), 2, "UINT16", [48]),
    ("vreducev2", "UINT16", (*"xxr", 48), 14, "UINT16", [48]),
    ("vmrgsort", "FP16", "xxr", 262.01 / 16, "FP16", [8, 256]),
    ("vbitsort", "FP16", "xxr", 15.97 / 16, "FP16", [8, 512]),
]


@pytest.mark.parametrize("name, dtype, arguments, per_repeat, result_dtype, result_size", [
    (name, *rest) for names, *rest in CALLS for name in names.split()])
def test_call(model, name, dtype, arguments, per_repeat, result_dtype, result_size):
    tensors = {"x": ready("UB", dtype, 8, 256), "r": Tensor("UB")}
    with model() as results:
        (result,) = getattr(mskpp, name)(*(tensors.get(each, each) for each in arguments))()
    assert result is tensors["r"]
    assert (result.dtype, result.size, tensors["x"].size) == (result_dtype, result_size, [8, 256])
    # A measured rate falls just short of the round one.
    cycles = ceil(int(dtype[-2:]) * per_repeat + 0.01)
    assert results.only_row() == (name.replace("_", "").upper(), cycles, "-", "2048")


def test_calls_that_count_their_result(model):
    with model() as results:
        (spread,) = mskpp.vbrcb(ready("UB", "UINT16", 8, 16), Tensor("UB"), 16)()
        (filled,) = mskpp.vector_dup(ready("UB", "FP32", 1), Tensor("UB"), [8, 256])()
        mskpp.vtranspose(ready("UB", "INT16", 16, 16), Tensor("UB"))()
    assert spread.size == filled.size == [8, 256]
    assert {name: (row["Cycle"], row["Ops"])
            for name, row in results.table("Instruction").items()} == {
        "VBRCB": ("17", "2048"), "VECTORDUP": ("33", "2048"), "VTRANSPOSE": ("22", "256")}
