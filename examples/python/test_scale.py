"""Run with: PYTHONPATH=/path/to/ksan/build/lib/python python3 -m pytest"""

from pathlib import Path

import numpy as np
import pytest

import ksan


@pytest.fixture(scope="session")
def kernels():
    return ksan.compile(Path(__file__).with_name("scale.asc"))


@pytest.mark.parametrize("length", [1, 1024, 1025, 9999])
def test_scale(kernels, length):
    x = np.random.default_rng(0).random(length, np.float32)
    y = np.empty_like(x)
    kernels.scale(x, ksan.Out(y), length, 2.5, blocks=4)
    np.testing.assert_array_equal(y, x * np.float32(2.5))


def test_a_wrong_length_is_found(kernels):
    x = np.ones(1000, np.float32)
    y = np.empty(1024, np.float32)
    with ksan.expect("illegal-access", "uninitialized"):
        kernels.scale(x, y, 1024, 2.5, blocks=1)
