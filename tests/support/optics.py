"""Designs with one group of cages, whose links have measured lengths."""

from tempfile import TemporaryDirectory

import cableplan
from cableplan.planner.pipeline import run_stages
from support import OSFP, apart, model, save

COLUMNS = "a_device,a_port,z_device,z_port,length,part,speed"
TWIN = OSFP | {"modes": ["2x400G"]}


def cage(form, lanes, lane_gbps, mode, **keys):
    form, _, top = form.partition(" ")
    return (
        {"form": form, "lanes": lanes, "lane_gbps": [lane_gbps], "modes": [mode]} | keys | ({"top": top} if top else {})
    )


def plan_without_advice(tree, **sheets):
    """Like `plan_with`. Advice solves the links again under other rules, which takes as long as the first time."""
    with TemporaryDirectory() as folder:
        for name, text in sheets.items():
            save(text, folder, f"{name}.csv")
        return run_stages(cableplan.load_design(save(tree, folder)), advising=lambda cabling, plan: ())


def wired(cages, links, speed="400G", protocol="ethernet", **parts):
    """`cages` gives each device its ports or a model's name. A link's cells are in the order of COLUMNS."""
    models = {f"M{name}": model("switch", 2, ports) for name, ports in cages.items() if not isinstance(ports, str)}
    rows = [
        f"{name},{ports if isinstance(ports, str) else 'M' + name},R{n // 20}"
        for n, (name, ports) in enumerate(cages.items())
    ]
    fabric = {"topology": "listed", "protocol": protocol, "speed": speed, "links": "links.csv"}
    tree = {"format": 1, "name": "test", "devices": "devices.csv", "fabrics": {"f": fabric}, "parts": parts}
    return plan_without_advice(
        tree | {"models": models}, devices="\n".join(["device,model,rack", *rows]), links="\n".join([COLUMNS, *links])
    )


def through_panels(ports, speed, media, hosts=1, meters=30, switch=None, **structured):
    """Hosts in one rack, and their switch in another."""
    tree = apart(meters, ports, switch or ports, speed, hosts=hosts, media=[media], structured={"over": 5} | structured)
    tree["floor"]["rows"][1]["height_u"] = 48
    tree["models"]["S"]["ports"]["compute"]["cages"] = 32
    return tree
