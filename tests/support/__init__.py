"""Small designs for the tests, built as dictionaries. JSON is YAML, so they are saved as JSON."""

import csv
import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from typer.testing import CliRunner

import cableplan
from cableplan.cli.main import app
from cableplan.result.summary.headline import summarize

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "samples"

OSFP = {"form": "OSFP", "top": "finned", "lanes": 8, "lane_gbps": [100], "modes": ["1x800G", "2x400G", "4x200G"]}
QSFP_DD800 = {"form": "QSFP-DD800", "lanes": 8, "lane_gbps": [100], "modes": ["1x800G", "2x400G"]}
QSFP_DD = {"form": "QSFP-DD", "lanes": 8, "lane_gbps": [50], "modes": ["1x400G", "2x200G"]}
QSFP112 = {"form": "QSFP112", "lanes": 4, "lane_gbps": [100], "modes": ["1x400G", {"mode": "1x200G", "lanes": 2}]}
FLAT_OSFP = QSFP112 | {"form": "OSFP", "top": "flat"}


def model(kind, cages, ports, **keys):
    group = {"cages": cages, "name": "p{cage}"} | ports
    return {"kind": kind, "height_u": 1, "protocols": ["ethernet", "infiniband"], "ports": {"compute": group}} | keys


def design(count, fabric=None, host="DGX H100", switch="QM9700", **top):
    """Hosts on two tiers at 400G. A fabric key set to None is left out; a tier's keys add to its model."""
    keys = {"protocol": "infiniband", "speed": "400G", "attach": {"gpu": "compute"}, "leaf": {}, "spine": {}}
    keys = {key: value for key, value in (keys | (fabric or {})).items() if value is not None}
    tiers = {tier: {"model": switch} | keys[tier] for tier in ("leaf", "spine", "core") if tier in keys}
    hosts = {"gpu": {"model": host, "count": count} | top.pop("gpu", {})}
    return {"format": 1, "name": "test", "hosts": hosts, "fabrics": {"f": keys | tiers}} | top


def apart(meters, host_ports, switch_ports, speed="400G", hosts=1, protocol="ethernet", **parts):
    """Hosts and one switch whose links are routed exactly `meters` long, give or take the hosts' heights."""
    tree = design(
        hosts,
        {"protocol": protocol, "speed": speed, "rails": 1, "leaf": {"racks": "N"}, "spine": None},
        host="H",
        switch=switch_ports if isinstance(switch_ports, str) else "S",
        gpu={"racks": "A"},
        models={"H": host_ports if "kind" in host_ports else model("server", 1, host_ports)},
        lengths={"dressing": 0, "margin": "0%", "service_loop": 0},
        parts=parts,
        floor={
            "rack": {"width": 0.1, "base": 0},
            "tray": {"height": 0.022225},
            "rows": [{"racks": "A", "x": 0, "y": 0}, {"racks": "N", "x": meters, "y": 0, "height_u": 1}],
        },
    )
    if not isinstance(switch_ports, str):
        tree["models"]["S"] = model("switch", 4, switch_ports)
    return tree


def save(tree, folder, name="design.yaml"):
    path = Path(folder) / name
    path.write_text(tree if isinstance(tree, str) else json.dumps(tree, indent=1, ensure_ascii=False), encoding="utf-8")
    return path


def load(tree):
    with TemporaryDirectory() as folder:
        return cableplan.load_design(save(tree, folder))


def plan(tree, baseline=None):
    return cableplan.plan(load(tree), baseline=baseline)


@cache
def sample_plan(name):
    """The plan of a sample as it is written. Tests share it, and must not change it."""
    return cableplan.plan(cableplan.load_design(SAMPLES / f"{name}.yaml"))


def refusal(tree, baseline=None):
    with pytest.raises(cableplan.InputError) as caught:
        plan(tree, baseline)
    return str(caught.value)


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


def ends(links):
    return set(links[["a_device", "a_port", "z_device", "z_port"]].itertuples(index=False, name=None))


def figures(result, fabric="f"):
    return summarize(result)["fabrics"][fabric]


def plan_with(tree, **sheets):
    """Plans a design beside CSV sheets: `links="..."` is links.csv."""
    with TemporaryDirectory() as folder:
        for name, text in sheets.items():
            save(text, folder, f"{name}.csv")
        return cableplan.plan(cableplan.load_design(save(tree, folder)))


def plan_stating(tree, host, **cells):
    """Plans the same links from a sheet, in which one host's have a `length` or a `part`."""
    first = plan(tree)
    links = first.links[["a_device", "a_port", "z_device", "z_port"]]
    links = links.assign(
        **{name: [value if a == host else "" for a in links.a_device] for name, value in cells.items()}
    )
    switches = first.devices.loc[~first.devices.role.isin(["host", "panel"]), ["device", "model", "rack", "u"]]
    fabric = {key: tree["fabrics"]["f"][key] for key in ("protocol", "speed")} | {
        "topology": "listed",
        "links": "links.csv",
    }
    listed = tree | {"devices": "devices.csv", "fabrics": {"f": fabric}}
    return plan_with(listed, links=links.to_csv(index=False), devices=switches.to_csv(index=False))


def refusal_with(tree, **sheets):
    with pytest.raises(cableplan.InputError) as caught:
        plan_with(tree, **sheets)
    return str(caught.value)


def counts(column):
    return column.value_counts().to_dict()


def messages(result, code):
    return result.findings.loc[result.findings.code == code, "message"].tolist()


def stored(tree, folder):
    """Plans a design, and gives the plan's directory."""
    result = run("plan", save(tree, folder), "-o", folder / "plan", "--only", "tables")
    assert result.exit_code == 0, result.output
    return folder / "plan"


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
