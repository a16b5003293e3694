"""An operator folder, with its own tiling, compared with NumPy."""

from pathlib import Path

import numpy as np
import pytest

import ksan

RANDOM = np.random.default_rng(0)


@pytest.fixture(scope="session")
def scale_rows():
    return ksan.Operator(Path(__file__).parent.parent / "operator_folder")


def inputs(rows, columns):
    return {"x": RANDOM.random((rows, columns)).astype(np.float16),
            "gamma": RANDOM.random(columns).astype(np.float16)}


def test_values(scale_rows):
    given = inputs(96, 256)
    y = scale_rows(given, attributes={"shift": 0.5})["y"]
    np.testing.assert_allclose(y, given["x"] * given["gamma"] + 0.5, rtol=2e-3)


def test_the_last_block_runs_past_an_odd_number_of_rows(scale_rows):
    with ksan.expect("illegal-access"):
        scale_rows(inputs(49, 256))


def test_long_rows_are_rejected(scale_rows):
    with pytest.raises(ksan.OperatorError, match="tiling"):
        scale_rows(inputs(1, 5000))
