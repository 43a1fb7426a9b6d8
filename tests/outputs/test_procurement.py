"""procurement.xlsx. Two DGX H100 on eight leaves take 8 flat and 8 finned twin-port modules, and 16 cords."""

from collections import Counter
from dataclasses import replace

import pytest
from support import OSFP, apart, save
from support.deliverables import (
    Written,
    cells,
    figures,
    fill_in,
    needs_libreoffice,
    picked,
    recalculated,
    rows,
    through_panels,
    two_hosts,
)

from cableplan.outputs.procurement import write_procurement

FINNED, FLAT = "MMA4Z00-NS", "MMA4Z00-NS-FLT"


@pytest.fixture(scope="module")
def priced(tmp_path_factory):
    folder = tmp_path_factory.mktemp("priced")
    save(f"part,price\n{FINNED},1000.50\nQM9700,20000\n", folder, "quote.csv")
    parts = {"media": ["multimode"], "spares": {"module": "25%"}, "prices": "quote.csv"}
    return Written(two_hosts(parts=parts, power={"pue": 1.5, "tariff": 0.1}), folder, "procurement")


@pytest.fixture(scope="module")
def halls(tmp_path_factory):
    return Written(through_panels(), tmp_path_factory.mktemp("halls"), "procurement,labels")


def lines(written):
    return {row["Part"]: row for row in written.rows("procurement", "BOM")}


def test_the_bom_is_the_table_and_then_the_label_stock(halls):
    *parts, stock = halls.rows("procurement", "BOM")
    table = halls.plan.bom[["part", "description", "quantity", "spares", "order_quantity"]]
    headers = ("Part", "Specification", "Installed", "Spares", "Order")
    assert [picked(row, *headers) for row in parts] == list(table.itertuples(index=False, name=None))
    assert {"panel", "accessory"} <= {row["Category"] for row in parts}
    assert picked(stock, "Part", "Order") == ("Avery 5160", len(halls.pdf("labels.pdf")))


def test_rooms_add_up_to_the_bom(halls):
    shares, ordered = halls.rows("procurement", "By fabric and room"), Counter()
    for row in shares:
        ordered[row["Part"]] += row["Order"]
    assert ordered == dict(zip(halls.plan.bom.part, halls.plan.bom.order_quantity, strict=True))
    assert {row["Room"] for row in shares if row["Part"] == "QM9700"} == {"east"}


def test_prices_give_costs_and_a_line_with_none_is_counted(priced):
    bom, summary = lines(priced), priced.summary("procurement")
    assert picked(bom[FINNED], "Installed", "Spares", "Order", "Cost") == (8, 2, 10, 10_005)
    assert picked(bom[FLAT], "Unit price", "Cost") == ("", "")
    assert picked(summary, "Modules", "Cost of the priced lines") == (20, 10_005 + 8 * 20_000)
    assert summary["Lines with no price"] == len(bom) - 2


@needs_libreoffice
def test_costs_follow_the_prices_that_are_typed_in(priced, tmp_path):
    book, parts = priced.open("procurement.xlsx"), list(lines(priced))
    typed = {FINNED: 100, FLAT: 10, "QM9700": "ask again"}
    fill_in(book["BOM"], "Unit price", [typed.get(part) for part in parts])
    calculated = recalculated({"typed.xlsx": book, "same.xlsx": priced.open("procurement.xlsx")}, tmp_path)
    path = calculated["typed.xlsx"]
    assert picked(figures(path), "Cost of the priced lines", "Lines with no price") == (1100, len(parts) - 2)
    (fabric,) = rows(path, "Cost by fabric")
    assert picked(fabric, "Devices", "Modules", "Lines with no price") == (0, 1100, len(parts) - 3)
    stored, again = cells(priced.folder / "procurement.xlsx"), cells(calculated["same.xlsx"])
    assert again == {name: [pytest.approx(row) for row in sheet] for name, sheet in stored.items()}


def test_what_cannot_be_ordered_as_it_stands_is_flagged(halls):
    bom = lines(halls)
    generic = [row for part, row in bom.items() if part.startswith("GEN-")]
    assert {picked(row, "Maker", "Order number", "Flag") for row in generic} == {("any", "", "to tender")}
    assert all(row["Order number"] or row["Flag"] for row in bom.values())
    assert all(bom[part]["Flag"] for part in halls.plan.bom.part[halls.plan.bom.confirm != ""])


def test_an_end_of_life_part_is_flagged(priced, tmp_path):
    bom = priced.plan.bom
    ended = replace(priced.plan, bom=bom.assign(lifecycle=bom.lifecycle.mask(bom.part == FLAT, "end-of-life")))
    write_procurement(ended, tmp_path / "book.xlsx")
    assert [row["Part"] for row in rows(tmp_path / "book.xlsx", "BOM") if row["Flag"] == "end of life"] == [FLAT]
    assert figures(tmp_path / "book.xlsx")["End of life"].startswith("1 line")


def test_the_summary_calls_unconfirmed_just_what_the_table_does(priced, tmp_path):
    bom = priced.plan.bom.assign(evidence="vendor", lifecycle="current", confirm="")
    bom.loc[bom.part == FLAT, ["evidence", "lifecycle"]] = ["unconfirmed", "unlisted"]
    bom.loc[bom.part == FINNED, "confirm"] = "its reach"
    write_procurement(replace(priced.plan, bom=bom), tmp_path / "book.xlsx")
    summary = figures(tmp_path / "book.xlsx")
    assert summary["Unlisted"].endswith("Unconfirmed too: 1 line.") and "Unconfirmed" not in summary
    assert summary["To confirm"].startswith("1 line")


def test_unresolved_links_come_first(tmp_path):
    written = Written(apart(60, OSFP, OSFP, "800G", media=["dac"]), tmp_path, "procurement")
    assert written.open("procurement.xlsx").sheetnames[:4] == ["Summary", "Unresolved", "Findings", "BOM"]
    assert "nothing for 1 link" in written.summary("procurement")["Unresolved links"]
    assert "DAC" in written.rows("procurement", "Unresolved")[0]["Why"].upper()


def test_the_power_budget(priced):
    """NVIDIA gives each of the 16 modules 17 W at most, and 15 W typically."""
    budget, kwh = priced.summary("procurement", "Power budget"), 16 * 15 * 8.76 * 1.5
    assert picked(budget, "Maximum (W)", "Typical (W)") == (16 * 17, 16 * 15)
    assert picked(budget, "Energy a year (kWh)", "Its cost a year") == (round(kwh), round(kwh * 0.1))
    for key in ("fabric", "part", "rack", "device"):
        assert sum(row["Maximum (W)"] for row in priced.rows("procurement", f"Power by {key}")) == 16 * 17
    assert len(priced.open("procurement.xlsx")["Power budget"]._charts) == 1


def test_a_plan_with_nothing_to_buy(tmp_path):
    save("a_device,a_port,z_device,z_port,status\ngpu-001,ibp24s0,sw,IB1/1/1,existing\n", tmp_path, "links.csv")
    save("device,model,rack,u,status\ngpu-001,DGX H100,A,1,existing\nsw,QM9700,N,1,existing\n", tmp_path, "devices.csv")
    fabric = {"topology": "listed", "protocol": "infiniband", "speed": "400G", "links": "links.csv"}
    tree = two_hosts(devices="devices.csv", labels={"kinds": ["panel"]}) | {"hosts": {}, "fabrics": {"f": fabric}}
    written = Written(tree, tmp_path, "procurement")
    assert written.rows("procurement", "BOM") == []
    assert {picked(row, "To buy", "Existing") for row in written.rows("procurement", "All parts")} == {(0, 1)}
    assert written.summary("procurement")["Cost of the priced lines"] == "no prices yet"


def test_all_parts_tells_what_is_bought_from_what_is_there_or_supplied(priced, tmp_path):
    assert "All parts" not in cells(priced.folder / "procurement.xlsx")
    parts = {"media": ["multimode"], "spares": {"module": "25%"}}
    tree = two_hosts(gpu={"racks": "A", "status": "supplied"}, parts=parts, phases={"1": "gpu-001", "2": "gpu-002"})
    listed = {row["Part"]: row for row in Written(tree, tmp_path, "procurement", 2).rows("procurement", "All parts")}
    headers = ("To buy", "Spares to buy", "Existing", "Supplied", "In the plan")
    # Phase 1 brought one host with its 4 modules, and the leaves. A quarter of the second host's 4 modules is 1.
    assert picked(listed["DGX H100"], *headers) == (0, 0, 1, 1, 2)
    assert picked(listed[FLAT], *headers) == (4, 1, 4, 0, 8)
    assert picked(listed["QM9700"], *headers) == (0, 0, 8, 0, 8)


def test_a_switch_costs_its_own_fabric_and_not_the_one_that_manages_it(tmp_path):
    tree = two_hosts(parts={})
    tree["hosts"]["switches"] = {"roles": ["leaf"]}
    leaf = {"model": "SN2201", "racks": "N", "down": "access"}
    tree["fabrics"]["oob"] = {"protocol": "ethernet", "speed": "1G", "attach": {"switches": "mgmt"}, "leaf": leaf}
    shares = Written(tree, tmp_path, "procurement").rows("procurement", "By fabric and room")
    devices = [picked(row, "Fabric", "Part") for row in shares if row["Category"] == "device"]
    assert devices == [("f", "DGX H100"), ("f", "QM9700"), ("oob", "SN2201")]
