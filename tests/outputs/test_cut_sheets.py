from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from support import OSFP, apart, design, plan
from support.deliverables import Written, picked, rows, split_three_ways, two_hosts
from support.labels import page_texts
from support.site import one_dgx, revised

from cableplan.outputs.cut_sheets.excel import write_cut_sheets
from cableplan.outputs.cut_sheets.patching import patches
from cableplan.outputs.cut_sheets.pdf import write_cut_sheets_pdf
from cableplan.outputs.geometry import FloorPlan
from cableplan.outputs.labels.content import LabelChoice, chosen_labels
from cableplan.outputs.wording import spans
from cableplan.result.crews import racks_in_use


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return Written(two_hosts(), tmp_path_factory.mktemp("small"), "cut-sheets")


@pytest.fixture(scope="module")
def split(tmp_path_factory):
    return Written(split_three_ways(), tmp_path_factory.mktemp("split"), "cut-sheets")


def test_each_cable_is_pulled_once_and_patched_twice(small):
    ids = [f"C{n:06}" for n in range(1, 17)]
    assert [row["Cable"] for row in small.rows("cut-sheets", "Pull")] == ids
    assert Counter(row["Cable"] for row in small.rows("cut-sheets", "Patch")) == dict.fromkeys(ids, 2)


def test_a_patch_row_says_all_that_an_installer_needs(small):
    row = next(row for row in small.rows("cut-sheets", "Patch") if row["Rack"] == "N")
    assert picked(row, "U", "Device", "Port", "Side") == ("U48", "f-leaf-001", "1/1", "rear")
    assert picked(row, "Module", "Connector", "Polarity") == ("MMA4Z00-NS (finned)", "MPO-12 APC unpinned", "B")
    assert picked(row, "Far rack", "Far U", "Far device", "Far port") == ("A", "U01", "gpu-001", "OSFP4P2")
    assert picked(row, "Planned loss (dB)", "Loss limit (dB)") == (0.03, 0.73)  # 10 m at 3 dB/km, and 2 x 0.35


def test_patch_rows_run_down_each_rack_in_port_order(tmp_path):
    patch = Written(design(12, {"spine": None, "rails": 4}), tmp_path, "cut-sheets").rows("cut-sheets", "Patch")
    ports = [row["Port"] for row in patch if row["Device"] == "f-leaf-001"]
    assert ports == [f"{cage}/{port}" for cage in range(1, 13) for port in (1, 2)]
    units = [row["U"] for row in patch if row["Rack"] == "N01"]
    assert units == sorted(units, reverse=True)


def test_a_cable_is_pulled_from_the_first_rack_of_its_bundle_whichever_end_is_there(tmp_path):
    floor = {"rows": [{"racks": "N", "x": 0, "y": 0}, {"racks": "A", "x": 3, "y": 0}]}
    row = Written(two_hosts(floor=floor), tmp_path, "cut-sheets").rows("cut-sheets", "Pull")[0]
    assert picked(row, "From end", "From rack", "From device") == ("Z", "N", "f-leaf-008")
    assert picked(row, "To rack", "To device") == ("A", "gpu-001")


def test_pick_lists_add_up_to_the_bom(small):
    picks = Counter()
    for row in small.rows("cut-sheets", "Pick"):
        picks[row["Part"]] += row["Quantity"]
    assert picks == dict(zip(small.plan.bom.part, small.plan.bom.quantity, strict=True))
    assert sum(row["Count"] for row in small.rows("cut-sheets", "Bundles")) == 16


def test_a_breakout_is_pulled_once_and_has_a_patch_row_for_each_leg(split):
    assert [row["From device"] for row in split.rows("cut-sheets", "Pull")] == ["gpu-001, gpu-002", "gpu-003"]
    at_switch = [row for row in split.rows("cut-sheets", "Patch") if row["Rack"] == "N"]
    assert [picked(row, "Port", "Far end", "Far device") for row in at_switch] == [
        ("1/1", "A1", "gpu-001"),
        ("1/1", "A2", "gpu-002"),
        ("1/2", "A1", "gpu-003"),
        ("1/2", "A2", "spare leg: cap it"),
    ]
    assert at_switch[-1]["Loss limit (dB)"] == ""


def test_empty_cages_are_listed_to_stay_capped(small):
    capped = [row["Ports"] for row in small.rows("cut-sheets", "Leave capped") if row["Device"] == "f-leaf-001"]
    assert capped[0].startswith("2 to 32")


def test_a_port_that_the_site_reported_dead_is_capped_as_such(tmp_path):
    tree = one_dgx()
    write_cut_sheets(revised(tree, plan(tree), "f-leaf-001:IB1/1/1,dead-port,"), tmp_path / "a.xlsx")
    capped = {
        row["Why"]: row["Ports"] for row in rows(tmp_path / "a.xlsx", "Leave capped") if "leaf-001" in row["Device"]
    }
    assert capped["unused receptacle; reported dead: IB1/1/1"] == "1/1"


@pytest.mark.parametrize(
    ("names", "said"),
    [
        ("1 2 3 5 7 8", "1 to 3, 5, 7, 8"),
        ("A5 A6 B1 B2 B3", "A5, A6, B1 to B3"),
        ("BMC 1/9 1/10 1/11", "BMC, 1/9 to 1/11"),
    ],
)
def test_neighboring_ports_are_named_as_a_span(names, said):
    assert spans(names.split()) == said


def test_existing_cables_are_not_pulled_or_picked(small, tmp_path):
    cables = small.plan.cables.assign(status=["existing"] * 6 + ["new"] * 10)
    write_cut_sheets(replace(small.plan, cables=cables), path := tmp_path / "book.xlsx")
    assert len(rows(path, "Pull")) == 10
    assert sum(row["Quantity"] for row in rows(path, "Pick") if row["Category"] == "cable") == 10
    assert Counter(row["Status"] for row in rows(path, "Patch")) == {"existing": 12, "": 20}
    assert [picked(row, "Cables", "Ends") for row in rows(path, "Progress")] == [(10, 10), (0, 10)]


def test_lengths_follow_the_designs_unit(tmp_path):
    written = Written(design(1, {"spine": None}, length_unit="ft"), tmp_path, "cut-sheets")
    assert written.rows("cut-sheets", "Pull")[0]["Length (ft)"] == 23  # a 7 m cord
    assert "23 ft" in next(page for page in written.pages() if "Pull from" in page)


def test_the_pdf_has_each_cable_on_a_pull_sheet_at_both_ends_and_on_a_face(small):
    pages = small.pages()
    pull, patch = (" ".join(page for page in pages if title in page) for title in ("Pull from A", "Far device"))
    for cable in small.plan.cables.cable:
        assert (pull.count(cable), patch.count(cable)) == (1, 3)
    assert f"Route {small.plan.routes.trays[0]}" in pull


def test_the_contents_and_the_index_lead_to_the_right_pages(small):
    pages = small.pages()
    marks = {mark.get_title(): mark.get_dest().get_index() for mark in small.pdf().get_toc() if not mark.level}
    for section, title in (("Racks", "Rack A"), ("Pull sheets", "Pull from A"), ("Patch sheets", "Patch A")):
        assert f"{section} {marks[section] + 1} " in pages[0]
        assert title in pages[marks[section]]
    assert f"Patch: page {marks['Patch sheets'] + 1}" in pages[marks["Racks"]]


@pytest.mark.parametrize(("paper", "size"), [("letter", (792, 612)), ("a4", (842, 595))])
def test_long_names_are_printed_whole_and_inside_the_margins(tmp_path, paper, size):
    stem = "a-host-with-a-very-long-name.hall-a.row-17.site.example.internal-"
    tree = two_hosts(paper=paper, name="A long name " * 16, gpu={"racks": "A", "names": f"{stem}[1-2]"})
    written = Written(tree, tmp_path, "cut-sheets")
    for page in written.pdf():
        assert tuple(map(round, page.get_size())) == size
        text = page.get_textpage()
        left, bottom, right, top = zip(*map(text.get_rect, range(text.count_rects())), strict=True)
        assert min(left) > 24 and max(right) < size[0] - 24 and min(bottom) > 18 and max(top) < size[1] - 24
    assert "".join(page for page in written.pages() if "Patch N" in page).replace(" ", "").count(stem) == 16


def test_links_with_no_part_are_listed_and_marked(tmp_path):
    written = Written(apart(60, OSFP, OSFP, "800G", media=["dac"]), tmp_path, "cut-sheets")
    assert [row["Link"] for row in written.rows("cut-sheets", "Unresolved")] == ["L000001"]
    assert written.rows("cut-sheets", "Pull") == []
    assert any("Links with no part" in page and "L000001" in page for page in written.pages())
    assert any("Patch N" in page and "1 (no part was found)" in page for page in written.pages())


def test_a_cable_of_a_stated_length_that_no_tray_serves_has_no_route_to_follow(small, tmp_path):
    write_cut_sheets(replace(small.plan, routes=small.plan.routes.assign(trays="", segments="")), tmp_path / "a.xlsx")
    assert {row["Route"] for row in rows(tmp_path / "a.xlsx", "Pull")} == {"unknown: no tray joins these racks"}


def test_a_floor_too_large_for_one_page_names_every_rack_on_its_parts(tmp_path):
    floor = {"rows": [{"racks": "A", "x": 0, "y": 0}, {"racks": "N,R[001-160]", "x": 3, "y": 0}]}
    pages = Written(two_hosts(floor=floor), tmp_path, "cut-sheets").pages()
    parts = " ".join(page for page in pages if "Floor plan part" in page).split()
    assert {f"R{n:03}" for n in range(1, 161)} <= set(parts)


def test_characters_that_the_font_lacks_are_reported_on_the_cover(tmp_path):
    cover = Written(two_hosts(name="Зал Δ 数据"), tmp_path, "cut-sheets").pages()[0]
    assert "Зал Δ ??" in cover
    assert "2 characters shown here as ?" in cover


def test_a_route_is_drawn_along_its_trays():
    trays = [{"name": "T", "path": [[-1, 1], [2, 1], [2, 5], [9, 5]]}]
    floor = {"rows": [{"racks": "A", "x": 0, "y": 0}, {"racks": "N", "x": 4, "y": 4}], "trays": trays}
    result = plan(two_hosts(floor=floor))
    route = result.routes[["a_rack", "a_side", "z_rack", "z_side", "segments"]].iloc[0]
    corners = [(0, 0.6), (0, 1), (2, 1), (2, 5), (4, 5), (4, 4.6)]
    assert FloorPlan(result).route_line(*route) == [pytest.approx(point) for point in corners]


@pytest.mark.parametrize("height_u", [1, 2])
def test_devices_that_share_their_units_are_drawn_side_by_side_and_labeled_by_name(height_u, tmp_path):
    sled = {"extends": "Generic 100G server", "height_u": height_u, "side_by_side": 4}
    fabric = {"protocol": "ethernet", "speed": "100G", "attach": {"gpu": "data"}, "rails": 1, "spine": None}
    written = Written(design(3, fabric, host="Sled", switch="SN4600C", models={"Sled": sled}), tmp_path, "cut-sheets")
    number = next(n for n, page in enumerate(written.pages()) if "elevation" in page and "gpu-001" in page)
    text = written.pdf()[number].get_textpage()
    left, bottom = zip(*(text.get_charbox(text.search(f"gpu-00{n}").get_next()[0])[:2] for n in (1, 2, 3)), strict=True)
    assert np.diff(left) == pytest.approx([246 / 4] * 2, abs=0.2)  # the elevation is 246 points wide
    assert np.ptp(bottom) < 0.2
    labels = chosen_labels(written.plan, LabelChoice(["cable"]))
    assert {place.partition(":")[0] for place in labels.near[labels.end == "A"]} == {"gpu-001", "gpu-002", "gpu-003"}


def test_tags_adapters_and_built_in_optics_are_shown(small, tmp_path):
    modules = small.plan.modules
    at_leaf = modules.device.str.contains("leaf")
    modules = modules.assign(status=np.where(at_leaf, "built-in", "new"), adapter=np.where(at_leaf, "", "QSA-1"))
    result = replace(small.plan, cables=small.plan.cables.assign(tag=[f"V-{n}" for n in range(16)]))
    patch = patches(replace(result, modules=modules), racks_in_use(result))
    assert set(patch.socket) == {"built-in optic", "MMA4Z00-NS-FLT (flat) in adapter QSA-1"}
    write_cut_sheets(result, book := tmp_path / "book.xlsx")
    assert [rows(book, sheet)[0]["Tag"] for sheet in ("Build", "Pull", "Patch")] == ["V-0", "V-0", "V-8"]
    write_cut_sheets_pdf(result, tmp_path / "sheets.pdf")
    assert "".join(page_texts(tmp_path / "sheets.pdf")).count("V-15") == 4  # to build, to pull, and at both ends
