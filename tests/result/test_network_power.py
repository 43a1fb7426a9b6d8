"""The whole network's watts, against sums by hand. Each of the user's modules draws 10 W, and 8 W typically."""

import json

import pytest
from support import QSFP112, design, messages, model, plan_with, run, save
from support.deliverables import Written, figures, needs_libreoffice, picked, recalculated

from cableplan.result.totals.power import network_power, network_power_by, rack_power

CATALOG = """
vendor: Acme
modules:
  DR4: {plug: QSFP112 4x100G, standard: 400GBASE-DR4, connector: MPO-12 APC, max_w: 10, typical_w: 8}
"""
CARD = model("line-card", 2, QSFP112 | {"name": "p{slot}/{cage}"}, height_u=0, max_w=1100, typical_w=700)
CHASSIS = {"kind": "switch", "height_u": 10, "max_w": 1000, "slots": {"fabric": {"card": "Card", "count": 4}}}
OPTIC = {"standard": "400GBASE-DR4", "connector": "MPO-12 APC"}
BUILT_IN = {"lanes": 4, "lane_gbps": [100], "modes": ["1x400G"], "optic": OPTIC}


def tree(switch, card=CARD, **top):
    """Eight hosts with a link each to one switch."""
    fabric = {"protocol": "ethernet", "rails": 1, "leaf": {"racks": "N"}, "spine": None}
    floor = {"rows": [{"racks": "A", "x": 0, "y": 0}, {"racks": "N", "x": 3, "y": 0, "power_kw": 3}]}
    parts = {"media": ["single-mode"], "vendors": ["Acme", "generic"], "catalogs": ["catalog.csv"]}
    models = {"H": model("server", 1, QSFP112, max_w=500, includes_optics=True), "S": switch, "Card": card}
    return design(8, fabric, "H", "S", gpu={"racks": "A"}, floor=floor, models=models, parts=parts, **top)


def planned(switch, card=CARD, **top):
    return plan_with(tree(switch, card, **top), catalog=CATALOG)


def watts(plan):
    return picked(network_power(plan), "network_max_w", "network_typical_w")


def test_a_chassis_counts_its_cards():
    plan = planned(CHASSIS)
    assert watts(plan) == (1000 + 4 * 1100 + 16 * 10, 1000 + 4 * 700 + 16 * 8)
    assert plan.power.total_max_w.tolist() == [500] * 8 + [1000 + 4 * 1100 + 8 * 10]
    assert "5.48 kW" in messages(plan, "rack-power")[0]


def test_a_card_whose_maximum_includes_its_optics():
    assert watts(planned(CHASSIS, CARD | {"includes_optics": True})) == (5400 + 8 * 10, 3800 + 16 * 8)


@pytest.mark.parametrize(("keys", "typical"), [({"typical_w": 600}, 600 + 16 * 8), ({}, 1500 + 8 * 8)])
def test_a_switch_whose_maximum_includes_its_optics(keys, typical):
    plan = planned(model("switch", 8, QSFP112, max_w=1500, includes_optics=True, **keys))
    assert watts(plan) == (1500 + 8 * 10, typical)
    assert (plan.power.total_max_w.iloc[-1], plan.power.optics_max_w.sum()) == (1500, 16 * 10)


def test_a_typical_draw_stands_in_for_an_unknown_maximum():
    chassis = {key: value for key, value in CHASSIS.items() if key != "max_w"} | {"typical_w": 600}
    card = {key: value for key, value in CARD.items() if key != "max_w"}
    plan = plan_with(tree(chassis, card), catalog=CATALOG.replace("max_w: 10, typical_w: 8", "typical_w: 30"))
    total = 600 + 4 * 700 + 16 * 30
    assert picked(network_power(plan), "network_estimated_w", "network_unknown") == (total, {"S": 1, "Card": 4})
    assert watts(plan) == (total, total)
    assert picked(rack_power(plan).iloc[1], "total_max_w", "unknown_devices") == (600 + 4 * 700 + 8 * 30, 5)


def test_unknown_and_estimated_watts_are_named():
    chassis = {key: value for key, value in CHASSIS.items() if key != "max_w"}
    plan = planned(chassis, CARD | {"unconfirmed": ["max_w"]})
    found = picked(network_power(plan), "network_max_w", "network_estimated_w", "network_unknown")
    assert found == (4400 + 160, 4400, {"S": 1})
    assert picked(rack_power(plan).iloc[1], "total_max_w", "unknown_devices") == (4400 + 80, 1)


def test_by_rack_fabric_and_phase():
    plan = planned(CHASSIS, phases={1: "gpu-[001-002]", 2: "gpu-[003-008]"})
    totals = {key: network_power_by(plan, key).set_index(key).max_w.to_dict() for key in ("rack", "fabric", "phase")}
    assert totals == {"rack": {"A": 80, "N": 5480}, "fabric": {"f": 5560}, "phase": {1: 2140, 2: 3420}}


def test_check_prints_the_network(tmp_path):
    save(CATALOG, tmp_path, "catalog.csv")
    path = save(tree(CHASSIS), tmp_path)
    assert json.loads(run("check", path, "--json").stdout)["network_max_w"] == 5560
    assert "5,560 W maximum" in run("check", path).stdout


@needs_libreoffice
def test_the_energy_cost_follows_the_yellow_cells(tmp_path):
    save(CATALOG, tmp_path, "catalog.csv")
    written = Written(tree(CHASSIS), tmp_path, "procurement")
    book = written.open("procurement.xlsx")
    for label, cell in book["Power budget"].iter_rows(max_col=2):
        cell.value = {"PUE": 1.5, "Tariff (price per kWh)": 0.2, "Years": 3}.get(label.value, cell.value)
    assert written.summary("procurement", "Power budget")["Energy cost a year"] == "type a tariff"
    budget = figures(recalculated({"typed.xlsx": book}, tmp_path)["typed.xlsx"], "Power budget")
    # 3,928 W x 8,760 h x 1.5 = 51,614 kWh
    labels = ("Network energy a year (kWh)", "Energy cost a year", "Energy cost over the years")
    assert picked(budget, *labels) == (51_614, 10_323, 30_968)


def test_a_co_packaged_switch():
    plan = planned(model("switch", 8, BUILT_IN, max_w=2500))
    assert watts(plan) == (2500 + 8 * 10, 2500 + 8 * 8)
