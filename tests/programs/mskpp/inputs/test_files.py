"""The files that a model writes and reads."""
import os
from pathlib import Path

import pytest
from mskpp import Chip, Core, Error, Tensor, _runtime, _schedule, vadd


def add():
    x = Tensor("UB")
    x.load(Tensor("GM", "FP16", [32, 48], "ND"))
    vadd(x, x, x)()


def test_only_what_is_enabled_is_written(model):
    with Chip("Ascend910B4"):
        add()
    assert os.listdir() == []
    with Chip("Ascend910B4") as chip:
        chip.enable_trace()
        add()
    assert os.listdir(chip.output_dir) == ["trace.json"]


def test_no_model_overwrites_another(model):
    for _ in range(3):
        with model():
            add()
    assert len(list(Path().glob("MSKPP*/trace.json"))) == 3


def test_times_are_called_estimates(model):
    with model() as results:
        add()
    assert "estimate" in results.text("trace.json")
    page = results.text("instruction_cycle_consumption.html")
    assert "Estimated" in page and "MOV-GM_TO_UB<td>285<td>91.9%" in page


def test_the_log_can_be_turned_off(model, capsys):
    with model() as results:
        add()
        results.chip.disable_instr_log()
        add()
    assert capsys.readouterr().out.count("VADD") == 1


def test_a_name_is_no_formula():
    task = _schedule.Task(_schedule.Kind.MOVE, "=1+1", "PIPE-V", "", int, core="=A1", end=1)
    files = _runtime.format_files([task], trace=False, statistics=True)
    assert b"\n\"'=1+1\"," in files["Instruction_statistic.csv"]
    assert b"\n\"'=A1-PIPE-V\"," in files["Pipe_statistic.csv"]


@pytest.mark.parametrize("encoding, newline", [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_measured_times_stand_beside_the_estimates(model, encoding, newline):
    Path("measured.csv").write_bytes(newline.join([
        "aic_mte2_time(us),aiv_time(us),aiv_mte2_time(us),aiv_vec_time(us),aiv_vec_ratio,",
        "9,NA,NA,NA,NA,", "NA,3.352,0.3082,0,=1+1,", ""]).encode(encoding))
    with model() as results, Core("AIV0"):
        results.chip.set_prof_summary_path("measured.csv")
        add()
    assert {name: list(row.values())[5:] for name, row in results.table("Pipe").items()} == {
        "Total": ["-", "-", "3.352", "20.0"],
        "AIV0-PIPE-MTE2": ["-", "-", "0.3082", "2.0"],
        "AIV0-PIPE-V": ["-", "-", "-", "-"],
    }
    assert list(results.table("Pipe")["Total"])[7:] == ["ProfDuration(us)_1", "ProfRatio_1"]


@pytest.mark.parametrize("content, message", [
    (None, "cannot read measured.csv"),
    (b"\xff\xfe", "as CSV in UTF-8"),
    (b"", "is no PipeUtilization.csv"),
    (b"block_id;aiv_time(us)\n0;1,5\n", "is '1,5', and must be a time such as 1.5"),
    (b"aiv_time(us)\nNA\n", "holds no times"),
    (b"aiv_time(us)\n=1+1\n", r"row 1 below the heading: aiv_time\(us\) is '=1\+1'"),
    (b"aiv_time(us)\n1,5\n", "it has 2 cells, and the heading 1"),
])
def test_a_bad_file_of_times(model, content, message):
    if content is not None:
        Path("measured.csv").write_bytes(content)
    with pytest.raises(Error, match=message):
        Chip("Ascend910B1").set_prof_summary_path("measured.csv")
