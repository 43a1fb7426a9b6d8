"""`cableplan asbuilt`: ticked workbooks, testers' results, scans and captures, reduced to a state for each cable."""

import json
import shutil
from collections import Counter
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from support import OSFP, QSFP112, ROOT, SAMPLES, csv_rows, run, save
from support.built import Built
from support.deliverables import needs_libreoffice, recalculated
from support.labels import page_texts
from support.lit import Lit
from support.optics import through_panels
from support.site import ACME, one_dgx

import cableplan

pytestmark = pytest.mark.filterwarnings("ignore:.*extension is not supported")

PILOT = SAMPLES / "site" / "pilot.yaml"  # Eight cords of OM3. Each may lose 0.003 dB a meter, and 0.7 dB at the tester.
CORDS = [f"C00000{n}" for n in range(1, 9)]


def planned(design, folder, *options):
    result = run("plan", design, "-o", folder, "--only", "cut-sheets", *options)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="module")
def pilot(tmp_path_factory):
    return planned(PILOT, tmp_path_factory.mktemp("pilot"))


def ticked(source, change, sheets=("Patch",)):
    """The workbook, with the cells that `change` gives for each row."""
    book = openpyxl.load_workbook(source)
    for name in sheets:
        headers = [cell.value for cell in book[name][1]]
        for cells in book[name].iter_rows(min_row=2):
            for header, value in (
                change(dict(zip(headers, (cell.value for cell in cells), strict=True))) or {}
            ).items():
                cells[headers.index(header)].value = value
    return book


def saved(book, path, when=None):
    path.parent.mkdir(exist_ok=True)
    book.save(path)
    if when:  # openpyxl writes the present time.
        with ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        members["docProps/core.xml"] = f"<p><dcterms:modified>{when.isoformat()}Z</dcterms:modified></p>".encode()
        with ZipFile(path, "w") as archive:
            for name, content in members.items():
                archive.writestr(name, content)
    return path


def all_tested(row):
    return {"Status": "tested"} | (
        {"Measured loss (dB)": 0.3} if row["Loss limit (dB)"] or "rear" in row["Port"] else {}
    )


def with_reading(cable, loss):
    return lambda row: all_tested(row) | ({"Measured loss (dB)": loss} if row["Cable"] == cable else {})


class Made:
    def __init__(self, plan, folder, *files, **texts):
        files += tuple(save(text, folder, f"{name}.csv") for name, text in texts.items())
        self.out = folder / "record"
        self.result = run("asbuilt", plan, *files, "-o", self.out, "--json")
        self.said = json.loads(self.result.stdout)
        if self.result.exit_code < 2:
            self.cables = {row["cable"]: row for row in csv_rows(self.out / "status.csv")}
            self.states = {cable: row["state"] for cable, row in self.cables.items()}

    def all_but(self, state):
        return {cable: own for cable, own in self.states.items() if own != state}


def test_a_cable_is_patched_when_all_its_ends_are(pilot, tmp_path):
    def west(row):
        if "End" not in row:
            return {"Status": "pulled"} if row["Cable"] in CORDS[:4] else None
        return {"Status": "Seated"} if row["Rack"] == "A1" and row["Cable"] in CORDS[:3] else None

    def east(row):
        return (
            {"Status": {CORDS[0]: "x", CORDS[1]: "cleaned", CORDS[7]: "problem"}.get(row["Cable"])}
            if row["Rack"] == "N1"
            else None
        )

    before = {path: path.read_bytes() for path in pilot.rglob("*") if path.is_file()}
    books = [
        saved(ticked(pilot / "cut-sheets.xlsx", west, ("Pull", "Patch")), tmp_path / "west" / "cut-sheets.xlsx"),
        saved(ticked(pilot / "cut-sheets.xlsx", east), tmp_path / "east" / "cut-sheets.xlsx"),
    ]
    made = Made(pilot, tmp_path, *books)
    assert list(made.states.values()) == ["patched", *["pulled"] * 3, *["planned"] * 3, "problem"]
    assert made.cables[CORDS[0]]["source"] == "west/cut-sheets.xlsx;east/cut-sheets.xlsx"
    assert [(rack["rack"], rack["pulled"], rack["patched"], rack["faults"]) for rack in made.said["racks"]] == [
        ("A1", 4, 3, 0),
        ("N1", 0, 1, 1),
    ]
    actions = {row["subject"]: row["action"] for row in csv_rows(made.out / "punch-list.csv")}
    assert actions[CORDS[0]] == "measure and enter the loss of C000001"
    assert actions[CORDS[1]].startswith("seat end Z at compute-leaf-001 ")
    assert made.result.exit_code == 1
    assert all("INCOMPLETE" in page for page in page_texts(made.out / "as-built.pdf"))
    assert before == {path: path.read_bytes() for path in pilot.rglob("*") if path.is_file()}


def test_a_reading_at_one_end_does_not_seat_the_other(pilot, tmp_path):
    book = ticked(pilot / "cut-sheets.xlsx", lambda row: all_tested(row) if row["Rack"] == "A1" else None)
    made = Made(pilot, tmp_path, saved(book, tmp_path / "a.xlsx"))
    assert (made.result.exit_code, made.said["open"], made.said["racks"][1]["done"]) == (1, 8, 0)
    # Its loss is on record, but no cable has passed while one of its ends may be loose.
    assert {(row["state"], row["loss_db"]) for row in made.cables.values()} == {("pulled", "0.3")}
    assert {row["action"][:10] for row in csv_rows(made.out / "punch-list.csv")} == {"seat end Z"}


@needs_libreoffice
def test_a_failure_and_its_retest_through_libreoffice(tmp_path):
    tree = through_panels(QSFP112, "400G", "single-mode", hosts=3, switch=OSFP, spare_fibers=8)
    plan = planned(save(tree, tmp_path), tmp_path / "plan")
    (book,) = recalculated(
        {"ticked.xlsx": ticked(plan / "cut-sheets.xlsx", with_reading("C000001", 4.2))}, tmp_path
    ).values()
    made = Made(plan, tmp_path, book)
    # The failed channel runs through both its cords. The trunk's own legs passed.
    assert made.all_but("passed") == {"C000001": "failed", "C000003": "failed"}
    assert (made.result.exit_code, len(made.said["faults"]), made.cables["C000001"]["loss_db"]) == (1, 1, "4.2")
    retest = "Cable ID,Summary,Date/Time,Headroom\nC000001,PASS,03/26/2027 09:00:00 AM,0.9\n"
    retest += "C000001,FAIL,03/25/2027 04:00:00 PM,-2.8\n"
    made = Made(plan, tmp_path, book, linkware=retest)
    assert (made.result.exit_code, made.all_but("passed")) == (0, {})
    pages = page_texts(made.out / "as-built.pdf")
    assert "Signature" in pages[0] and not any("INCOMPLETE" in page for page in pages)


def test_a_trunk_passes_leg_by_leg(tmp_path):
    tree = through_panels(QSFP112, "400G", "single-mode", hosts=3, switch=OSFP, spare_fibers=8)
    plan = planned(save(tree, tmp_path), tmp_path / "plan")
    # Three legs are in use. The fourth is a spare, and is due too.
    legs = "Test,Loss\nC000002-1,0.2\nc2/02,0.2\nA-PP48:A3 rear,0.2\nC000002,0.2\n"
    made = Made(plan, tmp_path, legs=legs)
    assert (made.states["C000002"], len(made.said["not_in_plan"])) == ("pulled", 1)
    assert Made(plan, tmp_path, legs=legs + "C000002-4,0.2\n").all_but("planned") == {"C000002": "passed"}
    (fault,) = Made(plan, tmp_path, legs="Test,Result\nC000002,FAIL\n").said["faults"]
    assert "test each leg" in fault["action"]


def test_a_file_that_is_also_named_by_its_directory_is_read_once(pilot, tmp_path):
    (site := tmp_path / "site").mkdir()
    tests = save("Cable ID,Loss,Date\nC1,2,2027-03-01 09:00\nC1,0.2,2027-03-01 09:00\n", site, "tests.csv")
    made = Made(pilot, tmp_path, site, tests)
    assert (made.all_but("planned"), len(made.said["sources"])) == ({CORDS[0]: "failed"}, 1)


def test_headings_in_capitals(pilot, tmp_path):
    book = ticked(pilot / "cut-sheets.xlsx", with_reading(CORDS[0], 2))
    for cell in book["Patch"][1]:
        cell.value = cell.value.upper()
    assert Made(pilot, tmp_path, saved(book, tmp_path / "a.xlsx")).all_but("passed") == {CORDS[0]: "failed"}


def test_a_workbook_of_release_0_1_is_judged_by_todays_limits(tmp_path):
    plan, old = ROOT / "tests" / "stored" / "format-1" / "plan", Path(__file__).parent / "cases" / "release-0.1"
    cables = cableplan.load_plan(plan).cables
    cord = cables.cable[cables.kind == "fiber"].iloc[0]
    assert (
        Made(plan, tmp_path, saved(ticked(old / "cut-sheets.xlsx", all_tested), tmp_path / "a.xlsx")).result.exit_code
        == 0
    )
    made = Made(plan, tmp_path, saved(ticked(old / "cut-sheets.xlsx", with_reading(cord, 1.55)), tmp_path / "a.xlsx"))
    assert made.states[cord] == "failed"


@pytest.mark.parametrize(
    ("reading", "state"),
    [
        (1.5, "failed"),
        ("4.2 dB", "failed"),
        ("0,45", "passed"),
        (-4.2, "problem"),
        ("good", "problem"),
        (None, "patched"),
    ],
)
def test_readings_as_they_are_typed(pilot, tmp_path, reading, state):
    made = Made(
        pilot, tmp_path, saved(ticked(pilot / "cut-sheets.xlsx", with_reading(CORDS[2], reading)), tmp_path / "a.xlsx")
    )
    assert (made.states[CORDS[2]], made.result.exit_code) == (state, int(state != "passed"))
    assert Counter(made.states.values())["passed"] >= 7
    assert (made.said["racks"][0]["done"] == 1) == (state == "passed")


@pytest.mark.parametrize(("days_later", "state"), [(1, "passed"), (0, "conflict"), (-1, "failed")])
def test_the_later_copy_of_a_workbook_wins(pilot, tmp_path, days_later, state):
    books = [
        saved(ticked(pilot / "cut-sheets.xlsx", with_reading(CORDS[0], loss)), tmp_path / name, datetime(2027, 3, day))
        for name, loss, day in (("good.xlsx", 0.2, 10 + days_later), ("bad.xlsx", 2, 10))
    ]
    made = Made(pilot, tmp_path, *books)
    assert made.states[CORDS[0]] == state
    if state == "conflict":
        assert (
            "bad.xlsx, Patch, row 2 says fail at 2.00 dB, and good.xlsx, Patch, row 2 says pass"
            in made.said["faults"][0]["action"]
        )


@pytest.mark.parametrize(
    ("rows", "state"),
    [
        ("Summary,Date/Time\nC1,PASS,2027-03-02 08:00\nC1,FAIL,2027-03-01 17:00", "passed"),
        ("Summary,Date/Time\nC1,PASS*,3/1/27 11:00 AM\nC1,FAIL,3/1/27 1:00 PM", "failed"),
        ("Summary,Date\nC1,FAIL,28.02.2027\nC1,PASS,01.03.2027", "passed"),
        ("Summary,Date\nC1,FAIL,28/02/2027\nC1,PASS,01/03/2027", "passed"),
        ("Summary,Date,Time\nC1,FAIL,2 Mar 2027,9:00\nC1,PASS,2 Mar 2027,10:00", "passed"),
        ("Summary\nC1,FAIL\nC1,PASS", "conflict"),
        ("Summary,Loss\nC1,PASS,1.5", "failed"),
        ("Summary,Loss\nC1,FAIL,0.1", "failed"),
        ("Summary,Loss\nC1,Fehler,0.1", "problem"),
        ("Fiber,Loss,Date\nC1,1,2,2027-03-01 09:00\nC1,2,0.2,2027-03-01 09:01", "failed"),
        ("Fiber,Loss,Date\nC1,1,2,2027-03-01 09:00\nC1,2,0.2,2027-03-01 09:01\nC1,1,0.2,2027-03-01 09:30", "passed"),
    ],
)
def test_the_latest_test_wins(pilot, tmp_path, rows, state):
    assert Made(pilot, tmp_path, tests=f"Cable ID,{rows}\n").all_but("planned") == {CORDS[0]: state}


def test_dates_that_could_be_read_two_ways_need_the_option_only_where_it_matters(pilot, tmp_path):
    tests = "Cable ID,Summary,Date\nC1,FAIL,03/04/2027\nC1,PASS,04/03/2027\n"
    assert "could be month or day first" in Made(pilot, tmp_path, tests=tests).result.stderr
    states = [Made(pilot, tmp_path, "--dates", order, tests=tests).states[CORDS[0]] for order in ("mdy", "dmy")]
    assert states == ["passed", "failed"]


def test_map_is_for_the_sheet_that_needs_it_and_strange_ids_are_listed(pilot, tmp_path):
    other = "Strecke;Dämpfung\nA1-01:OSFP1P1;0,31\nC000099;0,2\n2;0,2\n"
    assert "--map cable=A" in Made(pilot, tmp_path, other=other).result.stderr
    made = Made(
        pilot,
        tmp_path,
        "--map",
        "cable=Strecke",
        "--map",
        "loss=Dämpfung",
        other=other,
        fluke="Cable ID,Summary\nC8,PASS\n",
    )
    assert made.all_but("planned") == {CORDS[0]: "passed", CORDS[7]: "passed"}
    assert made.cables[CORDS[0]]["loss_db"] == "0.31"
    assert [stray["name"] for stray in made.said["not_in_plan"]] == ["C000099", "2"]


def test_serials_from_scans_and_captures(pilot, tmp_path):
    lit = save(Lit(cableplan.load_plan(pilot)).cable_info(), tmp_path, "ibdiagnet2.db_csv")
    scans = "C000005\n=S5\nC000006\nS6\nC000007\nS6\nA1-01:OSFP1\nANOTHER\ndgx01:OSFP2\nSN-dgx01-OSFP2\n"
    made = Made(pilot, tmp_path, lit, scans=scans)
    assert made.all_but("planned") == dict.fromkeys([*CORDS[:2], *CORDS[5:7]], "conflict")
    assert (made.cables[CORDS[4]]["serial"], made.cables[CORDS[0]]["source"]) == ("'=S5", "scans.csv;ibdiagnet2.db_csv")
    book = openpyxl.load_workbook(made.out / "as-built.xlsx")
    assert [row[-1] for row in book["Modules"].values][1:3] == ["ANOTHER;SN-dgx01-OSFP1", "SN-dgx01-OSFP2"]
    assert all(cell.data_type != "f" for row in book["Cables"] for cell in row)


def test_serials_by_port_alone(pilot, tmp_path):
    made = Made(pilot, tmp_path, scans="Port,Serial number\ndgx01:OSFP1,S1\nA1-01:OSFP2,S2\n")
    modules = openpyxl.load_workbook(made.out / "as-built.xlsx")["Modules"]
    assert [row[-1] for row in modules.values][1:3] == ["S1", "S2"]


def test_a_capture_patches_cables_and_contradicts_ticks(pilot, tmp_path):
    built = Built(pilot)
    built.swap("L000001", "L000003")
    del built.wires["L000005"], built.wires["L000006"]
    book = ticked(
        pilot / "cut-sheets.xlsx", lambda row: {"Status": "seated"} if row["Cable"] in (CORDS[0], CORDS[4]) else None
    )
    made = Made(pilot, tmp_path, saved(book, tmp_path / "ticks.xlsx"), save(built.text(), tmp_path, "fabric.txt"))
    assert made.all_but("patched") == {
        CORDS[0]: "conflict",
        CORDS[2]: "problem",
        CORDS[4]: "conflict",
        CORDS[5]: "planned",
    }
    assert set(made.cables[CORDS[4]]["source"].split(";")) == {"ticks.xlsx", "fabric.txt"}
    assert len(made.said["faults"]) == 3


def test_ticks_of_an_earlier_revision_count_where_the_cable_has_stayed(pilot, tmp_path):
    book = saved(ticked(pilot / "cut-sheets.xlsx", all_tested), tmp_path / "rev-1.xlsx")
    first = cableplan.load_plan(pilot).links.iloc[0]
    save(f"subject,event,value\n{first.z_device}:{first.z_port},dead-port,\n", tmp_path, "site.csv")
    revised = planned(save(PILOT.read_text() + "site: site.csv\n", tmp_path), tmp_path / "rev-2", "--baseline", pilot)
    made = Made(revised, tmp_path, book)
    assert len(made.all_but("passed")) == 1
    assert {stray["name"].partition(":")[0] for stray in made.said["not_in_plan"]} == {CORDS[0]}


def test_ticks_for_other_parts_are_conflicts_until_the_plans_own_sheet_is_ticked(pilot, tmp_path):
    other = planned(PILOT, tmp_path / "other", "--set", "lengths.dressing=5")  # the same ids and ports, on longer cords
    book = saved(ticked(other / "cut-sheets.xlsx", all_tested), tmp_path / "draft.xlsx", datetime(2027, 3, 1))
    made = Made(pilot, tmp_path, book, tests="Cable ID,Loss\nC1,0.2\n")
    assert (made.all_but("conflict"), len(made.said["faults"])) == ({}, 8)
    assert f"where the plan has {cableplan.load_plan(pilot).cables.part[0]}" in made.said["faults"][0]["action"]
    assert made.said["warnings"][0].startswith("draft.xlsx was not written for this plan")
    own = saved(ticked(pilot / "cut-sheets.xlsx", all_tested), tmp_path / "own.xlsx", datetime(2027, 3, 2))
    assert Made(pilot, tmp_path, book, own).all_but("passed") == {}


def test_another_plans_ticks_at_other_ports_are_conflicts_whatever_the_tester_says(pilot, tmp_path):
    other = planned(save(PILOT.read_text().replace("dgx01", "node1"), tmp_path), tmp_path / "other")
    book = saved(ticked(other / "cut-sheets.xlsx", all_tested), tmp_path / "a.xlsx")
    assert Made(pilot, tmp_path, book, tests="Cable ID,Loss\nC1,0.2\n").all_but("conflict") == {}


def test_a_tick_for_another_module_is_a_conflict(pilot, tmp_path):
    def single_mode(row):
        return all_tested(row) | (
            {"Module": "MMS4X00-NS (finned)"} if (row["Cable"], row["End"]) == (CORDS[0], "Z") else {}
        )

    made = Made(pilot, tmp_path, saved(ticked(pilot / "cut-sheets.xlsx", single_mode), tmp_path / "a.xlsx"))
    assert (made.all_but("passed"), made.said["warnings"]) == ({CORDS[0]: "conflict"}, [])


@pytest.mark.parametrize("event", ["MFP7E10,equivalent,AC-MPO", "C000001,part,AC-MPO-10M"])
def test_ticks_still_count_for_a_part_that_a_site_event_has_replaced(tmp_path, event):
    save(ACME, tmp_path, "acme.yaml")
    tree = one_dgx(parts={"catalogs": ["acme.yaml"], "vendors": ["nvidia"]})
    first = planned(save(tree, tmp_path), tmp_path / "rev-1")
    save(f"subject,event,value\n{event}\n", tmp_path, "site.csv")
    second = planned(save(tree | {"site": "site.csv"}, tmp_path), tmp_path / "rev-2", "--baseline", first)
    made = Made(second, tmp_path, saved(ticked(first / "cut-sheets.xlsx", all_tested), tmp_path / "a.xlsx"))
    assert (made.all_but("passed"), made.said["warnings"]) == ({}, [])


def test_retired_ids_are_called_that_and_a_work_order_is_passed_over(pilot, tmp_path):
    save("subject,event,value\nC000002,length,40\n", tmp_path, "site.csv")
    revised = planned(save(PILOT.read_text() + "site: site.csv\n", tmp_path), tmp_path / "rev-2", "--baseline", pilot)
    run("diff", pilot, revised, "-o", site := tmp_path / "returned")
    saved(ticked(pilot / "cut-sheets.xlsx", all_tested), site / "cut-sheets.xlsx")
    save(f"cable,serial\n{CORDS[1]},SN1\n", site, "serials.csv")
    made = Made(revised, tmp_path, site)
    assert made.all_but("passed") == {"C000009": "planned"}
    assert {(stray["name"], stray["why"][:23]) for stray in made.said["not_in_plan"]} == {
        (CORDS[1], "an earlier revision had")
    }
    unread, retired = made.said["warnings"]
    assert unread.startswith("not read: changes.csv, diff.json") and "3 are for cables that a revision" in retired


def test_a_tick_at_another_port_does_not_count_and_nor_does_the_reading(pilot, tmp_path):
    def elsewhere(row):
        return all_tested(row) | ({"Port": "30/1"} if (row["Cable"], row["End"]) == (CORDS[0], "Z") else {})

    made = Made(pilot, tmp_path, saved(ticked(pilot / "cut-sheets.xlsx", elsewhere), tmp_path / "a.xlsx"))
    assert (made.all_but("passed"), made.cables[CORDS[0]]["loss_db"]) == ({CORDS[0]: "pulled"}, "")


def test_an_earlier_phase_is_not_open_and_each_crew_has_its_progress(tmp_path):
    design = PILOT.read_text().replace("names: dgx01", 'names: "dgx[01-02]"')
    design += "crews: {hosts: A1, network: N1}\nphases: {1: dgx01, 2: dgx02}\n"
    plan = planned(save(design, tmp_path), tmp_path / "plan", "--phase", 2)
    tests = "Cable ID,Summary\n" + "".join(
        f"{cable},PASS\n" for cable in cableplan.load_plan(plan).cables.query("status == 'new'").cable
    )
    made = Made(plan, tmp_path, tests=tests)
    assert (made.result.exit_code, Counter(made.states.values())) == (0, {"passed": 8, "patched": 8})
    assert [(crew["crew"], crew["patched"], crew["tests"]) for crew in made.said["crews"]] == [
        ("hosts", 8, 8),
        ("network", 8, 0),
    ]


def test_the_record_may_live_beside_its_sources_and_an_edited_one_is_kept(pilot, tmp_path):
    site = shutil.copytree(SAMPLES / "site" / "returned", tmp_path / "site")
    command = ("asbuilt", pilot, site, "-o", site / "record")
    assert [run(*command).exit_code for _ in range(2)] == [0, 0]
    save("signed", site / "record", "as-built.pdf")
    assert [run(*command, *flags).exit_code for flags in ([], ["--force"])] == [2, 0]


def test_another_projects_workbook_is_refused(pilot, tmp_path):
    result = Made(pilot, tmp_path, Path(__file__).parent / "cases" / "release-0.1" / "cut-sheets.xlsx").result
    assert (result.exit_code, 'not of "pilot"' in result.stderr, (tmp_path / "record").exists()) == (2, True, False)
