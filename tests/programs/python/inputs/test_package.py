"""All of these pass."""

import ctypes
import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import ksan


class Pair(ctypes.Structure):
    _fields_ = [("first", ctypes.c_int32), ("second", ctypes.c_double)]


ECHO = dict(small=-128, large=2**63, fraction=0.25, flag=True, mode=1, pair=Pair(3, 0.5),
            table=b"abc", nothing=None)


@pytest.fixture(scope="module")
def kernels():
    return ksan.load("checked.so")


def numbers(count=8):
    return np.arange(count, dtype=np.int32)


def test_each_kind_of_argument_arrives(kernels):
    out = np.empty(8)
    report = kernels.echo(ksan.Out(out), *ECHO.values(), blocks=1)
    assert list(out) == [-128, 2**63, 0.25, 1, 1, 3.5, ord("c"), 1]
    assert (report.launches, report.findings) == (1, [])


@pytest.mark.parametrize("name, value, error", [
    ("small", 128, OverflowError), ("small", 1.0, TypeError), ("large", -1, OverflowError),
    ("fraction", "1", TypeError), ("flag", 2, OverflowError), ("pair", b"short", ValueError),
    ("pair", 1, TypeError), ("table", [1], TypeError), ("table", np.array([None]), TypeError),
    ("table", np.zeros(1, ">i4"), TypeError), ("table", ksan.Out(b"abc"), TypeError),
    ("table", ksan.Scratch(-1), ValueError),
])
def test_a_bad_argument_is_named(kernels, name, value, error):
    with pytest.raises(error, match=name):
        kernels.echo(np.empty(8), *{**ECHO, name: value}.values(), blocks=1)


def test_bad_calls(kernels):
    x = numbers()
    with pytest.raises(TypeError, match="x points to int32, not float32"):
        kernels.peek(np.zeros(8, np.float32), 0, blocks=1)
    with pytest.raises(TypeError, match=r"peek\(x, at\) takes 2 arguments"):
        kernels.peek(x, blocks=1)
    with pytest.raises(ValueError, match="blocks"):
        kernels.peek(x, 0, blocks=2**32 + 1)
    with pytest.raises(ValueError, match="x and y overlap"):
        kernels.increment(x, x[1:], 1, blocks=1)
    with pytest.raises(MemoryError):
        kernels.peek(ksan.Scratch(2**64), 0, blocks=1)
    with pytest.raises(AttributeError, match="no kernel generic"):
        kernels.generic


def test_views_and_work_in_place(kernels):
    x = numbers()
    kernels.increment(x[1::2], ksan.Out(x[::2]), 4, blocks=1)
    assert list(x) == [2, 1, 4, 3, 6, 5, 8, 7]
    kernels.increment(x, ksan.Out(x), 2, blocks=1)
    assert list(x) == [3, 2, 4, 3, 6, 5, 8, 7]


def test_outputs_and_scratch_start_uninitialised(kernels):
    with ksan.expect("uninitialized"):
        kernels.increment(numbers(), ksan.Out(numbers()), 7, blocks=1)
    with ksan.expect("uninitialized"):
        kernels.peek(ksan.Scratch(32), 0, blocks=1)
    kernels.increment(numbers(), ksan.Scratch(32), 7, blocks=1)


@pytest.mark.parametrize("again", range(2))
def test_a_finding_is_data_each_time(kernels, again):
    with ksan.expect("illegal-access") as report:
        with pytest.raises(ksan.CheckFailed, match=r"(?s)peek\(x=0x.*illegal read") as caught:
            kernels.peek(numbers(), 100, blocks=2)
    [finding] = report.findings
    assert (os.path.basename(finding.file), finding.line, finding.count) == ("kernels.asc", 17, 2)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_the_process_outlives_ended_launches(kernels):
    with ksan.expect("deadlock"):
        kernels.deadlocks(blocks=1)
    with ksan.expect("kernel-trap"):
        kernels.traps(blocks=1)
    with ksan.expect("unsupported"):
        kernels.is_not_modelled(blocks=1)
    kernels.peek(numbers(), 0, blocks=1)


def test_expect_needs_the_finding(kernels):
    with pytest.raises(AssertionError, match="did not find race"), ksan.expect("race"):
        kernels.peek(numbers(), 0, blocks=1)


def test_threads_get_their_own_findings(kernels):
    def fails(at):
        try:
            return kernels.peek(numbers(), at, blocks=1).failed
        except ksan.CheckFailed:
            return True

    with ksan.expect("illegal-access"), ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(fails, [0, 100] * 4))
    assert outcomes == [False, True] * 4


def test_libraries_with_the_same_kernel_name(tmp_path, kernels):
    source = tmp_path / "核 函数.txt"
    source.write_text('extern "C" __global__ __vector__ void peek(int* x, int) { *x = VALUE; }')
    x = numbers()
    ksan.compile(source, flags=["-DVALUE=7"]).peek(x, 0, blocks=1)
    assert x[0] == 7
    with pytest.raises(ksan.CompileError, match="VALUE"):
        ksan.compile(source)


def test_an_operator_with_lists():
    count = 11
    offset_all = ksan.Operator("offset_all")
    results = offset_all(
        {"xs": [np.array([100.0 * i]) for i in range(count)], "unused": None},
        attributes={"offsets": np.arange(count), "negate": True},
        outputs={"ys": ["int32[1]"] * count}, dtypes={"xs": "int32"})
    assert np.concatenate(results["ys"]).tolist() == [-101 * i for i in range(count)]
    with pytest.raises(TypeError, match="xs takes arrays or text, not int"):
        offset_all({"xs": [1]})
    with pytest.raises(ksan.OperatorError, match="absent"):
        ksan.Operator("absent")({})
