"""Opens pages in headless Chromium. page.test has left run.html and run.json in the folder."""

import copy
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

HERE = Path(__file__).resolve().parent
RUN = Path("run.html").resolve()
REPORT = json.loads(Path("run.json").read_text(encoding="utf-8"))
FINDINGS = 12
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--disable-dev-shm-usage", "--window-size=1280,900"]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    profile = f"--user-data-dir={tmp_path_factory.mktemp('profile')}"
    for flag in [*FLAGS, profile, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    # Chromium cannot take the sanitizer that scripts/test-sanitized preloads.
    service = Service(shutil.which("chromedriver"), env=os.environ | {"LD_PRELOAD": ""})
    with webdriver.Chrome(service=service, options=options) as driver:
        yield driver


@pytest.fixture
def visit(browser):
    def go(page, scripts=True, fragment=""):
        if browser.current_url.startswith(page.as_uri()) and page != RUN:
            browser.get("about:blank")
        browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        browser.get(page.as_uri() + fragment)
        return browser

    yield go
    # A script's error shows here, and so does all that the page's policy refuses to fetch or run.
    assert browser.get_log("browser") == []


def report_on(report, folder):
    (folder / "report.json").write_text(json.dumps(report))
    return subprocess.run(["ksan", "report", "report.json", "--html=page.html"], cwd=folder,
                          capture_output=True, text=True)


def page_of(report, folder):
    result = report_on(report, folder)
    assert result.returncode == report["exit_status"], result.stderr
    return folder / "page.html"


def line_of(comment):
    lines = (HERE / "faults.asc").read_text().splitlines()
    return 1 + next(at for at, line in enumerate(lines) if line.endswith(f"// {comment}"))


def all_of(parent, selector):
    return parent.find_elements(By.CSS_SELECTOR, selector)


def one(parent, selector):
    [element] = all_of(parent, selector)
    return element


def texts(parent, selector):
    driver = getattr(parent, "parent", parent)
    return driver.execute_script("return arguments[0].map((element) => element.textContent)",
                                 all_of(parent, selector))


def shown(page):
    return page.execute_script(
        "return [...document.querySelectorAll('.finding')].filter(card => card.checkVisibility())")


def opened(card):
    if not card.get_property("open"):
        one(card, "summary").send_keys(Keys.ENTER)
    return card


def card_for(page, words):
    search = one(page, "#search")
    search.send_keys(Keys.CONTROL + "a")
    search.send_keys(words)
    [card] = shown(page)
    return opened(card)


def lane_of(card, shape):
    """The name of the lane at whose height the browser has drawn the shape."""
    return card.parent.execute_script("""
        const [card, shape] = arguments;
        const middle = (element) => element.getBBox().y + element.getBBox().height / 2;
        return [...card.querySelectorAll(".lane")]
            .find((lane) => Math.abs(middle(lane) - middle(shape)) < 5).textContent""", card, shape)


def left(shape):
    return shape.parent.execute_script("return arguments[0].getBBox().x", shape)


def right(shape):
    return left(shape) + shape.parent.execute_script("return arguments[0].getBBox().width", shape)


def sides(shape):
    """Areas stand a pixel apart."""
    return pytest.approx([left(shape), right(shape)], abs=1.5)


def test_a_race_is_drawn_between_its_pipes(visit):
    card = card_for(visit(RUN), "two_pipes")
    assert texts(card, ".lane") == ["PIPE_MTE2", "PIPE_V", "PIPE_MTE3"]
    first, second = one(card, ".access.n1 rect"), one(card, ".access.n2 rect")
    assert [lane_of(card, first), lane_of(card, second)] == ["PIPE_V", "PIPE_MTE2"]
    assert texts(card, ".access .small") == [f"read line {line_of('compute')}",
                                             f"write line {line_of('load')}"]
    assert texts(card, ".arrow") == ["MTE2_V #0", "V_MTE3 #0"]
    assert [lane_of(card, flag) for flag in all_of(card, ".set")] == ["PIPE_MTE2", "PIPE_V"]
    assert [lane_of(card, flag) for flag in all_of(card, ".wait")] == ["PIPE_V", "PIPE_MTE3"]
    assert one(card, ".missing text").text == "missing flag V_MTE2"
    edge = one(card, ".missing path")
    assert edge.value_of_css_property("stroke-dasharray") != "none"
    assert all_of(card, ".arrow")[0].value_of_css_property("stroke-dasharray") == "none"
    assert left(first) < left(edge) < right(first) < left(second) < right(edge) < right(second)
    assert "try --schedule=1 to 20" in card.text


@pytest.mark.parametrize("words, lanes, cores, missing, arrows", [
    ("one_pipe", ["PIPE_MTE2", "PIPE_MTE2"], ["aiv(0)"], "missing barrier", []),
    ("two_cores", ["PIPE_MTE3", "PIPE_MTE2"], ["aiv(0)", "aiv(1)"], "missing sync between cores",
     ["V_MTE3 #0", "cross-core #3", "cross-core #3"]),
    ("cube_and_vector", ["PIPE_MTE2", "PIPE_MTE3"], ["aic(0)", "aiv(0)"],
     "missing sync between cores", ["V_MTE3 #0"]),
    ("unflushed", ["PIPE_S", "PIPE_MTE2"], ["aiv(0)", "aiv(1)"], "missing DCCI", None),
    ("shared_line", ["PIPE_S", "PIPE_S"], ["aiv(0)", "aiv(1)"], "one cache line, no order", []),
    ("consume", ["stream 0", "stream 1"], [], "missing event", ["event"]),
    ("aclrtMemcpy", ["stream 0", "HOST"], [], "missing wait for the stream", None),
])
def test_every_kind_of_conflict_is_drawn(visit, words, lanes, cores, missing, arrows):
    card = card_for(visit(RUN), words)
    assert [lane_of(card, one(card, f".access.n{n} rect")) for n in (1, 2)] == lanes
    assert sorted(name.split()[-1] for name in texts(card, ".core")) == cores
    assert texts(card, ".missing text") == [missing]
    assert arrows is None or sorted(texts(card, ".arrow")) == arrows


def test_an_access_that_left_the_log_stands_before_a_gap(visit):
    card = card_for(visit(RUN), "far_apart")
    gap = one(card, ".gap rect")
    assert right(one(card, ".access.n1 rect")) < left(gap) < left(one(card, ".access.n2 rect"))
    assert texts(card, ".gap text") == ["more", "steps"]


def test_a_fault_in_gm_is_drawn_past_the_padding(visit):
    card = card_for(visit(RUN), "past_gm")
    allocation, padding = one(card, ".area.owner"), one(card, ".area.padding")
    assert texts(allocation, "title")[0].startswith("allocation: 4096 bytes")
    assert texts(padding, "title")[0].startswith("padding: 32 bytes")
    access, faulty = one(card, "g.touched .head"), one(card, "g.faulty .head")
    assert left(allocation) < left(access) < right(allocation)
    assert [right(padding), right(access)] == sides(faulty)
    assert texts(card, ".title, .verdict") == ["DataCopy reads 512 bytes", "224 illegal bytes"]


def test_an_overflow_is_drawn_over_the_next_buffer(visit):
    card = card_for(visit(RUN), "past_buffer")
    before, small, after = all_of(card, ".area")
    assert small == one(card, ".area.owner")
    assert texts(small, "title") == [f"TBuf: 256 bytes at 0x400 faults.asc:{line_of('small')}"]
    access, faulty = one(card, "g.touched .head"), one(card, "g.faulty .head")
    assert [left(small), right(faulty)] == sides(access)
    assert [left(after), right(access)] == sides(faulty) and right(faulty) < right(after)
    assert texts(card, ".verdict") == ["128 bytes outside the buffer"]


def test_overlapping_tiles_are_drawn_in_rows(visit):
    card = card_for(visit(RUN), "tile-overlap")
    assert [title.split(":")[0] for title in texts(card, ".area title")] == ["tile left",
                                                                             "tile right"]
    victim, rival = all_of(card, ".area")
    assert victim.rect["y"] != rival.rect["y"]
    assert [left(rival), right(victim)] == sides(one(card, "g.faulty .head"))


def test_filters_combine(visit):
    page = visit(RUN)
    assert len(shown(page)) == FINDINGS
    Select(one(page, "#kind")).select_by_value("race")
    assert len(shown(page)) == 7
    one(page, "#search").send_keys("pipe_v  UB")
    assert [card.get_attribute("id") for card in shown(page)] == ["finding-1", "finding-3"]
    Select(one(page, "#kernel")).select_by_value(REPORT["findings"][2]["kernel"])
    assert one(page, "#shown").text == f"1 of {FINDINGS}"
    one(page, "[value=error]").click()
    assert shown(page) == [] and one(page, "#no-match").is_displayed()


def test_keys_move_among_the_findings(visit):
    page = visit(RUN)
    one(page, "#close-all").click()
    webdriver.ActionChains(page).send_keys("jjjk", Keys.ENTER, "/", "jk").perform()
    assert [card.get_attribute("id") for card in all_of(page, ".finding[open]")] == ["finding-2"]
    assert one(page, "#search").get_property("value") == "jk"


def test_a_narrow_screen_scrolls_only_inside_the_drawings(visit, browser):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False})
    try:
        assert visit(RUN).execute_script("return document.documentElement.scrollWidth") <= 360
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_source_has_context_only_while_the_file_agrees(visit, tmp_path):
    line = line_of("compute")
    site = one(visit(RUN), "#finding-1 .site.n1")
    assert [row.get_attribute("data-line") for row in all_of(site, "[data-line]")] == [
        str(number) for number in range(line - 2, line + 3)]
    assert one(site, "mark").text.strip().startswith("Adds(Ub(1 + tile)")

    (tmp_path / "edited.asc").write_text("something else\n" * 100)
    for name in ["edited.asc", "gone.asc"]:
        report = copy.deepcopy(REPORT)
        for frame in report["findings"][0]["sites"][0]["stack"]:
            frame.update(file=name, repository_file=name)
        rows = texts(visit(page_of(report, tmp_path)), "#finding-1 .site.n1 [data-line]")
        assert len(rows) == 1 and rows[0].startswith("Adds(Ub(1 + tile)")


def test_a_report_without_drawings_is_drawn_from_its_sites(visit, tmp_path):
    old = json.loads((HERE.parents[1] / "cli/inputs/version1/report.json").read_text())
    card = one(visit(page_of(old, tmp_path)), "[data-kind=race]")
    assert [lane_of(card, box) for box in all_of(card, ".access rect")] == ["PIPE_MTE2", "PIPE_V"]
    assert texts(card, ".missing text") == ["missing flag MTE2_V"]

    bare = copy.deepcopy(REPORT)
    for finding in bare["findings"]:
        finding.pop("timeline", None)
    missing = texts(visit(RUN), ".missing text")
    assert texts(visit(page_of(bare, tmp_path)), ".missing text") == missing


@pytest.fixture(scope="module")
def long_page(tmp_path_factory):
    report = copy.deepcopy(REPORT)
    report["findings"] = [dict(REPORT["findings"][0], kernel=f"kernel_{n}_") for n in range(1, 351)]
    report["findings"][1].update(level="warning")
    report["findings"][2].update(suppressed_by="race")
    return page_of(report, tmp_path_factory.mktemp("long"))


def test_late_findings_are_unpacked_when_they_are_opened(visit, long_page):
    page = visit(long_page)
    assert all_of(page, "#finding-333 svg") == []
    card = card_for(page, "kernel_333_")
    WebDriverWait(page, 60).until(lambda _: all_of(card, ".missing"))
    assert "missing flag V_MTE2" in card.text
    assert "missing flag" in one(visit(long_page, fragment="#finding-301"), "#finding-301").text


def test_levels_are_filtered(visit, long_page):
    page = visit(long_page)
    one(page, "[value=error]").click()
    assert [card.get_attribute("id") for card in shown(page)] == ["finding-2", "finding-3"]
    one(page, "[value=suppressed]").click()
    assert [card.get_attribute("id") for card in shown(page)] == ["finding-2"]


def test_findings_are_read_without_scripts(visit, long_page):
    page = visit(long_page, scripts=False)
    assert not one(page, "#filters").is_displayed()
    for number in [1, 350]:
        card = opened(one(page, f"#finding-{number}"))
        for words in ["Potential WAR hazard", "missing flag V_MTE2", "Adds(Ub(1 + ", "SetFlag"]:
            assert words in card.text


HOSTILE = "</noscript></title></svg>\"'><script>document.title = 'ran'</script><img src=x>&lt;"


def test_markup_in_any_string_stays_text(visit, tmp_path):
    names = {"function", "file", "repository_file", "source", "module", "operation", "pipe", "name",
             "kernel", "symbol", "subject", "space", "text", "hint", "origin"}

    def spoil(node):
        if isinstance(node, list):
            return [spoil(item) for item in node]
        if isinstance(node, dict):
            return {key: HOSTILE if key in names else spoil(value) for key, value in node.items()}
        return node

    report = spoil(REPORT)
    report["runs"][0]["command"] = [HOSTILE]
    report["suppressions"] = [{"origin": HOSTILE, "text": HOSTILE}]
    race, overflow = report["findings"][0], report["findings"][8]
    report["findings"] = [dict(finding, kernel=f"{HOSTILE}{n}", suppressed_by=HOSTILE * (n % 2))
                          for n in range(101) for finding in (race, overflow)]
    page = visit(page_of(report, tmp_path))
    for number in [1, 2, 201, 202]:
        card = opened(one(page, f"#finding-{number}"))
        WebDriverWait(page, 60).until(lambda _: all_of(card, "figure"))
        assert texts(card, "mark")[0] == HOSTILE + "\n"
        assert card.get_attribute("data-kernel").startswith(HOSTILE)
    assert len(all_of(page, "script")) == 1 and all_of(page, "img") == []
    assert one(page, ".run code").text == HOSTILE


def test_markup_and_stray_bytes_in_a_source_file_stay_text(visit, tmp_path):
    source = os.fsencode(tmp_path) + b"/<script>\xff.cpp"
    with open(source, "wb") as file:
        file.write(b'#include "acl/acl.h"\n'
                   b"int main(int count, char**) {\n"
                   b"  aclInit(nullptr), aclrtSetDevice(0);  // " + "越界".encode("gbk") + b"\n"
                   b"  aclrtFree(&count);  // <script>alert(1)</script> \xff\x1b\n"
                   b"}\n")
    subprocess.run(["ksan-cc", "-g", "-x", "c++", source, "-o", "app"], cwd=tmp_path, check=True)
    assert subprocess.run(["ksan", "--html=page.html", "./app"], cwd=tmp_path).returncode == 66
    (tmp_path / "page.html").read_text(encoding="utf-8")
    page = visit(tmp_path / "page.html")
    assert "<script>?.cpp:4" in one(page, "summary").text
    assert one(page, "mark").text.endswith("// <script>alert(1)</script> ??")
    assert "越界" in one(page, "pre").text
    assert len(all_of(page, "script")) == 1


@pytest.mark.parametrize("finding, path, value, complaint", [
    (0, "timeline/steps/0/lane", 3, "below 3"),
    (0, "timeline/arrows/0/from", 3, "below 3"),
    (0, "timeline/second", 99, "below"),
    (0, "timeline/steps/0/kind", "nap", "one of work"),
    (8, "map/hull/end", "0x0", "at or past the beginning"),
])
def test_a_damaged_drawing_is_refused(tmp_path, finding, path, value, complaint):
    report = copy.deepcopy(REPORT)
    node = report["findings"][finding]
    *parents, last = [int(key) if key.isdigit() else key for key in path.split("/")]
    for key in parents:
        node = node[key]
    node[last] = value
    result = report_on(report, tmp_path)
    assert result.returncode == 2
    assert f"/findings/{finding}/{path} must be {complaint}" in result.stderr
