"""What waits for what. A move of TILE takes 285 cycles in and 787 out, and a vadd takes 25."""
import os

import pytest
from mskpp import Core, Error, Tensor, set_flag, vadd, vsub, wait_flag

TILE = ("FP16", [32, 48], "ND")


def loaded():
    tensor = Tensor("UB")
    tensor.load(Tensor("GM", *TILE))
    return tensor


def test_pipes_overlap_where_the_data_allows(model):
    with model() as results:
        for _ in range(2):
            Tensor("GM").load(vadd(loaded(), loaded(), Tensor("UB"))()[0])
    assert results.spans("VADD") == [(570, 595), (1140, 1165)]
    assert results.spans("MOV-UB_TO_GM") == [(595, 1382), (1382, 2169)]
    total = results.table("Pipe")["Total"]
    assert (total["Duration(us)"], total["Cycle"]) == (f"{2169 / 1850:.4f}", "2764")


def test_a_flag_holds_a_pipe(model):
    with model() as results:
        x = Tensor("UB", *TILE, is_inited=True)
        wait_flag("PIPE-MTE2", "PIPE-V", 7)
        vadd(x, x, x)()
        loaded()
        set_flag("PIPE-MTE2", "PIPE-V", 7)
    assert results.spans("WAIT_FLAG") == [(0, 287)]
    assert results.spans("VADD") == [(287, 312)]
    assert len(results.events("s")) == len(results.events("f")) == 1
    assert list(results.table("Instruction")) == ["MOV-GM_TO_UB", "VADD"]


def test_cores_have_their_own_pipes_and_flags(model):
    with model() as results:
        for name in ("AIV0", "AIV1"):
            with Core(name):
                loaded()
                set_flag("PIPE-MTE2", "PIPE-V", 0)
                wait_flag("PIPE-MTE2", "PIPE-V", 0)
    assert results.spans("MOV-GM_TO_UB") == [(0, 285), (0, 285)]
    assert list(results.table("Pipe")) == ["Total", "AIV0-PIPE-MTE2", "AIV1-PIPE-MTE2"]


def test_a_flag_between_cores(model):
    with model() as results:
        with Core("aiv1"):
            wait_flag("aiv0_PIPE-MTE2", "aiv1_PIPE-MTE2", 1)
            loaded()
        with Core("aiv0"):
            loaded()
            set_flag("aiv0_PIPE-MTE2", "aiv1_PIPE-MTE2", 1)
    assert results.spans("MOV-GM_TO_UB") == [(0, 285), (287, 572)]


@pytest.mark.parametrize("expected, start", [({}, 0), ({"expect_value": 0}, 787)])
def test_a_value_orders_loads_through_gm(model, expected, start):
    with model() as results:
        shared = Tensor("GM", *TILE)
        with Core("AIV1"):
            Tensor("UB").load(shared, **expected)
        with Core("AIV0"):
            shared.load(Tensor("UB", *TILE, is_inited=True), set_value=0)
    assert results.spans("MOV-GM_TO_UB") == [(start, start + 285)]


def test_a_part_is_ready_with_its_whole(model):
    with model() as results:
        whole = loaded()
        assert not whole.is_valid()
        vsub(whole[0:16][:, 8:], whole[0:16, 0:1], Tensor("UB"))()
    assert whole.is_valid()
    assert results.spans("VSUB") == [(285, 296)]  # 640 elements are 5 repeats.


def test_parts_have_pythons_sizes():
    whole = Tensor("GM", "FP16", [4, 128, 256], "ND")
    assert whole[1:3].size == [2, 128, 256]
    assert whole[0, :, 64].size == [128]
    assert whole[3, 0:100:8].size == [13, 256]
    assert whole[:, -28:, 200:999].size == [4, 28, 56]


def test_set_valid_and_set_invalid(model):
    with model() as results:
        x = loaded()
        x.set_valid()
        vadd(x, x, Tensor("UB"))()
    assert results.spans("VADD") == [(0, 25)]
    with pytest.raises(Error, match=r"test_order.py:\d+: MOV-GM_TO_UB on PIPE-MTE2 is blocked"):
        with model():
            source = Tensor("GM", *TILE)
            source.set_invalid()
            Tensor("UB").load(source)


@pytest.mark.parametrize("call, message", [
    (set_flag, "SET_FLAG on PIPE-V has no wait_flag"),
    (wait_flag, "WAIT_FLAG on PIPE-MTE3 is blocked: it waits for a set_flag"),
])
def test_a_lone_flag_is_an_error(model, call, message):
    with pytest.raises(Error, match=message), model():
        call("PIPE-V", "PIPE-MTE3", 0)
    assert os.listdir() == []


def test_debug_mode_lists_what_is_blocked(model, capsys):
    with model(debug_mode=True):
        vadd(loaded(), Tensor("UB", *TILE), Tensor("UB"))()
    assert "VADD on PIPE-V is blocked: it waits for UB([32, 48],FP16,ND)" in capsys.readouterr().out
    assert os.listdir() == []
