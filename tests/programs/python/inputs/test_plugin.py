"""Each test's name says how it must end."""

import contextlib
import subprocess
import sys

import numpy as np
import pytest
from through_ctypes import peek

import ksan


def test_passes_with_a_correct_kernel():
    peek("./checked.so", 7)


@pytest.mark.parametrize("again", range(2))
def test_fails_through_ctypes(again):
    peek("./checked.so", 8)


def test_passes_after_a_fault():
    peek("./checked.so", 0)


def test_fails_in_a_child():
    subprocess.run([sys.executable, "through_ctypes.py", "./checked.so", "8"], check=True)


def test_fails_though_the_exception_is_caught():
    with contextlib.suppress(Exception):
        ksan.load("checked.so").peek(np.zeros(8, np.int32), 100, blocks=1)


def test_fails_though_it_skips():
    peek("./checked.so", 8)
    pytest.skip()


def test_fails_on_a_warning():
    ksan.load("checked.so").warns(blocks=1)


def test_fails_on_another_finding_than_expected():
    with ksan.expect("race"):
        peek("./checked.so", 8)


def test_fails_without_instrumentation():
    peek("./plain.so", 0)


@pytest.mark.ksan
def test_fails_without_a_launch():
    pass


@pytest.mark.ksan
def test_passes_with_a_launch():
    peek("./checked.so", 0)
