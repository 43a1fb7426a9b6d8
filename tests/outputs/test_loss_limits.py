"""Each fiber's test and limit, and what the workbook makes of readings."""

import pytest
from support import design, plan, sample_plan
from support.deliverables import (
    Written,
    figures,
    needs_libreoffice,
    picked,
    recalculated,
    rows,
    split_three_ways,
    through_panels,
    two_hosts,
)

from cableplan.result.fiber_tests import fiber_tests

MEASURED = "Measured loss (dB)"


def limits(result):
    tests = fiber_tests(result).tests
    assert tests.test.is_unique
    return dict(zip(tests.test, tests.limit_db, strict=True))


def test_a_limit_is_the_planned_loss_and_two_connections_but_never_over_the_budget():
    # 10 m of multimode loses 0.03 dB.
    assert limits(plan(two_hosts()))["C000001"] == 0.73
    assert limits(plan(two_hosts(tests={"connector_loss": "0.5 dB"})))["C000001"] == 1.03
    generous = plan(through_panels(two_hosts(tests={"connector_loss": 2})))
    used = {limit for limit in limits(generous).values() if limit < 4}  # a spare leg has no optic
    assert used == set(generous.links.loss_limit_db)


def test_trunk_legs_and_the_channels_through_them_have_limits():
    halls = sample_plan("two-halls")
    tests = fiber_tests(halls).tests
    legs = tests[tests.kind == "trunk leg"]
    # 16 trunks of 18 legs, and 250 m at 0.4 dB/km. A channel adds two adapters, and two cords of 3 m.
    assert (len(legs), set(legs.planned_db), set(legs.limit_db)) == (16 * 18, {0.1}, {0.8})
    assert (tests.limit_db == 1.5).sum() == 256
    assert len(tests) - len(legs) == 512 + 256  # no test for the 256 links on copper


def test_each_leg_of_a_splitter_is_a_test_of_its_own(tmp_path):
    written = Written(split_three_ways(), tmp_path, "cut-sheets")
    ids = ["C000001-A1", "C000001-A2", "C000002-A1"]
    assert (written.folder / "test-ids.csv").read_text().split() == ids
    assert [row["Test"] for row in written.rows("cut-sheets", "Patch") if row["Rack"] == "N"] == [*ids, ""]


def test_both_ends_of_a_channel_through_panels_name_one_test(tmp_path):
    written = Written(through_panels(), tmp_path, "cut-sheets")
    named = [row["Test"] for row in written.rows("cut-sheets", "Patch") if row["Test"]]
    assert sorted(named) == sorted(2 * (written.folder / "test-ids.csv").read_text().split())
    page = next(page for page in written.pages() if "by the names on their legs" in page)
    trunk = written.plan.cables.cable[written.plan.cables.kind == "trunk"].iloc[0]
    assert f"A1 {trunk} leg A1" in page


@needs_libreoffice
def test_progress_counts_each_failed_link_once_and_flags_what_it_cannot_judge(tmp_path):
    written = Written(through_panels(), tmp_path, "cut-sheets")
    patch = written.rows("cut-sheets", "Patch")
    one, two, three, four, five = [row["Test"] for row in patch if row["Rack"] == "A" and "gpu" in row["Device"]][:5]
    leg = next(row["Test"] for row in patch if "rear" in row["Port"])
    readings = {
        "passed.xlsx": {(one, "A"): 0.8, (leg, "N"): 0},
        "far end.xlsx": {(one, "N"): 4.2},
        "failed.xlsx": {(one, "A"): 4.2, (one, "N"): 4.2, (two, "A"): -4.2, (three, "A"): "4.2 dB", (leg, "A"): 9}
        | {(four, "A"): 1.5, (five, "A"): 1.4},  # both within the optics' budget, and the first over its limit
    }
    books = {name: written.open("cut-sheets.xlsx") for name in readings}
    for name, book in books.items():
        for sheet, status in (("Devices", "mounted"), ("Pull", "pulled"), ("Patch", "tested")):
            headers = [cell.value for cell in book[sheet][1]]
            for cells in book[sheet].iter_rows(min_row=2):
                row = dict(zip(headers, cells, strict=True))
                row["Status"].value = status
                if sheet == "Patch":
                    row[MEASURED].value = readings[name].get((row["Test"].value, row["Rack"].value))
    books = recalculated(books, tmp_path)

    def outcome(name):
        by_rack = [picked(row, "Problems", "Done") for row in rows(books[name], "Progress")]
        return by_rack, picked(figures(books[name]), "Problems", "Losses over the limit", "Readings to correct")

    assert outcome("passed.xlsx") == ([(0, 1), (0, 1)], (0, 0, 0))
    assert outcome("far end.xlsx") == ([(1, pytest.approx(0.99))] * 2, (1, 1, 0))
    assert outcome("failed.xlsx") == ([(5, pytest.approx(0.99)), (3, pytest.approx(0.99))], (5, 3, 2))
    results = {row["Test"]: row["Result"] for row in rows(books["failed.xlsx"], "Patch") if row["Rack"] == "A"}
    assert picked(results, two, three, four, five, leg) == ("negative", "not a number", "fail", "pass", "fail")


def test_a_leg_behind_cassettes_is_measured_through_them():
    fabric = {"protocol": "ethernet", "speed": "100G", "attach": {"gpu": "data"}, "rails": 1, "spine": None}
    keys = {"floor": two_hosts()["floor"], "gpu": {"racks": "A"}, "parts": {"media": ["single-mode"]}}
    tree = design(1, fabric | {"leaf": {"racks": "N"}}, host="Generic 100G server", switch="SN4600C", **keys)
    result = plan(through_panels(tree))
    assert set(zip(result.fittings.kind, result.fittings.loss_db, strict=True)) == {("cassette", 0.6)}
    trunk = result.cables.cable[result.cables.kind == "trunk"].item()
    # 2 x 0.6 dB and 2 x 0.35 dB. A few meters of single-mode lose under 0.005 dB.
    assert {limit for test, limit in limits(result).items() if test.startswith(trunk)} == {1.9}
