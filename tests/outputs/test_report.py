"""What report.html holds, read without a browser."""

import gzip
import json
from base64 import b64decode
from io import BytesIO

import numpy as np
from bs4 import BeautifulSoup
from support import FLAT_OSFP, OSFP, apart, design, plan, plan_with, sample_plan
from support.labels import two_hosts
from support.prices import CORD, FINNED, one_host

from cableplan.outputs.report import write_report


def page_of(result, folder):
    write_report(result, folder / "report.html")
    return BeautifulSoup((folder / "report.html").read_text(encoding="utf-8"), "lxml")


def texts(page, selector):
    return [" ".join(element.get_text(" ").split()) for element in page.select(selector)]


def test_the_figures_are_those_of_the_samples_hand_arithmetic(tmp_path):
    page = page_of(sample_plan("end-of-row"), tmp_path)
    # 1,024 host links and 512 uplinks on fiber, and 512 uplinks on 256 twin-port ACCs.
    assert texts(page, ".tile b")[:6] == ["128", "48", "2,048", "1,792", "1,536", "26.9 kW"]
    assert texts(page, "#summary .legend li") == ["ACC 512", "multimode 1,536"]
    bars = [texts(panel, "dd") for panel in page.select("#lengths .panel")]
    assert [sum(int(count) for count in counts) for counts in bars] == [256, 1536]
    assert texts(page, "#topology tbody tr") == [
        "Leaves and spines 1,024 400G 409.6 Tb/s",
        "Hosts and leaves 1,024 400G 409.6 Tb/s",
    ]
    # Each unit's 32 hosts are drawn as one.
    assert [len(page.select(f"#topology rect.tier-{tier}")) for tier in range(3)] == [4, 32, 16]
    assert page.select_one("#topology .edges")["d"].count("M") == 32
    assert not page.select(".draft")


def test_trays_are_shaded_by_fill_and_the_fullest_is_marked(tmp_path):
    tree = two_hosts()
    # A cord of 3 mm has 7.07 square mm. Of a tray of 200, 8 cords fill 28% and 16 fill 57%.
    tree["floor"] = tree["floor"] | {
        "tray": {"width": "20 mm", "depth": "10 mm"},
        "trays": [
            {"name": "west", "path": [[-1, 0.6], [0.3, 0.6]]},
            {"name": "main", "path": [[0.3, 0.6], [7, 0.6]]},
            {"name": "idle", "path": [[7, 0.6], [7, 5]]},
        ],
    }
    page = page_of(plan(tree), tmp_path)
    trays = {tray.title.text: tray.select("path")[-1]["class"] for tray in page.select("[data-tray]")}
    assert trays == {"idle: 0% full": ["fill-0"], "west: 28.3% full": ["fill-3"], "main: 56.5% full": ["fill-4"]}
    assert [mark.parent["data-tray"] for mark in page.select(".trays .fullest")] == ["main"]


def test_racks_are_shaded_by_their_whole_load_and_all_that_tie_are_named(tmp_path):
    tree = two_hosts()
    tree["floor"] = tree["floor"] | {"rack": {"power_kw": 10.25}}
    page = page_of(plan(tree), tmp_path)
    # A DGX H100 draws 10.2 kW, and its four modules 17 W each.
    assert {rack["data-rack"]: rack["class"] for rack in page.select("[data-rack]")} == {
        "A1": ["load-over"],
        "A2": ["load-over"],
        "N1": ["load-1"],
    }
    assert texts(page, "#floor dd")[:3] == ["100.2% in racks A1 , A2", "10.3 kW in racks A1 , A2", "136 W in rack N1"]


def test_trays_above_one_another_are_named_and_told_apart(tmp_path):
    page = page_of(sample_plan("colo"), tmp_path)
    basket, raceway, _ = page.select("[data-tray]")
    assert (basket["data-tray"], basket["class"]) == ("basket", ["under"])
    assert (basket["style"], raceway["style"]) == ("--width: 0.3px", "--width: 0.14px")
    assert texts(page, ".captions text") == ["basket", "raceway", "raceway-east", "column"]
    assert len({caption["transform"] for caption in page.select(".captions g")}) == 4


def test_what_is_ordered_has_the_spares_and_not_what_exists(tmp_path):
    result = sample_plan("migration")
    page, ordered = page_of(result, tmp_path), result.bom.groupby("category").order_quantity.sum()
    cables, modules = texts(page, ".tile")[3:5]
    assert cables.startswith(f"Cables 512 {ordered['cable']} ordered, with") and cables.endswith("; 256 existing")
    assert modules.startswith(f"Modules 1,152 {ordered['module']} ordered, with") and modules.endswith("; 768 existing")
    chips = [chip.split(" ", 1) for chip in texts(page, "#lengths .chips li")]
    assert sum(int(count) for count, kind in chips if kind in ("to buy", "spare")) == ordered["cable"]
    assert sum(int(count) for count, kind in chips if kind == "existing") == 256


def test_costs_have_their_currency_and_a_line_with_no_price_is_not_free(tmp_path):
    prices = f"part,price,currency\n{FINNED},1000,EUR\n{CORD},50.5,EUR\n"
    page = page_of(plan_with(one_host(prices="prices.csv"), prices=prices), tmp_path)
    # 4 modules and 8 cords. The host, the switch and the other modules have no price.
    assert texts(page, ".tile")[-1] == "Cost, EUR 4,404 without 3 lines with no price"
    assert sorted(texts(page, "#bom td:last-child")) == ["4,000.00", "404.00", "no price", "no price", "no price"]


def test_the_topology_counts_devices_and_draws_them_to_size(tmp_path):
    page = page_of(sample_plan("superpod"), tmp_path)
    compute, *_, oob = page.select(".fabric")
    # Three units of 32 hosts, one of 31, and each of the two UFM hosts on leaves of its own.
    assert sorted(float(node["width"]) for node in compute.select("rect.tier-0")) == [3, 3, 54.2, 56, 56, 56]
    assert "oversubscription: leaf 1:1" in texts(compute, ".facts dd")[0]
    # 22 other hosts, and the 80 switches of the other fabrics.
    assert ", and 102 devices of 5 other models" in texts(oob, ".graph li")[-1]


def test_long_tiers_are_drawn_in_groups(tmp_path):
    page = page_of(plan(design(320, {"core": {}})), tmp_path)
    assert "Leaves: 80 80 \N{MULTIPLICATION SIGN} QM9700 in groups of up to 2" in texts(page, ".graph li")
    assert len(page.select("#topology rect.tier-1")) == 40


def test_an_embedded_table_unpacks_to_the_plans(superpod, tmp_path):
    packed = page_of(superpod, tmp_path).select_one("#table-ends").string
    head, _, steps = gzip.decompress(b64decode(packed)).partition(b"\n")
    table, stream = json.loads(head), BytesIO(steps)
    for column in table["columns"]:
        codes = np.frombuffer(stream.read(table["rows"] * column["size"]), f"<i{column['size']}").cumsum()
        assert [column["values"][code] for code in codes] == list(superpod.ends[column["name"]])


def test_a_plan_with_errors_and_no_cables_says_so(tmp_path):
    page = page_of(plan(apart(5000, FLAT_OSFP, OSFP, media=["dac"])), tmp_path)
    assert texts(page, ".draft") == ["DRAFT: the plan has 1 error"]
    assert texts(page, ".tile.error") == ["Links 1 1 with no part"]
    assert texts(page, "#verdict h2")[0].startswith("Not fit to issue: 1 error")
    assert page.select_one(".finding.error").has_attr("open")
    assert texts(page, "#lengths p") == ["The plan has no cables."]


def test_the_same_plan_gives_the_same_bytes(superpod, tmp_path):
    for name in "ab":
        write_report(superpod, tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
