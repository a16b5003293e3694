"""Usage: check_files.py COMMAND... Gives ScaleRows each form of .npy file that NumPy writes."""

import pathlib
import subprocess
import sys

import numpy as np

X = np.arange(15, dtype=np.float32).reshape(3, 5) - 4
GAMMA = np.array([0.5, -2, 3, 0.25, 8], np.float32)


def run(x, *flags):
    return subprocess.run(
        [*sys.argv[1:], "--input", f"x={x}", "--input", "gamma=gamma.npy", "--attr", "shift=1",
         *flags], capture_output=True, text=True)


def expect_values(x, result="saved/y.npy", folder="saved"):
    pathlib.Path(result).unlink(missing_ok=True)
    done = run(x, "--save", folder)
    assert done.returncode == 0, done
    y = np.load(result)
    assert y.dtype == np.float32 and np.array_equal(y, X * GAMMA + 1), (x, y)


def expect_refusal(data, message):
    pathlib.Path("bad.npy").write_bytes(data)
    done = run("bad.npy")
    assert done.returncode == 2 and message in done.stderr, done


np.save("gamma.npy", GAMMA)
for version, array in [((1, 0), X.astype(">f4")), ((2, 0), np.asfortranarray(X)),
                       ((3, 0), np.asfortranarray(X.astype(">f4")))]:
    with open("x file.npy", "wb") as file:
        np.lib.format.write_array(file, array, version)
    expect_values("x file.npy")

bfloat16 = (X.view(np.uint32) >> 16).astype(np.uint16).view("V2")
for array in X.astype(">f8"), X.astype(np.int16), X.astype(np.float16), bfloat16:
    np.save("other.npy", array)
    expect_values("float32:other.npy")

np.save("y.npy", X)
expect_values("y.npy", "y.out.npy", ".")
assert np.array_equal(np.load("y.npy"), X)

good = pathlib.Path("y.npy").read_bytes()
expect_refusal(good[:-1], "takes 60 bytes, and it has 59")
expect_refusal(good[:40], "ends within its header")
expect_refusal(good.replace(b"<f4", b"<U1"), "not plain numbers")
expect_refusal(good.replace(b"Y\1", b"Y\4"), "version 4")
expect_refusal(b"PK\3\4", "archive")
expect_refusal(b"", "does not start as a .npy file")
