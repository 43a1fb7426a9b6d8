"""The one look-up: ids, tags, the places that labels print, and names as people type them."""

from dataclasses import replace

import pytest
from support import OSFP, QSFP112, plan, sample_plan
from support.optics import through_panels

import cableplan
from cableplan.core.errors import Place
from cableplan.outputs.labels.cables import end_labels
from cableplan.outputs.labels.racks import panel_strips
from cableplan.result.lookup.resolver import Resolver

UP_TO_A_SUPERPOD = [
    "starter",
    "budget",
    "colo",
    "end-of-row",
    "enterprise-tor",
    "migration",
    "two-halls",
    "superpod-127",
]
UP_TO_A_SUPERPOD += ["dragonfly-plus", "gb200-nvl72", "gigapod", "migration-before", "spectrum-x", "superpod"]


@pytest.fixture(scope="module")
def pod(superpod):
    return Resolver(superpod)


def names(resolver, text):
    return [reading.name for reading in resolver.find(text)]


def cable_at(result, device, label):
    return result.ends.cable[(result.ends.device == device) & (result.ends.label == label)].item()


@pytest.mark.parametrize("sample", UP_TO_A_SUPERPOD)
def test_each_place_on_each_label_leads_to_its_cable(sample):
    result = sample_plan(sample)
    resolver, printed = Resolver(result), set()
    for labels in (end_labels(result, (result.cables.cable != "").to_numpy()), panel_strips(result)):
        printed |= {*zip(labels.near, labels.cable, strict=True), *zip(labels.far, labels.cable, strict=True)}
    assert len(printed) >= len(result.cables)
    for place, cable in printed:
        if place.endswith(" legs"):
            assert cable in resolver.find(place)[0].cables, place
        elif place != "spare leg":
            assert [set(reading.cables) for reading in resolver.find(place)] == [{cable}], place


def test_a_place_is_the_label_and_a_number_after_a_name_is_both():
    superpod = sample_plan("superpod")
    pod = Resolver(superpod)
    # Port 21 of a QM9700 is the first of cage 11.
    switch = superpod.ends.device[(superpod.ends.label == "21") & superpod.ends.ports.str.contains(";")].iloc[0]
    row = superpod.devices.set_index("device").loc[switch]
    (labeled,) = pod.find(f"{row.rack}-{row.u:02}:21")
    assert labeled.cables == (cable_at(superpod, switch, "21"),)
    assert [(one.name, one.how) for one in pod.find(f"{switch}:21")] == [
        (f"{switch}:21", "label"),
        (f"{switch}:IB1/11/1", "number"),
    ]
    with pytest.raises(cableplan.InputError, match=r"site.csv:4: .* could be .*:21 .* or .*IB1/11/1"):
        pod.one(f"{switch}:21", ["port"], Place("site.csv", 4))
    assert cableplan.explain(superpod, f"{switch}:21")["other_readings"][0]["id"] == f"{switch}:IB1/11/1"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *((text, "C000412") for text in ("412", "C-412", '"C000412"', "C000412-A", "c412", "cable 412", " #412\n")),
        ("link L412", "L000412"),
        *((text, "dgx052") for text in ("dgx52", "DGX052", "dgx052.example.com", "dgx52.example.com")),
        *((text, "dgx052") for text in ("A13-25", "A13-26", "a13 u26", "rack A13, U25")),
        ("compute-leaf-14", "compute-leaf-014"),
        *((text, "A13") for text in ("A13", "rack A13")),
        ("rack a1", "A01"),
        *(
            (text, "dgx052:ibp192s0")
            for text in (
                "dgx052 ibp192s0",
                "dgx052 port ibp192s0",
                "dgx052.example.com:ibp192s0",
                "dgx52 mlx5_9",
                "A13-25:OSFP2P2",
                "A13 U25, port OSFP2-P2",
            )
        ),
    ],
)
def test_spellings(pod, text, name):
    assert names(pod, text) == [name]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("compute-leaf-014 10/3", 'compute-leaf-014 has no port "10/3"'),
        ("C0004129", "no cable C004129"),
        ("C000412-Z7", "C000412 has no end Z7"),
        ("dgx052.example.com:nope", 'dgx052 has no port "nope"'),
        ("dgz052", "did you mean dgx052"),
        ("", "give a cable such as"),
        ("9" * 5000, "the plan has no"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_there_is_not_found(pod, text, cause):
    assert pod.find(text) == []
    assert cause in pod.why_not(text)


def test_a_wrong_port_still_leads_to_its_device(pod):
    assert pod.device_in("compute-leaf-014 10/3").name == "compute-leaf-014"


def test_a_panel_port_is_its_cord_and_a_spare_leg_has_no_link():
    resolver = Resolver(
        plan(through_panels(QSFP112, "400G", "single-mode", 3, meters=100, switch=OSFP, spare_fibers=8))
    )
    (front,), (rear,), (spare,) = (resolver.find(f"A-PP48:{port}") for port in ("A3", "A3 rear", "A4"))
    assert (front.links, rear.links, rear.cables, rear.ends) == (("L000003",), ("L000003",), ("C000002",), ("A3",))
    assert front.cables != rear.cables
    assert (spare.is_spare, spare.links, spare.cables, front.is_spare) == (True, (), ("C000002",), False)


def test_a_tag_stands_before_a_loose_id_and_ties_with_an_exact_one(superpod):
    tags = ["412", "C000009", "Row 7/a;Row 7/b"] + [""] * (len(superpod.cables) - 3)
    resolver = Resolver(replace(superpod, cables=superpod.cables.assign(tag=tags)))
    assert names(resolver, "412") == ["C000001", "C000412"]
    assert resolver.one("412", ["cable"], Place("")).name == "C000001"
    assert names(resolver, "row 7/A") == names(resolver, "Row 7/b") == ["C000003"]
    with pytest.raises(cableplan.InputError, match=r"could be C000002 .* or C000009"):
        resolver.one("C000009", ["cable"], Place(""))
