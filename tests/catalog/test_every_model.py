"""Every shipped model is planned in each of its modes, facing a device like itself."""

import pytest
from support.optics import plan_without_advice

from cableplan.catalog.library import shipped_catalog

CATALOG = shipped_catalog()
PLANNED = {name: model for name, model in CATALOG.models.items() if model.kind != "rack"}


def variants(name, protocol):
    """For each port group and mode: the models that have that mode alone, the last being a device."""
    model = CATALOG.models[name]
    for group, cages in CATALOG.cage_sets(name).items():
        others = {key: dict.fromkeys(getattr(model, key).keys() - {group}, "none") for key in ("ports", "slots")}
        for index, mode in enumerate(cages.group.resolved_modes):
            if protocol not in cages.protocols or mode.entry.protocol not in (None, protocol):
                continue
            own, only = f"{name} {group} {index}", {"modes": [mode.entry.model_dump(exclude_none=True)]}
            card = cages.card or (not model.is_device and name)
            if not card:
                yield {own: {"extends": name, **others, "ports": others["ports"] | {group: only}}}, cages, mode
                continue
            narrowed = {"extends": card, "ports": dict.fromkeys(CATALOG.models[card].ports, only)}
            holder = {"extends": name, **others} if cages.card else {"kind": "server", "height_u": 1}
            slots = holder.get("slots", {}) | {group: {"card": f"{own} card", "count": 1}}
            in_slots = cages if cages.card else type(cages)(group, cages.group, (), "", card, range(1, 2))
            yield {f"{own} card": narrowed, own: holder | {"slots": slots}}, in_slots, mode


@pytest.mark.parametrize("protocol", ["ethernet", "infiniband"])
def test_every_model_links_in_each_of_its_modes(protocol):
    models, devices, links, modes = {}, ["device,model,rack"], ["a_device,a_port,z_device,z_port,speed,length"], {}
    for name in PLANNED:
        for own, cages, mode in variants(name, protocol):
            n = len(modes)
            models |= own
            modes[f"a{n}"] = (name, str(mode))
            devices += [f"{side}{n},{list(own)[-1]},{side}-rack{n}" for side in "az"]
            ports = cages.port_names(mode, protocol)[: mode.ports]
            links += [f"a{n},{port},z{n},{port},{mode.gbps}G,2" for port in ports]
    fabric = {"topology": "listed", "protocol": protocol, "speed": "400G", "links": "links.csv"}
    tree = {"format": 1, "name": "all", "devices": "devices.csv", "models": models, "fabrics": {"f": fabric}}
    result = plan_without_advice(tree, devices="\n".join(devices), links="\n".join(links))
    planned = result.links.set_index("a_device")
    assert sorted({modes[device] for device in planned.index[planned.media == ""]}) == []
    assert planned.a_mode.to_dict() == {device: mode for device, (_, mode) in modes.items()}
    runs_it = {name for name, model in PLANNED.items() if protocol in model.protocols and (model.ports or model.slots)}
    assert {name for name, _ in modes.values()} >= runs_it
