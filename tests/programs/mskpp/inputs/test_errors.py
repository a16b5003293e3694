"""What is wrong or not modelled is refused where it is written."""
import os

import mskpp
import pytest
from mskpp import Chip, Core, Error, Tensor, mmad, set_flag


def tile(space="UB", dtype="FP16", size=(32, 48), format="ND"):
    return Tensor(space, dtype, size, format, is_inited=True)


@pytest.mark.parametrize("call, message", [
    (lambda: Chip("Ascend310P3"), "Chip 'Ascend310P3' is unsupported"),
    (lambda: Chip("Ascend910B1\0"), "is unsupported"),
    (lambda: Chip("Ascend950PR_9599"), "figures are for the 910B and A3"),
    (lambda: Chip("Ascend910B1").__enter__(), "cannot be nested"),
    (lambda: Chip("Ascend910B1").set_cache_hit_ratio({"cache_hit_ratio": 60}), "from 0 to 1"),
    (lambda: Chip("Ascend910B1").set_cache_hit_ratio(0.6), "must be like"),
    (lambda: Core("=AIC0"), "letters and digits"),
    (lambda: Tensor("L2"), "mem_type is 'L2'"),
    (lambda: Tensor("VEC"), "'VEC' is not modelled"),
    (lambda: tile(dtype="float16"), "dtype is 'float16'"),
    (lambda: tile(format="nd"), "format is 'nd'"),
    (lambda: tile(size=32), "a list of extents"),
    (lambda: tile(size=[32, 0]), "an extent of size is 0"),
    (lambda: tile(size=[32, 1.5]), "an extent of size is 1.5"),
    (lambda: tile(size=[2**16, 2**16]), "more than"),
    (lambda: tile()[32, :], "is 32, and must be an integer from 0 to 31"),
    (lambda: tile()[0, 0, 0], "too few dimensions"),
    (lambda: tile()[40:], "is empty"),
    (lambda: Tensor("UB").load(Tensor("GM")), "give it a dtype, a size and a format"),
    (lambda: Tensor("UB").load([1]), "must be a Tensor"),
    (lambda: Tensor("L0A").load(tile()), "no path from UB to L0A"),
    (lambda: Tensor("L0A").load(tile("L1"), repeat=0), "input repeat = 0 invalid."),
    (lambda: Tensor("UB", "FP32").load(tile("GM")), "dtypes differ"),
    (lambda: tile(size=[32]).load(tile("GM")), "too small"),
    (lambda: tile(format="NZ").load(tile("GM")), "cannot turn the format ND into NZ"),
    (lambda: mskpp.vadd(tile(), tile("GM"), tile()), "works in UB"),
    (lambda: mskpp.vadd(tile(), tile(size=[32, 16]), tile()), "x's extents"),
    (lambda: mskpp.vadd(tile(), tile(dtype="FP32"), tile()), "x's dtype"),
    (lambda: mskpp.vadd(tile(), tile(), None), "result is None"),
    (lambda: mskpp.vexp(tile(dtype="BF16"), tile()), "not modelled; .* for FP16, FP32$"),
    (lambda: mskpp.vconv(tile(), tile(), "BF16"), "vconv from FP16 to BF16 is not modelled"),
    (lambda: mskpp.vcadd(tile(), tile(), 0), "reduce_num is 0"),
    (lambda: mskpp.vcadd(tile(), tile(), 5), "must divide"),
    (lambda: mskpp.vtranspose(tile(), tile()), "16 x 16"),
    (lambda: mmad(tile("L0A"), tile("L0B"), tile("L0C")), r"\[m, k\] and \[k, n\]"),
    (lambda: mmad(*[tile("L0A", "FP32", [16, 16])] * 3), "mmad of FP32 .* is not modelled"),
    (lambda: mmad(tile("L0A"), tile("L0B", size=[48, 16]), tile("BT")), r"size \[16\]"),
    (lambda: set_flag("MTE2", "PIPE-V", 0), "pipe_src is 'MTE2'"),
    (lambda: set_flag("aic0_PIPE-M", "PIPE-V", 0), "both name their core"),
    (lambda: set_flag("PIPE-M", "PIPE-V", 65536), "event_id is 65536"),
    (lambda: [set_flag("PIPE-M", "PIPE-V", 1) for _ in range(2)], "repeats that at .*test_errors"),
])
def test_refusal(model, call, message):
    with pytest.raises(Error, match=message), model():
        call()
    assert os.listdir() == []


def test_instructions_need_a_chip():
    with pytest.raises(Error, match="inside a `with Chip"):
        Tensor("UB").load(tile("GM"))


def test_register_code_is_refused_by_name():
    with pytest.raises(ImportError, match="rv_vadd is not modelled"):
        from mskpp import rv_vadd  # noqa: F401
