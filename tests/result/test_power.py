"""Watts, heat and energy, against hand arithmetic."""

import pytest
from support import OSFP, QSFP_DD, apart, design, messages, model, plan
from support.optics import wired

from cableplan.result.summary.headline import summarize
from cableplan.result.totals.power import power_by, rack_power


def one_link(switch_keys, power_kw=None, **top):
    """A 500 W host and a switch, each with a module of 17 W at most and 15 W typically."""
    tree = apart(40, model("server", 1, OSFP, max_w=500), OSFP, "800G") | top
    tree["models"]["S"] |= switch_keys
    tree["floor"]["rows"][0]["room"], tree["floor"]["rows"][1]["room"] = "east", "west"
    if power_kw:
        tree["floor"]["rows"][1]["power_kw"] = power_kw
    return plan(tree)


@pytest.mark.parametrize(("included", "total"), [(False, 1017), (True, 1000)])
def test_optics_are_counted_once(included, total):
    result = one_link({"max_w": 1000, "includes_optics": included})
    assert rack_power(result).total_max_w.tolist() == [517, total]
    assert result.power.optics_max_w.tolist() == [17, 17]


def test_a_full_qm9700_draws_its_published_maximum_and_no_more(superpod):
    assert superpod.power.set_index("device").total_max_w["compute-spine-001"] == 1720


def test_optics_can_take_a_rack_over_its_limit():
    assert not messages(one_link({"max_w": 1000, "includes_optics": True}, 1), "rack-power")
    (message,) = messages(one_link({"max_w": 1000}, 1), "rack-power")
    assert "Rack N can draw 1.02 kW, with 0.02 kW of optics, over its limit of 1 kW" in message


def test_a_rack_is_not_passed_in_silence_when_a_devices_watts_are_unknown():
    assert "The S has no `max_w`" in messages(one_link({}, 1), "unknown-device-power")[0]
    assert not messages(one_link({}), "unknown-device-power")


def test_a_cage_is_not_passed_in_silence_when_its_modules_watts_are_unknown():
    result = wired({"a": QSFP_DD | {"max_w": 10}, "z": QSFP_DD}, ["a,p1,z,p1,200,QDD-400G-DR4"])
    assert any("at most 10 W" in message for message in messages(result, "unknown-cage-limit"))
    assert summarize(result)["estimated_w"] == 2 * 12


def test_heat_energy_and_cost():
    summary = summarize(one_link({}, power={"pue": 1.5, "tariff": 0.1}))
    assert summary["heat_btu_h"] == 116.0  # 34 W x 3.412
    assert summary["yearly_kwh"] == 394.2  # 30 W x 8,760 h x 1.5
    assert summary["yearly_cost"] == 39.42
    assert summary["power_by_room"]["west"] == {"optics_max_w": 17, "optics_typical_w": 15, "estimated_w": 0}


def test_no_tariff_gives_no_cost():
    summary = summarize(one_link({}))
    assert (summary["yearly_kwh"], summary["pue"], summary["yearly_cost"]) == (262.8, None, None)


def test_every_way_of_totaling_gives_the_same_watts():
    result = plan(design(32, parts={"media": ["acc", "multimode"]}))
    assert set(result.cables.kind) == {"acc", "fiber"}
    expected = 17 * len(result.modules) + 2 * 1.5 * (result.cables.kind == "acc").sum()
    for key in ("part", "device", "rack", "room", "fabric"):
        assert power_by(result, key).optics_max_w.sum() == expected
