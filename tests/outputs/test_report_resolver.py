"""The page's look-up reads a text as the resolver does."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest
from support import OSFP, QSFP112, design, model, plan, sample_plan
from support.browsers import chromium, visiting
from support.optics import through_panels

from cableplan.outputs.labels.cables import end_labels
from cableplan.outputs.labels.racks import panel_strips
from cableplan.outputs.report import write_report
from cableplan.outputs.report.rendering import scripts
from cableplan.result.lookup.resolver import Resolver

# The page's own scripts, on the page's own tables.
READINGS = f"""async (texts) => {{
{scripts("elements", "wording", "tables", "port_readings", "resolver")}
await loadCabling();
return texts.map(readingsOf);
}}"""
# Each is entered in the search box, as a scanner does it.
CARDS = """async (texts) => {
  const [box, result] = ["query", "result"].map((id) => document.getElementById(id));
  const seen = [];
  for (const text of texts) {
    const shown = new Promise((done) => new MutationObserver(done).observe(result, { childList: true }));
    box.value = text;
    box.form.requestSubmit();
    await shown;
    seen.push(result.querySelector("h2").innerText);
  }
  return seen;
}"""
ODD = ["", "0", "412", "C-12", '"C000012"', "C000002-A", "c2 leg z2", "C000002-Z77", "link L12", "L1 A", "cable #7"]
ODD += ["Row 7/A", "C000003", "rack", "constructor", "9" * 400, "a1", "rack a01", ":", "gpu-1.example.com:p1"]


def tagged_cassettes():
    result = plan(through_panels(QSFP112, "400G", "single-mode", hosts=3, meters=900, switch=OSFP, spare_fibers=8))
    tags = ["412", "C000003", "Row 7/a;Row 7/b"] + [""] * (len(result.cables) - 3)
    return replace(result, cables=result.cables.assign(tag=tags))


def sleds():
    models = {"Sled": model("server", 1, QSFP112, height_u=2, side_by_side=4), "S": model("switch", 8, OSFP)}
    return plan(design(6, {"rails": 1, "spine": None}, "Sled", "S", models=models))


PLANS = {name: partial(sample_plan, name) for name in ("superpod", "two-halls", "colo", "migration")}
PLANS |= {"cassettes": tagged_cassettes, "sleds": sleds}


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def some(random, rows, count):
    return random.sample(rows, min(count, len(rows)))


def printed_places(result):
    printed = set()
    for labels in (end_labels(result, (result.cables.cable != "").to_numpy()), panel_strips(result)):
        printed |= {*zip(labels.near, labels.cable, strict=True), *zip(labels.far, labels.cable, strict=True)}
    return sorted(printed)


def spellings(resolver, random):
    """Of ports, devices and racks, with some that are wrong."""
    devices = resolver.plan.devices.set_index("device")
    for port in some(random, resolver.index.ports.to_dict("records"), 25):
        name, (rack, u) = port["device"], devices.loc[port["device"], ["rack", "u"]]
        starts = [
            name,
            name.upper(),
            f"{name}.example.com",
            name.replace("00", ""),
            f"{rack}-{u:02}",
            f"{rack} U{u + 1}",
        ]
        ends = [port["port"], port["label"], port["cage"], *port["aliases"].split(";"), "21", "HCA-1", "Et1/1", "p01"]
        yield from (random.choice(starts) + random.choice([":", " ", " port ", ", "]) + end for end in ends)
        yield random.choice([*starts, rack, f"rack {rack.lower()}"])
    for fitting in some(random, resolver.plan.fittings.to_dict("records"), 3):
        panel, slot = fitting["device"], fitting["slot"]
        yield from (f"{panel}:{slot}{rest}" for rest in ("", "1", "04", "2 rear", "6 (front)", f"1-{slot}3", "99"))


@pytest.mark.parametrize("name", PLANS)
def test_the_page_and_the_resolver_agree_and_labels_lead_to_their_cables(name, browser, tmp_path):
    result, random = PLANS[name](), Random(1)
    resolver, places = Resolver(result), some(random, printed_places(result), 150)
    texts = [*ODD, *spellings(resolver, random), *(place for place, _ in places)]
    write_report(result, tmp_path / "report.html")
    with visiting(browser, tmp_path / "report.html") as page:
        for text, found in zip(texts, page.evaluate(READINGS, texts), strict=True):
            expected = resolver.find(text)
            assert [(one["kind"], one["name"], one["how"], one["isExact"]) for one in found] == [
                (one.kind, one.name, one.how, one.is_exact) for one in expected
            ], text
            for one, right in zip(found, expected, strict=True):
                for key in ("cables", "links", "ports", "ends") * (right.kind not in ("device", "rack")):
                    assert tuple(one[key]) == getattr(right, key), text
        labels = [(place, cable) for place, cable in places if not place.endswith((" legs", "spare leg"))][:25]
        assert page.evaluate(CARDS, [place for place, _ in labels]) == [cable for _, cable in labels]
