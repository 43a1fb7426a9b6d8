"""A small design to revise, and what a revision must keep."""

from cableplan.result.difference.compare import difference
from support import OSFP, QSFP112, counts, design, model

ROWS = [{"racks": "A[01-12]", "x": 0, "y": 0}, {"racks": "N[01-04]", "x": 12, "y": 0}]


HOST, SWITCH = model("server", 2, QSFP112, height_u=4), model("switch", 8, OSFP)


STRUCTURED = {"media": ["single-mode"], "structured": {"over": 5, "fibers": 48, "reserve_u": 8}}


PARTS = [{}, {"media": ["multimode"]}, {"media": ["single-mode"]}, STRUCTURED]


def small(names, rails=2, spines=4, **top):
    """Leaves of 16 ports at 400G, under so many spines that growth needs no more."""
    gpu = {"names": [f"h{n:02}" for n in names], "racks": "A*", "per_rack": 4} | top.pop("gpu", {})
    fabric = {"rails": rails, "leaf": {"racks": "N*"}, "spine": {"racks": "N*", "count": spines}} | top.pop("f", {})
    top = {"floor": {"rows": ROWS}} | top
    tree = design(0, fabric, "H", "S", models={"H": HOST, "S": SWITCH}, gpu=gpu, **top)
    del tree["hosts"]["gpu"]["count"]
    if not spines:
        del tree["fabrics"]["f"]["spine"]["count"]
    return tree


def issued(plan, cables=None):
    """All that a label or an installed cable fixes, for each end that is plugged in."""
    table = plan.ends[plan.ends.device != ""].merge(plan.cables[["cable", "part", "length_m"]], on="cable")
    table = table.merge(plan.devices[["device", "rack", "u"]], on="device")
    table = table if cables is None else table[table.cable.isin(cables)]
    columns = ["cable", "end", "part", "length_m", "device", "rack", "u", "cage", "receptacle"]
    return set(table[columns].itertuples(index=False, name=None))


def link_ids(plan):
    return set(plan.links[["link", "a_device", "a_port", "z_device", "z_port"]].itertuples(index=False, name=None))


def changes(old, new):
    return counts(difference(old, new).changes.change)
