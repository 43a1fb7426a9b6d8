"""Printing what `cableplan explain` found."""

from collections.abc import Iterator

import typer

from cableplan.cli.explained_equipment import print_device, print_rack
from cableplan.cli.explained_lines import gpu_of, place_of, print_findings
from cableplan.cli.terminal import print_columns, print_section
from cableplan.core.errors import some
from cableplan.core.plan_tables import Cables, Draw, Ends, Hops, Links, Modules, Rejections, Routes, Site
from cableplan.core.units import METERS_IN, LengthUnit, format_length, format_speed
from cableplan.core.words import counted
from cableplan.result.explanation.records import Facts
from cableplan.result.ports import Ports

_MOST_IN_FULL = 2  # a cable with more links than this lists them a line each
_TERMS = {
    Cables.dressing_m: "dressing at both ends",
    Cables.vertical_m: "up and down",
    Cables.horizontal_m: "across racks, or to the tray",
    Cables.tray_m: "along trays",
    Cables.margin_m: "margin",
    Cables.service_loop_m: "service loop",
}


def print_explanation(explained: Facts) -> None:
    if explained["device"]:
        print_device(explained["device"], explained["drops"])
    elif explained["rack"]:
        print_rack(explained["rack"], explained["drops"])
    else:
        _print_cabling(explained)
    print_findings(explained["findings"])
    print_section("Reported by the site", [_event(event) for event in explained["site"]])
    print_section("It could also mean", [[other["id"], other["meaning"]] for other in explained["other_readings"]])


def _print_cabling(explained: Facts) -> None:
    unit, links, cables = explained["length_unit"], explained["links"], explained["cables"]
    for port in explained["ports"]:
        state = ", ".join(filter(None, (port[Ports.state], port[Ports.purpose], port[Ports.link], gpu_of(port))))
        cage = f"{port[Ports.form]} cage {port[Ports.cage]} in mode {port[Ports.mode]}"
        typer.echo(f"Port {port[Ports.device]} {port[Ports.port]}, {cage}: {state}")
    if explained["is_spare"]:
        typer.echo(f"{explained['id']}: this leg is spare, and carries no link.")
    elif not (explained["ports"] or cables or links):
        typer.echo(f"{explained['id']}: nothing is plugged in there.")
    if explained["kind"] == "cable":
        _print_cable(cables[0], unit)
    if explained["kind"] == "cable" and len(links) > _MOST_IN_FULL:
        carried = [row for link in links for row in _carried(link, explained["id"])]
        print_section(f"It carries {len(links)} links", carried)
        print_section("The spare that fits", [_spare(cables[0]["spare"])])
    else:
        for link in links:
            _print_link(link, unit)
    print_section("Other links that share a module or cable", [_dropped(link) for link in explained["dropped_links"]])
    rejections = {tuple(_rejection(row)): None for link in links for row in link["rejections"]}
    print_section("Better-ranked parts that were rejected" if cables else "Parts that were rejected", list(rejections))
    if explained["kind"] != "cable":
        for cable in cables:
            _print_cable(cable, unit, {link[Links.link] for link in links})
    if explained["assumed_floor"] and cables:
        typer.echo("\nThese lengths rest on an assumed floor.")


def _print_link(link: Facts, unit: LengthUnit) -> None:
    media = (
        f"{link[Links.media]}, {format_length(link[Links.length_m], unit)}" if link[Links.media] else "no part found"
    )
    speed = f"{format_speed(link[Links.speed_gbps])} {link[Links.protocol]}"
    heading = f"Link {link[Links.link]} of {link[Links.fabric]}: {speed}, {media}"
    print_section(heading, [_port(link, "a"), _port(link, "z")])
    print_findings(link["findings"])
    modules = {side.upper(): link[side]["module"] for side in "az" if link[side]["module"]}
    hops = {hop[Hops.cable]: hop for path in link["paths"] for hop in path["hops"]}
    print_section("Modules", [_module(side, module) for side, module in modules.items()])
    drops = [
        [f"module at {side}", _drops(module, "pulling this module" if module["spare"] else "losing this optic")]
        for side, module in modules.items()
    ]
    print_section("What drops", drops + [[cable, _drops(hop, "pulling this cable")] for cable, hop in hops.items()])
    parts = {f"module at {side}": module for side, module in modules.items()} | hops
    print_section("Spares that fit", [[name, *_spare(part["spare"])] for name, part in parts.items() if part["spare"]])
    for path in link["paths"]:
        of_path = f", path {path['path']}" if len(link["paths"]) > 1 else ""
        print_section(f"Channel{of_path}", [_step(hop, unit) for hop in path["hops"]])
        print_section(f"Strands from A to Z{of_path}", list(_strands(path)))
        print_section(f"Loss{of_path}", list(_loss(path, link[Links.loss_limit_db])))


def _port(link: Facts, side: str) -> list[str]:
    def of(column: str) -> str:
        """A column of end A stands for that of either end."""
        return str(link[column.replace("a_", f"{side}_", 1)])

    label = f"faceplate {of(Links.a_label)}" * (of(Links.a_label) != of(Links.a_port))
    behind = ", ".join(filter(None, (label, gpu_of(link[side]), link[side][Ports.rdma_name], of(Links.a_ip))))
    setting = f"mode {of(Links.a_mode)}" + f", FEC {of(Links.a_fec)}" * bool(of(Links.a_fec))
    return [side.upper(), f"{of(Links.a_device)} {of(Links.a_port)}", place_of(link[side]), behind, setting]


def _drops(part: Facts, action: str) -> str:
    return f"{action} also drops {some(part['drops'], 8)}" if part["drops"] else f"{action} drops no other link"


def _dropped(link: Facts) -> list[str]:
    return [link[Links.link], _ports(link), gpu_of(link)]


def _ports(link: Facts) -> str:
    return f"{link[Links.a_device]} {link[Links.a_port]} to {link[Links.z_device]} {link[Links.z_port]}"


def _spare(spare: Facts) -> list[str]:
    held = f"the plan holds {counted(spare['held'], 'spare')}" if spare["held"] else "the plan holds none"
    return [
        f"{spare['vendor']} {spare['part']}",
        held + f"; order number {spare['order_number']}" * bool(spare["order_number"]),
    ]


def _event(event: Facts) -> list[str]:
    return [event[Site.subject], f"{event[Site.event]} {event[Site.value]}", f"since rev {event[Site.revision]}"]


def _module(side: str, module: Facts) -> list[str]:
    capped = f"leave receptacle {module[Modules.capped]} capped" * bool(module[Modules.capped])
    adapter = module[Modules.adapter] and f"in the adapter {module[Modules.adapter]}"
    notes = "; ".join(filter(None, (module["description"], adapter, _watts(module), capped, _status(module))))
    return [side, f"{module[Modules.vendor]} {module[Modules.part]}", notes]


def _status(part: Facts) -> str:
    return "" if part[Cables.status] == "new" else f"{part[Cables.status]}, not bought"


def _watts(draw: Facts) -> str:
    if not draw[Draw.budget_max_w]:
        return ""
    limit = f" of the cage's {draw[Draw.cage_limit_w]:g} W" if draw[Draw.cage_limit_w] else ""
    return f"{draw[Draw.budget_max_w]:g} W{' (estimated)' * bool(draw[Draw.estimated_w])}{limit}"


def _step(hop: Facts, unit: LengthUnit) -> list[str]:
    near, far = (f"{hop[side][Ends.device]} {hop[side][Ends.label]}" for side in ("from", "to"))
    ends = f"{hop[Hops.from_end]} at {near}, {hop[Hops.to_end]} at {far}"
    return [hop[Hops.cable], hop[Cables.part], format_length(hop[Cables.length_m], unit), ends]


def _strands(path: Facts) -> Iterator[list[str]]:
    if path["strands"]:
        yield ["transmit", *(f"{hop[Hops.cable]} (type {hop[Cables.polarity]})" for hop in path["hops"]), "receive"]
    for strand in path["strands"]:
        yield [str(strand[0]), *map("{} to {}".format, strand[::2], strand[1::2]), str(strand[-1])]


def _loss(path: Facts, budget: float | None) -> Iterator[list[str]]:
    total = sum(term["db"] for term in path["loss"])
    yield from ([term["term"], f"{term['db']:6.3f} dB"] for term in path["loss"])
    if path["loss"]:
        yield ["total", f"{total:6.3f} dB"]
        yield ["budget", "unknown" if budget is None else f"{budget:6.3f} dB"]
        if budget is not None:
            yield ["margin", f"{budget - total:6.3f} dB"]


def _carried(link: Facts, cable: str) -> Iterator[list[str]]:
    for hop in (hop for path in link["paths"] for hop in path["hops"] if hop[Hops.cable] == cable):
        near, far = (hop[side].replace(";", ",") for side in (Hops.from_positions, Hops.to_positions))
        loss = "" if link[Links.loss_db] is None else f"{link[Links.loss_db]:.2f} dB"
        yield [link[Links.link], _ports(link), f"{hop[Hops.from_end]} {near} to {hop[Hops.to_end]} {far}", loss]


def _rejection(row: Facts) -> list[str]:
    return [row[Rejections.media], row[Rejections.part], row[Rejections.reason]]


def _print_cable(cable: Facts, unit: LengthUnit, links: set[str] | None = None) -> None:
    """Of a trunk that is explained for some links, only their legs are shown."""
    named = {"tag": cable[Cables.tag].replace(";", ", "), "bundle": cable[Cables.bundle], "crew": cable[Cables.crew]}
    jacket = f"{cable[Cables.color]} jacket" * bool(cable[Cables.color])
    notes = (cable["description"], jacket, *(f"{key} {name}" for key, name in named.items() if name), _status(cable))
    ends = [end for end in cable["ends"] if not links or cable[Cables.kind] != "trunk" or links & set(end["links"])]
    typer.echo(f"\nCable {cable[Cables.cable]}: {cable[Cables.vendor]} {cable[Cables.part]}")
    typer.echo(f"  {'; '.join(filter(None, notes))}")
    print_columns([_end(end) for end in ends], "  ")
    if spare := [end[Ends.end] for end in ends if end[Ends.device] and not end["links"]]:
        typer.echo(f"  Spare, and seated in their panels: {', '.join(spare)}")
    way = cable["way"]
    trays = way[Routes.trays].replace(";", ", ")
    route = f"by {trays}" if way[Routes.way] == "tray" and trays else way[Routes.way].replace("-", " ")
    terms = [(f"  {words}", cable[name]) for name, words in _TERMS.items() if cable[name]]
    total = f"routed, {route}" if terms else "routed, from the measured length"
    lengths = [*terms, (total, cable[Cables.routed_m]), ("ordered", cable[Cables.length_m])]
    print_columns([[words, f"{meters / METERS_IN[unit]:9,.3f} {unit}"] for words, meters in lengths], "  ")
    print_findings(cable["findings"])


def _end(end: Facts) -> list[str]:
    color = f"({end[Ends.color]})" * bool(end[Ends.color])
    connector = " ".join(filter(None, (end[Ends.top], end[Ends.connector], end[Ends.polish], end[Ends.gender], color)))
    if not end[Ends.device]:
        return [end[Ends.end], "spare leg", "", connector, ""]
    face = end[Ends.receptacle] if end[Ends.receptacle].isalpha() else ""
    return [
        end[Ends.end],
        f"{end[Ends.device]} {end[Ends.label]} {face}".rstrip(),
        place_of(end),
        connector,
        _watts(end),
    ]
