"""report.html in headless Chromium. Every visit also checks for console errors and network requests."""

from dataclasses import replace
from functools import cache

import pytest
from playwright.sync_api import expect
from support import FLAT_OSFP, OSFP, apart, plan, sample_plan
from support.browsers import DESKTOP, PHONE, chromium, visiting
from support.labels import page_texts, two_hosts
from support.optics import cage
from support.site import one_dgx, revised

from cableplan.outputs.report import floor_html, floor_script, floor_styles, write_report


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def visit(browser, tmp_path_factory):
    @cache
    def written(result):
        write_report(result, file := tmp_path_factory.mktemp("report") / "report.html")
        return file

    return lambda result, *arguments, **options: visiting(browser, written(result), *arguments, **options)


@pytest.fixture(scope="module")
def halls():
    return sample_plan("two-halls")


@pytest.fixture(scope="module")
def small():
    return plan(two_hosts())


def find(page, query, title):
    page.fill("#query", query)
    page.press("#query", "Enter")
    expect(page.locator("#result h2")).to_have_text(title)
    return page.locator("#result")


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_a_cable_shows_its_ends_its_route_and_its_strands(width, visit, small):
    with visit(small, width) as page:
        for section in ("summary", "findings", "floor", "racks", "parts", "topology", "lengths"):
            expect(page.locator(f"#{section} h2")).to_be_visible()
        card = find(page, "C000009", "C000009")
        expect(card.locator(".place")).to_have_text(["A2-01:OSFP1P1", "N1-48:5/1"])
        # From the rear of A2 to that of N1, whose centers are at x 0.6 and 6, under the tray over their rear edges.
        assert card.locator(".marks polyline").get_attribute("points") == "0.6,-0.6 6,-0.6"
        # A type B cord takes position n to 13 - n.
        expect(card.locator(".strands title")).to_have_text("Positions 1, 2, 3, 4 at A arrive on 12, 11, 10, 9 at Z")
        expect(card.locator(".strands .lit")).to_have_count(8)
        expect(card.locator("h2")).to_be_in_viewport()


def test_every_name_of_a_port_finds_its_cable(visit, small):
    queries = ["c9", "C000009 A", "gpu-002:OSFP1P1", "GPU-002 ibp220s0", "gpu-002:mlx5_11", "a2-01:osfp1p1"]
    with visit(small) as page:
        for query in [*queries, "f-leaf-001:IB1/5/1", "f-leaf-001 5/1", " N1-48:5/1 "]:
            find(page, "A1", "A1")
            find(page, query, "C000009")
        expect(page.locator(".end.chosen > b")).to_have_text("Z")


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_devices_racks_bundles_and_idle_ports_have_cards(width, visit, small):
    with visit(small, width) as page:
        rows = find(page, "f-leaf-001", "f-leaf-001").locator("tbody tr")
        expect(rows.filter(has_text="C000009").locator("a")).to_have_text(
            ["IB1/5/1", "C000009", "L000009", "gpu-002 ibp220s0"]
        )
        assert page.locator("#result .ports").evaluate("(table) => table.scrollWidth <= table.clientWidth")
        expect(find(page, "f-leaf-001:32/2", "f-leaf-001 IB1/32/2")).to_contain_text("free")
        expect(find(page, "n1", "N1").locator("tbody td")).to_have_text(["B0001", "A1", "8", "B0002", "A2", "8"])
        page.click("#result >> text=B0002")
        expect(page.locator("#result tbody tr")).to_have_count(8)
        page.go_back()
        expect(page.locator("#result h2")).to_have_text("N1")
        expect(find(page, "leaf", "leaf")).to_contain_text("Did you mean f-leaf-001?")
        page.get_by_label("Close").click()
        expect(page.locator("#result")).to_be_hidden()


def test_suggestions_follow_the_keys_and_an_address_opens_its_card(visit, small):
    with visit(small, address="#find=gpu-001%3AOSFP1P2") as page:
        expect(page.locator("#result h2")).to_have_text("C000002")
        page.fill("#query", "gpu")
        expect(page.locator("#suggestions li")).to_have_count(2)
        for key in ("ArrowUp", "Enter"):
            page.press("#query", key)
        expect(page.locator("#result h2")).to_have_text("gpu-002")


def test_the_floor_zooms_and_pans_and_its_racks_open(visit, small):
    with visit(small) as page:
        rack = page.locator('#floor [data-rack="A2"]')
        page.locator("#floor").get_by_label("Zoom out").click()
        before = rack.bounding_box()
        rack.hover()
        page.mouse.down()
        page.mouse.move(before["x"] + before["width"] / 2 + 100, before["y"] + before["height"] / 2)
        page.mouse.up()
        assert rack.bounding_box()["x"] == pytest.approx(before["x"] + 100, abs=2)
        expect(page.locator("#result")).to_be_hidden()
        page.locator("#floor").get_by_label("Fit to the frame").click()
        assert rack.bounding_box()["width"] > 1.4 * before["width"]
        rack.click()
        expect(page.locator("#result h2")).to_have_text("A2")


def test_elevations_put_each_device_on_its_units_a_page_at_a_time(visit, small):
    with visit(small, PHONE) as page:
        expect(page.locator("#elevations figcaption a")).to_have_text(["A1", "A2"])
        first = page.locator("#elevations .units").first
        box, units = first.locator(".device").bounding_box(), first.bounding_box()
        # The host takes the lowest 8 of 48 units.
        assert box["y"] == pytest.approx(units["y"] + units["height"] * 40 / 48, abs=2)
        assert box["y"] + box["height"] == pytest.approx(units["y"] + units["height"], abs=2)
        page.get_by_label("Later racks").click()
        expect(page.locator("#elevations .device")).to_have_text(["f-leaf-001"])


def test_a_breakout_shows_every_leg_and_an_unresolved_link_says_so(visit):
    with visit(plan(apart(1, FLAT_OSFP, OSFP, "200G", hosts=3)), PHONE) as page:
        card = find(page, "gpu-002:p1", "C000001")
        expect(card.locator(".place")).to_have_text(["A-02:1", "N-01:1"])
        for end in card.locator(".end").all():
            expect(end).to_be_in_viewport(ratio=1)
        expect(card.locator(".legs td")).to_have_text(
            [
                "A1 A-01:1",
                "Z N-01:1",
                "L000001",
                "A3 A-03:1",
                "Z N-01:1",
                "L000003",
                "A4 Spare leg",
                "Z N-01:1",
                "spare",
            ]
        )
        expect(card.locator(".chosen > b")).to_have_text("A2")
        card.get_by_label("It carries 3 links").select_option("L000003")
        expect(card).to_contain_text("gpu-003 p1")
    with visit(plan(apart(5000, FLAT_OSFP, OSFP, media=["dac"])), PHONE) as page:
        expect(find(page, "gpu-001:p1", "L000001")).to_contain_text("No part was found")


def test_lengths_are_in_the_designs_unit(visit):
    with visit(plan(two_hosts(length_unit="ft") | {"floor": {}})) as page:
        expect(find(page, "C000001", "C000001").locator(".chips b")).to_contain_text(" ft")
        page.add_style_tag(content="#bom { display: none }")  # a part's description keeps the length that it is sold by
        assert " m " not in page.inner_text("main").replace(",", " ").replace("\n", " ")


def test_names_stay_text_on_the_screen_and_on_paper(visit, tmp_path):
    name, host = '=1+1<script>"</style></script>^~_', "a</script><img src=x>^~_&amp'\"%#+"
    with visit(plan(two_hosts({"names": host + "[1-2]"}, name=name)), PHONE) as page:
        expect(page.locator("h1")).to_have_text(name)
        assert page.title() == f"{name}: cabling report"
        page.locator("#examples a").last.click()
        expect(page.locator("#result .end").first).to_contain_text(host + "1")
        page.locator("#result .end a").first.click()
        expect(page.locator("#result h2")).to_have_text(host + "1")
        assert page.locator("img").count() == 0
        page.get_by_label("Close").click()
        page.pdf(path=tmp_path / "report.pdf", prefer_css_page_size=True)
    pages = page_texts(tmp_path / "report.pdf")
    assert all(f"{name}, rev 1" in text and f"page {n} of {len(pages)}" in text for n, text in enumerate(pages, 1))


def test_the_page_reads_without_scripts(visit, small):
    with visit(small, PHONE, java_script_enabled=False) as page:
        expect(page.locator('#floor [data-rack="N1"]')).to_be_visible()
        expect(page.locator("#topology svg")).to_be_visible()


def test_rooms_that_lie_far_apart_are_shown_one_at_a_time(visit):
    rows = [{"racks": "A[1-2]", "x": 0, "y": 0, "room": "west"}, {"racks": "N1", "x": 40, "y": 0, "room": "east"}]
    floor = {"rows": rows, "trays": [{"name": "duct", "path": [[0, 0.6], [40, 0.6]]}]}
    with visit(plan(two_hosts() | {"floor": floor}), PHONE) as page:
        page.locator("#floor .map").scroll_into_view_if_needed()
        west, east = (page.locator(f"#floor [data-rack={name}]") for name in ("A1", "N1"))
        expect(west).to_be_in_viewport()
        expect(east).not_to_be_in_viewport()
        page.select_option("#floor select", "east")
        expect(east).to_be_in_viewport()
        expect(find(page, "C000001", "C000001")).to_contain_text("A1 \u2192 duct \u2192 N1")
        expect(find(page, "duct", "duct")).to_contain_text("carries copper and fiber")


def test_lengths_are_rounded_as_on_the_sheets(visit, small):
    """The float 2.675 is a little under that, and 2.125 is an exact half."""
    lengths = [2.675, 2.125, *small.cables.routed_m[2:]]
    with visit(replace(small, cables=small.cables.assign(routed_m=lengths))) as page:
        for cable, shown in (("C000001", "2.67 m"), ("C000002", "2.12 m")):
            expect(find(page, cable, cable)).to_contain_text(f"Needs{shown}")


def printed(page, folder):
    page.pdf(path=folder / "report.pdf", prefer_css_page_size=True)
    return page_texts(folder / "report.pdf")


def test_paper_has_every_room_and_rack_with_a_scale_or_one_card_on_one_page(visit, halls, tmp_path):
    with visit(halls) as page:
        expect(page.locator("#elevations figure")).to_have_count(8)
        text = " ".join(printed(page, tmp_path))
        assert all(device in text.partition("Racks")[2] for device in halls.devices.device)
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        page.emulate_media(media="print")
        expect(page.locator("#floor .scale:visible")).to_have_text(["20 m", "1 m", "1 m"])  # the floor, and each hall
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        page.emulate_media(media="null")
        for name in ("C000001", "C000522", "L000529"):
            find(page, name, name)
            (sheet,) = printed(page, tmp_path)
            assert name in sheet and "Summary" not in sheet


def test_crews_addresses_and_the_sites_events_are_on_the_cards(visit):
    tree = one_dgx(crews={"north": "A*,N*"})
    with visit(revised(tree, plan(tree), "C000003,length,6", "f-leaf-001:IB1/20/1,dead-port,")) as page:
        card = find(page, "C000003", "C000003")
        expect(card).to_contain_text("crew north")
        expect(card).to_contain_text("C000003 length 6")
        expect(find(page, "f-leaf-001:20/1", "f-leaf-001 IB1/20/1")).to_contain_text("disabled: dead")
    tree = apart(1, FLAT_OSFP, OSFP, hosts=1)
    tree["fabrics"]["f"]["addressing"] = {"loopbacks": "10.9.0.0/24", "hosts": "10.1.0.0/24", "asn": 65001}
    result = plan(tree)
    with visit(result) as page:
        expect(find(page, "L1", "L000001")).to_contain_text(f"gpu-001 p1, {result.links.a_ip[0]}")
        expect(find(page, "f-leaf-001", "f-leaf-001")).to_contain_text(f"loopback {result.devices.loopback.max()}")


def test_a_channel_names_an_adapter_and_has_a_spans_measured_loss(visit):
    host = cage("QSFP28", 4, 25, {"mode": "1x25G", "lanes": 1})
    with visit(plan(apart(30, host, cage("SFP28", 1, 25, "1x25G"), "25G"))) as page:
        expect(find(page, "L1", "L000001").locator(".channel li").first).to_contain_text("in the adapter GEN-QSA")
    result = sample_plan("two-buildings")
    span = result.cables.cable[result.cables.loss_db.notna()].iloc[0]
    with visit(result, PHONE) as page:
        expect(find(page, span, span).locator(".channel")).to_contain_text("9,600 m, 4.100 dB")


def test_another_page_can_embed_the_floor_and_redraw_it(browser, small, tmp_path):
    start = """
    const map = (window.map = new FloorMap(document.querySelector(".map"), {
      onPick: (thing, event) => (window.picked = [thing.kind, thing.name, ...map.floorPoint(event)]),
    }));"""
    parts = (floor_styles(), floor_html(small), floor_script() + start)
    (tmp_path / "page.html").write_text(
        '<!DOCTYPE html><style>{}</style>{}<script type="module">{}</script>'.format(*parts)
    )
    rows = [{"racks": "A[1-2]", "x": 0, "y": 0}, {"racks": "N1", "x": 4, "y": 0}]
    moved = two_hosts() | {"floor": {"rows": rows, "keep_out": [{"name": "post", "outline": [[2, -0.6], [3, -0.2]]}]}}
    with visiting(browser, tmp_path / "page.html") as page:
        page.click("[data-rack=N1]")
        assert page.evaluate("picked") == ["rack", "N1", pytest.approx(6, abs=0.03), pytest.approx(0, abs=0.03)]
        page.evaluate("(markup) => map.redraw(markup)", floor_html(plan(moved)))
        page.click("[data-rack=N1]")
        assert page.evaluate("picked[2]") == pytest.approx(4, abs=0.03)
        page.click("[data-keep-out=post]")
        assert page.evaluate("picked") == [
            "keep-out",
            "post",
            pytest.approx(2.5, abs=0.03),
            pytest.approx(-0.4, abs=0.03),
        ]
