"""Bundles: their size, their ids in a revision, and their build sheets."""

from dataclasses import replace

import pytest
from support import QSFP112, design, model, plan
from support.deliverables import Written, picked, rows, two_hosts
from support.labels import page_texts

import cableplan
from cableplan.outputs.cut_sheets.excel import write_cut_sheets
from cableplan.outputs.cut_sheets.packet import packet_of
from cableplan.outputs.cut_sheets.pdf import write_cut_sheets_pdf

U_CM = 4.445
FLOOR = {"rows": [{"racks": "A", "x": 0, "y": 0}, {"racks": "N", "x": 3, "y": 0}]}


def sizes(result):
    return result.cables.groupby("bundle").size().to_dict()


def hosts(count, **top):
    """Hosts of 8 U from the bottom of rack A, with 8 cords each to one switch at the top of rack N."""
    keys = {"floor": FLOOR, "gpu": {"racks": "A", "per_rack": 4}, "parts": {"media": ["multimode"]}} | top
    return design(count, {"leaf": {"racks": "N"}, "spine": None, "rails": 1}, **keys)


def revised(tree, baseline, **options):
    return cableplan.plan(cableplan.design_from_dict(tree), baseline=baseline, **options)


def test_a_bundle_holds_at_most_max_cables():
    assert sizes(plan(hosts(2, bundles={"max_cables": 6}))) == {"B0001": 6, "B0002": 6, "B0003": 4}


def test_issued_bundles_neither_shrink_nor_grow():
    issued = plan(hosts(2))
    grown = revised(hosts(3, bundles={"max_cables": 6}), issued)
    assert sizes(grown) == {"B0001": 16, "B0002": 6, "B0003": 2}
    assert sizes(revised(hosts(3), revised(hosts(2), grown))) == {"B0001": 16, "B0004": 8}


def test_each_phase_has_bundles_of_its_own_which_keep_their_ids():
    tree = hosts(2, phases={"1": "gpu-001", "2": "gpu-002"})
    first = revised(tree, None, phase=1)
    assert sizes(plan(tree)) == sizes(revised(tree, first, phase=2)) == {"B0001": 8, "B0002": 8}
    # A smaller size after the first phase changes only what is still to be made.
    second = revised(tree | {"bundles": {"max_cables": 4}}, first, phase=2)
    assert sizes(second) == {"B0001": 8, "B0003": 4, "B0004": 4}
    assert second.cables.cable.tolist() == plan(tree).cables.cable.tolist()


@pytest.mark.parametrize(("unit", "step", "set_back"), [("m", "cm", 36), ("ft", "in", 14)])
def test_an_end_is_set_back_by_as_much_as_its_port_is_nearer_the_tray(unit, step, set_back, tmp_path):
    # The second host is 8 U higher: 14 in, or 35.56 cm.
    written = Written(hosts(2, length_unit=unit), tmp_path, "cut-sheets")
    build = [
        picked(row, "Order", f"From stagger ({step})", f"To stagger ({step})")
        for row in written.rows("cut-sheets", "Build")
    ]
    assert build == [(order, set_back * (order > 8), 0) for order in range(1, 17)]
    assert next(page for page in written.pages() if "Laid out" in page).count(f"{set_back} {step}") == 8


def test_under_a_raised_floor_the_highest_port_reaches_farthest():
    result = plan(hosts(2))
    stagger = packet_of(replace(result, segments=result.segments.assign(from_height_m=-0.3))).stagger
    assert 100 * stagger.start_m == pytest.approx([8 * U_CM] * 8 + [0] * 8)


def test_within_a_rack_the_bundle_starts_at_the_switch():
    fabric = {"protocol": "ethernet", "rails": 1, "leaf": {"racks": "A"}, "spine": None}
    keys = {"floor": FLOOR, "gpu": {"racks": "A"}, "models": {"H": model("server", 1, QSFP112)}}
    stagger = packet_of(
        plan(design(3, fabric, host="H", switch="SN5600", parts={"media": ["multimode"]}, **keys))
    ).stagger
    assert 100 * stagger.start_m == pytest.approx([0, U_CM, 2 * U_CM])
    assert stagger.finish_m.tolist() == [0, 0, 0]


def test_a_pull_sheet_has_the_routed_length_and_the_slack_to_store(tmp_path):
    written = Written(two_hosts(), tmp_path, "cut-sheets")
    length, routed, slack = picked(written.rows("cut-sheets", "Pull")[0], "Length (m)", "Routed (m)", "Slack (m)")
    assert 0 < slack == pytest.approx(length - routed, abs=0.011)
    page = next(page for page in written.pages() if "Pull from" in page)
    assert ("Length Routed Slack" in page, f" {routed:g} m" in page, f" {slack:g} m" in page) == (True, True, True)


def test_the_workbook_and_the_pdf_round_a_length_alike(tmp_path):
    """The float 2.675 is a little under that, though 100 times it is 267.5."""
    result = plan(two_hosts())
    result = replace(result, cables=result.cables.assign(routed_m=2.675))
    write_cut_sheets(result, tmp_path / "a.xlsx")
    write_cut_sheets_pdf(result, tmp_path / "a.pdf")
    assert {row["Routed (m)"] for row in rows(tmp_path / "a.xlsx", "Pull")} == {2.67}
    assert "".join(page_texts(tmp_path / "a.pdf")).count(" 2.67 m") == 16
