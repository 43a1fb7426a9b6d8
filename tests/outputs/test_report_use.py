"""What people see in report.html after typing and clicking, in Chromium and in Firefox."""

from contextlib import contextmanager

import pytest
from support import SAMPLES, csv_rows, run, sample_plan
from support.browsers import ChromiumReader, FirefoxReader, chromium, firefox, visiting

from cableplan.outputs.report import write_report


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """Four DGX H100 of 10.2 kW fit in 41 kW, but not with their optics. One rack has only three."""
    root = tmp_path_factory.mktemp("reports")
    limit = ["--set", "floor.rack.power_kw=41"]
    run("plan", SAMPLES / "superpod.yaml", "-o", root / "superpod", "--only", "report", *limit)
    (root / "two-halls").mkdir()
    write_report(sample_plan("two-halls"), root / "two-halls" / "report.html")
    return root


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def reading(request, folders):
    @contextmanager
    def opened(sample):
        file = folders / sample / "report.html"
        if request.param == "chromium":
            with visiting(browser, file) as page:
                yield ChromiumReader(page)
        else:
            browser.get("about:blank")
            browser.get(file.as_uri())
            yield FirefoxReader(browser)

    with chromium() if request.param == "chromium" else firefox() as browser:
        yield opened


def test_a_place_means_its_label_and_a_number_offers_both_readings(reading):
    with reading("superpod") as reader:
        reader.finds("N01-47:21", "C001049")
        reader.sees("#result .notice")
        reader.finds("compute-leaf-002:21", "C001049")
        reader.sees_in("#result .notice", "could also mean", "the port that InfiniBand tools give this number")
        reader.click("#result .notice", "compute-leaf-002:IB1/11/1")
        reader.sees("#result h2", "C000166")


def test_a_ticket_shows_the_gpu_what_drops_and_the_spares(reading):
    with reading("superpod") as reader:
        reader.finds("dgx052 ibp192s0", "C000412")
        reader.sees(".end .place", "A13-25:OSFP2P2", "N01-35:10/2")
        reader.sees_in(".end.chosen", "GPU 5", "rack A13 U25")
        # 2% of the hosts' 508 modules is 10.16.
        reader.sees_in(".channel li:first-child", "also drops L000411", "The plan holds 11 spares")
        reader.click(".end.chosen", "dgx052")
        reader.sees_in("#result tbody:nth-of-type(2)", "Cage OSFP2: module MMA4Z00-NS-FLT", "L000411", "L000412")


def test_a_link_shows_its_whole_channel_and_a_spare_leg_none(reading):
    with reading("two-halls") as reader:
        reader.finds("L000529", "L000529")
        reader.sees("#result .chips b", "256 m")
        # OS2 loses 0.4 dB/km.
        cord, adapter = "3 m, 0.001 dB", "0.350 dB"
        reader.sees(".channel .number", "", cord, adapter, "250 m, 0.100 dB", adapter, cord, "")
        reader.sees_in(".channel", "Module at A MMS4X00-NM", "Module at Z MMS4X00-NM")
        reader.finds("WN1-PP48:C5", "C000522")
        reader.sees("#result .notice", "Spare. WN1-PP48:C5 carries no link.")
        reader.sees(".channel")
        reader.sees(".legs i", "spare")  # the other of its two


def test_the_card_and_the_address_follow_what_is_typed(reading):
    with reading("superpod") as reader:
        for query, kind in [("C000412", "cable"), ("C000413", "cable"), ("A13", "rack")]:
            reader.type(query)
            reader.sees("#result header div", f"{kind.upper()} {query}")
            assert reader.address == f"#find={query}"
        reader.click("#result .elevation", "A13")
        reader.click("#result .chips")  # which closes the suggestions
        reader.click("#result table", "N01")
        reader.sees("#result h2", "N01")
        for title in ("A13", "A13", "C000413", "C000412"):
            reader.back()
            reader.sees("#result h2", title)
        for query in ("C0004129", "compute-leaf-014 10/3"):
            reader.type(query)
            reader.sees("#result header div", f"NO MATCH {query}")
        reader.click("#result", "compute-leaf-014")
        reader.sees("#result h2", "compute-leaf-014")
        reader.type("C000009")
        reader.sees("#result h2", "C000009")
        reader.click("#result [aria-label=Close]")
        reader.sees("#result")
        assert reader.address == ""


def test_loose_spellings_find_their_thing(reading):
    spellings = {"412": "C000412", "dgx52": "dgx052", "C-412": "C000412", "A13-26": "dgx052", "rack A13": "A13"}
    with reading("superpod") as reader:
        for query, title in spellings.items():
            reader.finds(query, title)
        reader.type("compute-leaf-14")
        reader.sees("#suggestions li", "compute-leaf-014 device")


def test_the_arrow_keys_go_through_a_trunks_links(reading):
    with reading("two-halls") as reader:
        reader.finds("C000522", "C000522")
        reader.run("() => document.getElementById('link-choice').focus()", None)
        for leg in (2, 3, 4):
            reader.press("ArrowDown")
            reader.sees(".end > b", f"A{leg}", f"Z{leg}")
        assert reader.address.startswith("#find=C000522 L000532")


def test_the_verdict_comes_first_and_leads_to_each_overloaded_rack(reading):
    with reading("superpod") as reader:
        assert "warnings to read" in reader.shown("main h2")[0]
        reader.sees_in("#verdict", "31 racks over the power limit")
        reader.sees("#verdict button", "and 23 more")
        reader.click("#verdict", "and 23 more")
        reader.click("#verdict", "B15")
        # Four hosts, 364 W of optics, and the typical 98 W of a switch that states no maximum.
        reader.sees_in("#result", "262 W more than its limit", "41.3 kW of 41.0 kW")
        assert len(reader.shown("#floor [data-rack].load-over")) == 31


def test_findings_and_the_floor_lead_to_their_subjects(reading):
    with reading("superpod") as reader:
        reader.sees_in("#elevations", "dgx001")
        reader.click("#finding-single-tray-path summary")
        reader.sees_in("#finding-single-tray-path", "between [-0.75, 0.6] and [12.75, 0.6] m")
        reader.click("#finding-single-tray-path", "and 33 more")
        reader.click("#finding-single-tray-path", "compute-leaf-016")
        reader.sees("#result h2", "compute-leaf-016")
        reader.click("#finding-unknown-cage-limit summary")
        reader.click("#finding-unknown-cage-limit", "Generic 400G server")
        reader.sees_in("#result", "MODEL", "ufm1, ufm2")
        reader.click("#floor [data-tray-name=over-B01]")
        reader.sees_in("#result", "TRAY over-B01", "% full", "Between")


def test_the_figures_equal_bom_csv_and_power_csv(reading, folders):
    bom, power = (csv_rows(folders / "superpod" / "tables" / name) for name in ("bom.csv", "power.csv"))
    with reading("superpod") as reader:
        reader.sees("#bom td a", *(line["part"] for line in bom))
        columns = ("quantity", "spares", "order_quantity")
        reader.sees("#bom td.number", *(f"{int(line[column]):,}" for line in bom for column in columns))
        unlisted = sum(int(line["order_quantity"]) for line in bom if line["lifecycle"] == "unlisted")
        reader.sees_in("#verdict", f"{unlisted} pieces of the order flagged unlisted")
        (module,) = (line for line in bom if line["part"] == "MMA4Z00-NS")
        reader.finds("mma4z00-ns", "MMA4Z00-NS")
        reader.sees_in("#result", f"Order {int(module['order_quantity']):,}:", module["order_number"])

        most, typical = (sum(float(row[f"optics_{name}_w"]) for row in power) / 1000 for name in ("max", "typical"))
        reader.sees_in(".tiles", f"Optics power {most:.1f} kW at most; {typical:.1f} kW typical")
        leaves = [row for row in power if row["rack"] == "N01" and row["device"].startswith("compute")]
        reader.finds(leaves[0]["device"], leaves[0]["device"])
        total, optics = (float(leaves[0][name]) for name in ("total_max_w", "optics_max_w"))
        reader.sees_in("#result .chips", f"{total:,g} W at most", f"{optics:,g} W of optics")
        reader.finds("N01", "N01")
        optics = sum(float(row["optics_max_w"]) for row in power if row["rack"] == "N01")
        reader.sees_in("#result .chips", f"{optics:,.0f} W of optics")
