"""A link sheet's part or measured length wins, and is still checked."""

import pytest
from support import OSFP, QSFP112, messages, plan_stating
from support.optics import TWIN, through_panels, wired


def pinned(meters, part, ports=OSFP):
    return wired({"a": ports, "z": ports}, [f"a,p1,z,p1,{meters},{part}"], "800G")


@pytest.mark.parametrize(
    ("meters", "part", "parts"),
    [
        (1, "MCP4Y10-N002", ["MCP4Y10-N002"]),
        (1, "mcp4y10", ["MCP4Y10-N001"]),
        (1, "980-9IA0Q-00N01A", ["MCP4Y10-N01A"]),
        (1, "MMS4X50-NM", ["MMS4X50-NM"] * 2 + ["GEN-OS2-B-LCUPC-1M"] * 2),
        (1, "MMS4X00-NS", ["MMS4X00-NS"] * 2 + ["GEN-OS2-B-MPO12APC-2M"] * 2),  # it needs 2 m of fiber
        (9, "OSFP-800G-DR8; MMS4X00-NM; MFP7E30-N015", ["OSFP-800G-DR8", "MMS4X00-NM"] + ["MFP7E30-N015"] * 2),
    ],
)
def test_a_pinned_part_wins(meters, part, parts):
    result = pinned(meters, part)
    assert [*result.modules.part, *result.cables.part] == parts


@pytest.mark.parametrize(
    ("meters", "part", "cause"),
    [
        (1.2, "MCP4Y10-N001", "it is only 1 m long"),
        (1, "MCP4Y10-N001-FLT", "its flat OSFP plug does not fit"),
        (3, "MCA4J80-N003", "it does not run ethernet"),
        (51, "MMA4Z00-NS", "it reaches 50 m"),
        (9, "MMS4X00-NM;MFP7E10-N010", "MFP7E10 is OM3, and these modules are single-mode"),
        (9, "MMA4Z00-NS;GEN-OM4-A-MPO12APC-10M", "position 1 arrives at 1, not at 12"),
        (9, "MMA4Z00-NS;GEN-OM4-B-MPO12UPC-10M", "APC does not mate with UPC"),
        (9, "MMA4Z00-NS;MMS4X00-NM", "MMA4Z00-NS is multimode and MMS4X00-NM is single-mode"),
        (1, "MCP4Y1O-N002", "did you mean MCP4Y10-N002"),
        (9, "OSFP-800G-DR8-2-P", "the connector of OSFP-800G-DR8-2-P is unknown"),
        (1, "MCP4Y10-N001;MMA4Z00-NS", "a link takes one DAC"),
    ],
)
def test_a_pinned_part_that_fails_is_an_error_and_is_not_replaced(meters, part, cause):
    result = pinned(meters, part)
    assert (result.has_errors, len(result.cables), len(result.modules)) == (True, 0, 0)
    assert cause in messages(result, "no-media")[0]


def test_a_pin_on_one_link_holds_for_its_neighbor_in_the_cage():
    result = wired({"a": TWIN, "y": QSFP112, "z": QSFP112}, ["a,p1/1,y,p1,2,MMS4X00-NM", "a,p1/2,z,p1,2,"])
    assert result.links.media.tolist() == ["single-mode"] * 2


def test_a_measured_length_takes_no_margin_and_is_checked_against_reach():
    assert pinned(50, "").links[["routed_m", "length_m", "media"]].to_numpy().tolist() == [[50, 50, "multimode"]]
    assert "it reaches 10000 m" in messages(pinned(10001, ""), "no-media")[0]


def test_a_measured_length_through_panels_lengthens_the_trunk():
    result = plan_stating(through_panels(QSFP112, "400G", "single-mode"), "gpu-001", length=200)
    assert result.cables.query("kind == 'trunk'").length_m.tolist() == [200]
    assert result.links.routed_m.tolist() == [200]
