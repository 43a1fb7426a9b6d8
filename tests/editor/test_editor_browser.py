"""The editor in headless Chromium, with the mouse and the keyboard. Every visit also checks for errors of the page."""

import json
import re

import pytest
from playwright.sync_api import expect
from support import SAMPLES, csv_rows, run, save
from support.browsers import chromium
from support.serving import serving

BUDGET = (SAMPLES / "budget.yaml").read_text()
MIGRATION = (
    (SAMPLES / "migration-before.yaml").read_text().replace("srv[001-256]", "srv[001-064]").replace("[1-4]", "1")
)
SMALL = """\
# A pilot.
format: 1
name: <b>pilot</b>
floor:
  rows:
    - {racks: "A[1-2],N1", x: 0, y: 0}  # by the door
    - {racks: "B[1-2]", x: 0, y: 12}
hosts:
  gpu: {model: Generic 100G server, names: "host[1-4]", racks: "A1,B1", per_rack: 2}
fabrics:
  data: {protocol: ethernet, speed: 100G, attach: {gpu: data}, rails: 1, leaf: {model: SN4600C, racks: N1, names: sw1}}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(save(SMALL, tmp_path_factory.mktemp("editor"), "hall.yaml")) as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        expect.set_options(timeout=60_000)  # Each step waits for a plan.
        yield started


@pytest.fixture
def visit(server, browser):
    page, faults, requests = browser.new_page(viewport={"width": 1440, "height": 900}), [], []
    page.on("console", lambda message: "409" in message.text or faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", lambda request: requests.append(request.url))

    def visiting(text):
        server.open(text)
        page.goto(server.address)
        return settled(page, "Saved")

    yield visiting
    page.close()
    assert faults == []
    assert all(url.startswith(f"http://127.0.0.1:{server.port}/") for url in requests)


def settled(page, status="Not saved"):
    expect(page.locator("#status")).to_have_text(status)
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#total-findings")).not_to_contain_text("advice follows")
    return page


def at(page, x, y):
    """Where a point of the floor is on the screen."""
    script = "(svg, [x, y]) => new DOMPoint(x, -y).matrixTransform(svg.getScreenCTM()).toJSON()"
    point = page.locator(".map > svg").evaluate(script, [x, y])
    return point["x"], point["y"]


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def drag_by(page, selector, dx, dy):
    (x, y), (x0, y0), (x1, y1) = middle(page, selector), at(page, 0, 0), at(page, dx, dy)
    drag(page, (x, y), (x + x1 - x0, y + y1 - y0))


def holds(page, text):
    expect(page.locator("#text")).to_have_value(re.compile(re.escape(text)))
    settled(page)


def shown(page, total, part="value"):
    text = page.inner_text(f"#total-{total} .{part}").replace(",", "").replace("\N{MINUS SIGN}", "-")
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def test_a_floor_that_is_changed_with_the_mouse_and_saved_checks_to_the_totals_shown(visit, server):
    page = visit(BUDGET)
    (length_before,) = shown(page, "length")
    drag_by(page, '[data-row]:has-text("R01")', 0, -1)
    holds(page, "x: 0, y: -1, front: -y}")
    drag(page, middle(page, '[data-rack="N02"]'), middle(page, '[data-rack="R32"]'))
    holds(page, "{racks: N02, ")
    page.click("text=Draw keep-out")
    drag(page, at(page, 1, 3.3), at(page, 1.5, 3.8))
    holds(page, "{name: keep-out-1, outline: [[1, 3.3], [1.5, 3.8]]}")
    page.click("text=Draw tray")
    page.mouse.click(*at(page, 5, -0.35))
    page.mouse.dblclick(*at(page, 5.05, 5.35))
    holds(page, "{name: tray-1, path: [[5, -0.4], [5, 5.4]]}")
    (length,) = shown(page, "length")
    assert shown(page, "length", "change") == pytest.approx([length - length_before]) and length != length_before
    assert server.design.read_text() == BUDGET
    totals = {name: shown(page, name) for name in ("optics", "network", "length", "copper", "findings")}

    page.click("#save")
    settled(page, "Saved")
    checked = json.loads(run("check", server.design, "--json").stdout)
    copper = sum(checked["links_by_media"].get(media, 0) for media in ("dac", "acc", "aec")) / checked["links"]
    severities = [finding["severity"] for finding in checked["findings"]]
    assert totals == {
        "optics": [round(checked["optics_max_w"], 1)],
        "network": [round(checked["network_max_w"], 1)],
        "length": [round(checked["ordered_length_m"], 1)],
        "copper": [pytest.approx(100 * copper, abs=0.06)],
        "findings": [severities.count("error"), severities.count("warning")],
    }
    expect(page.locator("#findings li")).to_have_count(len(severities))
    assert not checked["assumed_floor"] and shown(page, "length", "change") == []
    assert server.design.read_text().startswith(BUDGET[: BUDGET.index("  gpu:")])


def test_racks_devices_and_trays_are_dragged_and_each_step_is_undone(visit):
    page = visit(SMALL)
    drag_by(page, '[data-rack="B2"]', 2, 0)
    holds(page, "{racks: B2, x: 2.6, y: 12}")
    page.mouse.click(*middle(page, '[data-rack="N1"]'))
    expect(page.locator("#reach")).to_contain_text("Copper from sw1")
    expect(page.locator('[data-rack="A1"]')).to_have_class(re.compile("whole|part"))
    expect(page.locator('[data-rack="B1"]')).not_to_have_class(re.compile("whole|part"))
    (x, y), (_, y48), (_, y38) = (
        middle(page, each) for each in ('[data-device="sw1"]', '[data-u="48"]', '[data-u="38"]')
    )
    drag(page, (x, y), (x, y + y38 - y48))
    holds(page, "sw1: {rack: N1, u: 37}")  # It is 2 U high, and stood at U47.
    expect(page.locator("#reach")).to_contain_text("Copper from sw1")
    drag(page, middle(page, '[data-device="sw1"]'), middle(page, '[data-rack="A2"]'))
    holds(page, "sw1: {rack: A2, u: 37}")
    page.mouse.click(*at(page, -0.6, 6))
    page.keyboard.press("Delete")
    holds(page, "cross-east")
    expect(page.locator('[data-tray="cross-west"]')).to_have_count(0)
    for _ in range(4):
        page.keyboard.press("Control+z")
    expect(page.locator("#text")).to_have_value(SMALL)
    settled(page, "Saved")
    page.click("#redo")
    holds(page, "{racks: B2, x: 2.6, y: 12}")


def test_the_cost_follows_the_prices_and_a_total_with_new_gaps_is_not_called_better(visit, server):
    save("part,price,per_meter,currency\nSN4600C,10000,,EUR\naoc,100,2,EUR\n", server.design.parent, "prices.csv")
    page = visit(SMALL)
    expect(page.locator("#total-cost")).to_have_text("Costunknownadd parts.prices")
    page = visit(priced := SMALL + "parts: {prices: prices.csv, media: aoc}\n")
    (meters,) = shown(page, "length")  # of 8 AOCs, as each host has two ports
    expect(page.locator("#total-cost .value")).to_have_text(f"{10_000 + 8 * 100 + 2 * meters:,.0f} EUR")
    expect(page.locator("#total-cost .change")).to_have_text("without 1 unpriced line")  # the hosts

    page.fill("#text", priced.replace("y: 12", "y: 40"))
    (more_meters,) = shown(settled(page), "length", "change")
    expect(page.locator("#total-cost .worse")).to_have_text(f"+{2 * more_meters:.0f} EUR")

    page.fill("#text", priced.replace("y: 12", "y: 400"))  # No AOC reaches the two hosts in row B.
    expect(page.locator("#total-length .change")).to_contain_text("without 4 links")
    assert shown(page, "cost", "change")[0] < 0
    expect(page.locator("#totals > :not(#total-findings) :is(.better, .worse)")).to_have_count(0)


def test_an_error_shows_its_line_and_keeps_the_picture(visit):
    page = visit(SMALL)
    length = shown(page, "length")
    page.fill("#text", SMALL.replace("SN4600C", "<i>SN460"))
    expect(page.locator("#problems")).to_contain_text('Line 11fabrics.data.leaf.model: no model "<i>SN460"')
    expect(page.locator("[data-rack]")).to_have_count(5)
    assert shown(page, "length") == length
    drag_by(page, '[data-rack="B2"]', 2, 0)
    expect(page.locator("#message")).to_contain_text("the text has an error")
    page.fill("#text", SMALL.replace("B[1-2]", "B[1-3]"))
    expect(page.locator("[data-rack]")).to_have_count(6)
    expect(page.locator("#problems li")).to_have_count(0)


def test_a_change_on_disk_is_loaded_but_never_over_unsaved_work(visit, server):
    page = visit(SMALL)
    server.design.write_text(wider := SMALL.replace("B[1-2]", "B[1-4]"))
    expect(page.locator("[data-rack]")).to_have_count(7)
    page.fill("#text", wider.replace("A pilot", "Mine"))
    settled(page)
    server.design.write_text(theirs := wider.replace("B[1-4]", "B[1-5]"))
    expect(page.locator("#behind")).to_be_visible()
    page.keyboard.press("Control+s")
    expect(page.locator("#message")).to_contain_text("has changed on disk")
    assert server.design.read_text() == theirs
    page.click("#merge")
    expect(page.locator("[data-rack]")).to_have_count(8)
    page.click("#save")
    settled(page, "Saved")
    assert server.design.read_text() == theirs.replace("A pilot", "Mine")


def test_advice_is_applied_with_a_click(visit):
    page = visit(MIGRATION)
    expect(page.locator("#findings")).to_contain_text("saves")
    (watts,) = shown(page, "optics")
    advice = page.locator("#findings li", has_text="parts.vendors=generic,Arista").first
    saving = float(re.search(r"saves ([\d,.]+) W", advice.inner_text())[1].replace(",", ""))
    advice.get_by_text("Apply").click()
    holds(page, 'vendors: "generic,Arista"')
    assert shown(page, "optics") == pytest.approx([watts - saving])


def test_the_outputs_of_a_phase_are_written_behind_the_guards_of_plan(visit, server):
    page = visit(SMALL)
    page.fill("#text", SMALL.replace("A pilot", "Written") + 'phases: {1: "host[1-3]", 2: host4}\n')
    page.click("#write")
    page.select_option("#phase", "1")
    page.click("text=Save and write")
    expect(page.locator("#written")).to_contain_text("Wrote")
    assert "Written" in server.design.read_text()
    assert len(csv_rows(server.design.with_name("hall-plan") / "tables" / "links.csv")) == 3 * 2
    (report := server.design.with_name("hall-plan") / "report.html").write_text("edited")
    page.click("#write-now")
    expect(page.locator("#written")).to_contain_text("has been edited since it was written")
    assert report.read_text() == "edited"
    page.check("#force")
    page.click("#write-now")
    expect(page.locator("#written")).to_contain_text("Wrote")
    assert report.read_text() != "edited"
