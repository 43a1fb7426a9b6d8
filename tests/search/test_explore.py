"""`cableplan explore`, as a user runs it."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import openpyxl
import pytest
from support import SAMPLES, csv_rows, run
from support.deliverables import figures, needs_libreoffice, recalculated, rows

import cableplan

PLUGGABLE, CO_PACKAGED = "Generic 51.2T switch", "Generic 51.2T CPO switch"
FIGURES = ("switches", "modules", "cables", "optics_max_w", "network_max_w")
# 32 servers on 8 leaves and 2 spines, with 256 links to the leaves and 256 above them.
ONE_SHAPE = ("tiers=2", "rails=8", "oversubscription=1", "placement=network-racks")
PRICES = f"part,price,currency\n{PLUGGABLE},30000,USD\nmodule,500,USD\ncable,100,USD\n"


def arguments(folder, *others, settings=()):
    return ["explore", *others, "-o", folder, *(word for setting in settings for word in ("--set", setting))]


def explored(folder, *others, settings=()):
    result = run(*arguments(folder, *others, settings=settings), "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def assert_files_give_their_rows(folder):
    for row in csv_rows(folder / "options.csv"):
        result = run("check", folder / row["design"], "--json")
        assert result.exit_code == 0, result.output
        summary = json.loads(result.stdout)
        assert [summary[name] for name in FIGURES] == [float(row[name]) for name in FIGURES]


@pytest.fixture(scope="module")
def priced(tmp_path_factory):
    """Three options, of which the co-packaged one has no price for its switch."""
    folder = tmp_path_factory.mktemp("priced")
    (folder / "prices.csv").write_text(PRICES)
    settings = [
        *ONE_SHAPE,
        f"switch={PLUGGABLE},{CO_PACKAGED}",
        "parts.media=single-mode",
        "power.pue=1.5",
        "power.tariff=0.2",
    ]
    options = ("--gpus", 256, "--prices", folder / "prices.csv", "--years", 3)
    return folder / "out", explored(folder / "out", *options, settings=settings)


@pytest.mark.parametrize(
    "settings",
    [
        ["switch=qm9700", "rails=8", "oversubscription=1:1"],
        [f"fabrics.compute.{key}" for key in ("leaf.model=QM9700", "rails=8", "leaf.oversubscription=1")],
    ],
    ids=["short names", "design keys"],
)
def test_nvidias_superpod_comes_first(tmp_path, settings):
    found = explored(tmp_path, "--gpus", 1024, "--host", "DGX H100", settings=[*settings, "placement=network-racks"])
    first = found["options"][0]
    assert [first[key] for key in ("leaves", "spines", "cores", "oversubscription", "marked")] == [32, 16, 0, 1, True]
    assert first["bisection_gbps"] == 1024 * 400 / 2 and found["ranked_by"] == "network_max_w"


def test_each_file_gives_the_figures_of_its_row(priced):
    folder, found = priced
    assert sorted(option["optics"] for option in found["options"]) == ["cpo", "dsp", "lpo"]
    assert ",".join(csv_rows(folder / "options.csv")[0]).startswith(
        "option,design,tiers,oversubscription,optics,switches,modules,cables,optics_max_w,network_max_w,capital_cost,"
        "total_cost,"
    )
    assert_files_give_their_rows(folder)
    assert "gpu: {model: Generic GPU server, count: 32, per_rack: 4}" in (folder / "option-01.yaml").read_text()


def test_the_total_is_the_parts_and_the_years_of_energy(priced):
    for option in priced[1]["options"][:2]:
        parts = 10 * 30000 + option["modules"] * 500 + option["cables"] * 100
        energy = option["network_typical_w"] / 1000 * 8760 * 1.5 * 0.2 * 3
        assert (option["capital_cost"], option["total_cost"]) == (parts, pytest.approx(parts + energy))
    totals = [option["total_cost"] for option in priced[1]["options"][:2]]
    assert totals == sorted(totals)
    assert priced[1]["why"][0].startswith(f"Option 1 costs USD {totals[1] - totals[0]:,.0f} ")


def test_a_missing_price_ranks_last_and_says_what_it_would_have_to_be(priced):
    first, _, last = priced[1]["options"]
    assert (last["optics"], last["unpriced"], last["total_cost"]) == ("cpo", CO_PACKAGED, None)
    assert last["known_cost"] < first["total_cost"]  # by which it would have won
    even = (first["total_cost"] - last["known_cost"]) / 10
    assert any(f"if a {CO_PACKAGED} were under USD {even:,.0f}" in note for note in priced[1]["notes"])


def test_a_switch_of_unknown_watts_never_comes_first(tmp_path):
    found = explored(tmp_path, "--gpus", 256, settings=[*ONE_SHAPE, "switch=7060X6-64PE,SN5610", "optics=dsp"])
    first, second = found["options"]
    assert (first["switch"], first["marked"], second["marked"]) == ("SN5610", True, False)
    assert second["network_max_w"] < first["network_max_w"] and second["unknown_watts"] == "7060X6-64PE"
    assert "10 x 7060X6-64PE" in found["why"][0]


def test_parts_that_their_maker_no_longer_lists_are_named(tmp_path):
    """NVIDIA's copper from a switch's OSFP cage to QSFP112 cages is among them."""
    settings = ["switch=QM9700", "tiers=1", "rails=1", "placement=with-hosts", "optics=dsp"]
    found = explored(tmp_path, "--gpus", 16, settings=settings)
    assert "unlisted-parts" in found["options"][0]["warnings"]
    assert any("The maker no longer lists MCP7Y10" in note for note in found["notes"])


def test_the_page_has_a_plot_a_row_for_each_option_and_the_reason(priced):
    folder, found = priced
    page = (folder / "explore.html").read_text(encoding="utf-8")
    assert page.count("<circle") == 2 + 3  # Only two have a cost.
    assert [f'id="option-{n}"' in page for n in (1, 2, 3, 4)] == [True, True, True, False]
    assert found["why"][0].split(". ")[0] in page and "http" not in page


@needs_libreoffice
def test_the_workbook_follows_its_prices(priced, tmp_path):
    folder, _ = priced
    same, book = (openpyxl.load_workbook(folder / "explore.xlsx") for _ in range(2))
    next(row for row in book["Prices"] if row[2].value == CO_PACKAGED)[3].value = 1000
    book["Summary"]["B4"] = 0  # years
    same, changed = recalculated({"same.xlsx": same, "changed.xlsx": book}, tmp_path).values()

    def results(path):
        headers = ("Rank by cost", "Marked", "Total cost", "Capital cost", "Unpriced parts")
        return [[row[header] or "" for header in headers] for row in rows(path, "Options")]

    assert results(same) == results(folder / "explore.xlsx")
    # 10 switches, a module in each of 256 host ports, and 512 cords.
    assert results(changed)[2][:3] == [1, "yes", 10 * 1000 + 256 * 500 + 512 * 100]
    assert figures(changed)["The cheapest option now"] == 3


def test_the_indicative_prices_are_used_only_when_asked_for_and_copied(tmp_path):
    settings = [*ONE_SHAPE, "switch=SN5610", "optics=dsp"]
    (option,) = explored(tmp_path, "--gpus", 256, "--prices", "indicative", settings=settings)["options"]
    assert option["estimated_cost"] == option["total_cost"] > 10 * 150_000
    assert "prices: indicative-prices.csv" in (tmp_path / "option-01.yaml").read_text()
    plan = cableplan.plan(cableplan.load_design(tmp_path / "option-01.yaml"))
    assert plan.bom.cost.sum() == pytest.approx(option["capital_cost"])

    (option,) = explored(tmp_path, "--gpus", 256, settings=settings)["options"]
    assert option["total_cost"] is None and not (tmp_path / "indicative-prices.csv").exists()


def test_a_design_keeps_its_floor_sheets_comments_and_stated_choices(tmp_path):
    found = explored(tmp_path / "deep" / "out", SAMPLES / "colo.yaml", settings=["oversubscription=1"])
    assert not found["assumed_floor"] and len({option["switch"] for option in found["options"]}) == 1
    text = (tmp_path / "deep" / "out" / "option-01.yaml").read_text()
    assert (SAMPLES / "colo.yaml").read_text().splitlines()[0] in text
    assert_files_give_their_rows(tmp_path / "deep" / "out")


def test_a_floor_alone_gets_hosts_and_a_fabric_with_phases_and_panels(tmp_path):
    (tmp_path / "hall.yaml").write_text(
        'format: 1\nname: "<b>hall"\nlength_unit: ft\nfloor:\n  rows: [{racks: "A[1-4],N1", x: 0, y: 0}]\n'
        "phases: {2: gpu-01*}\nparts: {media: single-mode, lpo: false, structured: {over: 10}}\n"
    )
    settings = [f"switch={PLUGGABLE}", "tiers=2", "rails=2", "oversubscription=1"]
    found = explored(tmp_path / "out", tmp_path / "hall.yaml", "--gpus", 125, settings=settings)
    assert {option["optics"] for option in found["options"]} == {"dsp"}
    assert "125 GPUs are rounded up to 128, which fill whole hosts." in found["notes"]
    apart = next(option for option in found["options"] if option["placement"] == "network-racks")
    devices = cableplan.plan(cableplan.load_design(tmp_path / "out" / apart["design"])).devices
    assert set(devices.rack[devices.role.isin(["leaf", "spine"])]) == {"N1"} and "panel" in set(devices.role)
    assert "<b>hall" not in (tmp_path / "out" / "explore.html").read_text(encoding="utf-8")
    assert_files_give_their_rows(tmp_path / "out")


@pytest.mark.parametrize(
    ("others", "settings", "reason"),
    [
        ([], [], "give --gpus N, or a design"),
        (["--gpus", 10**9], [], "over explore's limit of 262,144 GPUs"),
        (["--gpus", 8, "--host", "DGX H10"], [], "did you mean DGX H100"),
        (["--gpus", 8, "--host", "QM9700"], [], "the QM9700 has no GPUs"),
        (["--gpus", 8], ["swich=QM9700"], "did you mean switch?"),
        (["--gpus", 8], ["switch=QM970"], "did you mean QM9700"),
        (["--gpus", 8], ["optics=laser"], "choose from dsp, lpo, cpo"),
        (["--gpus", 8], ["fabrics.compute.rail=8"], "did you mean rails"),
        (["--gpus", 8], ["switch=QM9700", "optics=cpo"], "it takes no CPO optics"),
        (["--gpus", 8], ["switch=QM9700", "protocol=ethernet"], "the QM9700 runs InfiniBand"),
        (["--gpus", 4096], ["switch=QM9700", *ONE_SHAPE], "256 hosts is the most for two tiers of QM9700"),
        (["--gpus", 8, "--prices", "absent.csv"], [], "absent.csv"),
        ([SAMPLES / "dragonfly-plus.yaml"], [], "explore varies a Clos"),
        ([SAMPLES / "end-of-row.yaml", "--gpus", 64], [], "the design names each host of gpu"),
        ([SAMPLES / "budget.yaml"], ["baseline=issued"], "does not revise an issued plan"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(tmp_path, others, settings, reason):
    result = run(*arguments(tmp_path / "out", *others, settings=settings))
    assert result.exit_code == 2 and reason in result.stderr, result.output
    assert not (tmp_path / "out").exists()


def test_an_edited_option_and_an_input_are_never_written_over(tmp_path):
    options = arguments(
        tmp_path, "--gpus", 16, settings=["switch=SN5610", "optics=dsp", "tiers=1", "placement=with-hosts"]
    )
    assert "It is the only design" in run(*options).stdout
    edited = tmp_path / "option-01.yaml"
    edited.write_text(edited.read_text() + "# mine\n")
    assert "has been edited" in run(*options).stderr
    assert "would be replaced" in run("explore", edited, "-o", tmp_path, "--force").stderr
    assert edited.read_text().endswith("# mine\n")
    assert run(*options, "--force").exit_code == 0 and "# mine" not in edited.read_text()


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs Linux and two cores")
def test_ctrl_c_leaves_no_file_and_no_process(tmp_path):
    command = [sys.executable, "-m", "cableplan", "explore", "--gpus", "16384", "-o", tmp_path / "out"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while process.poll() is None and len(children.read_text().split()) < 2:
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=120)[1]  # which waits for all that hold the pipe
    assert process.returncode == 130 and not list(tmp_path.iterdir())
