"""Finding what an id refers to."""

import re
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from cableplan.core.errors import InputError, Place, refusal, suggest
from cableplan.core.plan_tables import Cables, Devices, Ends, Hops, Links
from cableplan.result.plan import Plan
from cableplan.result.ports import Ports, ports_of


@dataclass(frozen=True)
class Subject:
    kind: Literal["cable", "link", "port"]
    name: str  # as the plan spells it
    links: list[str]
    cables: list[str]
    ports: pd.DataFrame  # Ports: the one that was asked for, or all those of a cage


def find_subject(plan: Plan, written: str) -> Subject:
    """Letter case and an id's leading zeros do not matter."""
    text = written.strip()
    match = re.fullmatch(r"([CL])(\d{1,9})", text.upper())
    if not match:
        return _port(plan, text)
    name, none = f"{match[1]}{int(match[2]):06}", Ports.of_rows([])
    noun, ids = ("cable", plan.cables[Cables.cable]) if match[1] == "C" else ("link", plan.links[Links.link])
    if not (ids == name).any():
        held = f"its {noun}s run from {ids.min()} to {ids.max()}" if len(ids) else f"it has no {noun}s"
        raise _refusal(f"the plan has no {noun} {name}; {held}")
    if noun == "cable":
        return Subject("cable", name, _through(plan, Hops.cable, [name], Hops.link), [name], none)
    return Subject("link", name, [name], _through(plan, Hops.link, [name], Hops.cable), none)


def _through(plan: Plan, column: str, ids: list[str], other: str) -> list[str]:
    return list(dict.fromkeys(plan.hops.loc[plan.hops[column].isin(ids), other]))


def _port(plan: Plan, text: str) -> Subject:
    devices = {name.casefold(): name for name in plan.devices[Devices.device]}
    # Port names may hold colons too, so each colon is tried in turn.
    splits = [(text[: colon.start()].strip(), text[colon.end() :].strip()) for colon in re.finditer(":", text)]
    if not splits:
        example = f"{devices[text.casefold()]}:PORT" if text.casefold() in devices else "DEVICE:PORT"
        raise _refusal(f'cannot read "{text}"; give a cable such as C000001, a link such as L000001, or {example}')
    for name, port in splits:
        if device := devices.get(name.casefold()):
            row = plan.devices[plan.devices[Devices.device] == device]
            is_panel = row[Devices.role].iloc[0] == "panel"
            return _panel_port(plan, device, port) if is_panel else _device_port(plan, device, port)
    remedy = suggest(splits[0][0], devices.values(), "tables/devices.csv lists them")
    raise _refusal(f'the plan has no device "{splits[0][0]}"; {remedy}')


def _device_port(plan: Plan, device: str, port: str) -> Subject:
    ports = ports_of(plan)
    ports, wanted = ports[ports[Ports.device] == device], port.casefold()
    for column in (Ports.port, Ports.label, Ports.rdma_name, Ports.cage, Ports.aliases):
        found = ports[[wanted in names.casefold().split(";") and bool(wanted) for names in ports[column]]]
        if len(found):
            links = [link for link in found[Ports.link] if link]
            name = found[Ports.port if len(found) == 1 else Ports.cage].iloc[0]
            return Subject("port", f"{device}:{name}", links, _through(plan, Hops.link, links, Hops.cable), found)
    raise _refusal(f'{device} has no port "{port}"; {suggest(port, ports[Ports.port])}')


def _panel_port(plan: Plan, panel: str, port: str) -> Subject:
    ends = plan.ends[plan.ends[Ends.device] == panel]
    here = ends[ends[Ends.cage] == port.upper()]
    if here.empty:
        raise _refusal(f'no cable ends at port "{port}" of {panel}; {suggest(port, ends[Ends.cage].unique())}')
    hops = plan.hops[plan.hops[Hops.cable].isin(here[Ends.cable])]
    plugged = set(zip(here[Ends.cable], here[Ends.end], strict=True))
    crossings = zip(*(hops[name] for name in (Hops.link, Hops.cable, Hops.from_end, Hops.to_end)), strict=True)
    links = list(
        dict.fromkeys(link for link, cable, *both in crossings if any((cable, end) in plugged for end in both))
    )
    cables = _through(plan, Hops.link, links, Hops.cable) or list(dict.fromkeys(here[Ends.cable]))
    return Subject("port", f"{panel}:{port.upper()}", links, cables, Ports.of_rows([]))


def _refusal(message: str) -> InputError:
    return refusal(Place(""), message)
