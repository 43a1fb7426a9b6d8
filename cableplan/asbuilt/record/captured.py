"""What `verify` finds, as observations of cable ends and serial numbers."""

from collections.abc import Mapping

import numpy as np

from cableplan.asbuilt.captures.content import Sightings
from cableplan.asbuilt.captures.module_content import ModuleReadings
from cableplan.asbuilt.inputs import SortedFiles, name_devices
from cableplan.asbuilt.planned import from_plan
from cableplan.asbuilt.record.observations import Evidence, Observations, Source
from cableplan.asbuilt.record.subjects import Subjects
from cableplan.asbuilt.verification import compare_captures
from cableplan.core.plan_tables import Cables, Devices, Hops, Links
from cableplan.core.rows import index_of
from cableplan.core.tables import Arrays, Ints, arrays
from cableplan.result.link_ends import hop_ends, link_modules
from cableplan.result.lookup.device_names import DeviceNames
from cableplan.result.record import Strays
from cableplan.result.verification import FINE, Verified


def read_captures(captures: SortedFiles, renamed: Mapping[str, str], subjects: Subjects, evidence: Evidence) -> None:
    plan, planned = subjects.plan, from_plan(subjects.plan)
    names = DeviceNames(plan.devices[Devices.device], renamed)
    captures = name_devices(captures, planned, names, "")
    result = compare_captures(planned, captures, names, renamed)
    evidence.warnings += result.warnings

    # For each device, a capture that lists it, or -1. The last entry takes the devices that the plan lacks.
    wiring, modules = np.full((2, len(plan.devices) + 1), -1)
    first_capture = len(evidence.sources)
    for table in captures.wiring:
        source = evidence.add_source(Source(table.path, "capture", table.format))
        wiring[[names.find(name) for name in (*table.devices, *table.sightings[Sightings.device].unique())]] = source
    for listing in captures.modules:
        source = evidence.add_source(Source(listing.path, "capture", listing.format))
        modules[[names.find(name) for name in listing.readings[ModuleReadings.device].unique()]] = source

    # A link is credited to a capture that lists one of its devices. Devices that are off are in none, although a
    # capture of their whole subnet shows their links to be down, so the first capture stands in.
    a, z = (index_of(plan.devices[Devices.device], plan.links[side]) for side in (Links.a_device, Links.z_device))
    by_wiring = np.maximum(wiring[a], wiring[z]).clip(min=first_capture)
    by_modules = np.maximum(modules[a], modules[z])

    link = arrays(result.planned)
    is_of_optics = ~np.isin(link[Verified.optics], FINE) & np.isin(link[Verified.status], ("ok", "unseen"))
    _read_ends(link, np.where(is_of_optics, by_modules, by_wiring), subjects, evidence)
    _read_serials(link, (modules[a], modules[z]), subjects, evidence)
    for row in result.links[result.links[Verified.status] == "unexpected"].to_dict("records"):
        name = f"{row[Verified.a_device]} {row[Verified.a_port]} to {row[Verified.z_device]} {row[Verified.z_port]}"
        evidence.strays.append(
            {Strays.name: name, Strays.why: "the plan has no such link", Strays.source: "the captures"}
        )


def _read_ends(link: Arrays, source: Ints, subjects: Subjects, evidence: Evidence) -> None:
    """What the captures say of a link holds for the ends of its cables."""
    plan, status, optics = subjects.plan, link[Verified.status], link[Verified.optics]
    is_wrong = (status == "miswired") | np.isin(optics, ("absent", "wrong-part"))
    is_faulty = (status == "slow") | (optics == "dim")
    if_not_at_fault = np.where(status == "ok", "seated", "").astype(object)
    if_at_fault = np.select([is_wrong, status == "missing", is_faulty], ["wrong", "down", "faulty"], if_not_at_fault)

    # For each hop. A link's fault is that of its cords, unless its trunk has dimmed many links.
    row, ends = index_of(plan.links[Links.link], plan.hops[Hops.link]), hop_ends(plan)
    is_trunk = subjects.cable[Cables.kind][subjects.cable_of_end[ends[0]]] == "trunk"
    is_at_fault = is_trunk == (link[Verified.fault][row] == "dim-trunk")
    value = np.where(is_at_fault, if_at_fault[row], if_not_at_fault[row])
    more = {Observations.note: link[Verified.action][row], Observations.source: source[row]}
    for end in ends:
        evidence.add("patch", end, value, more)


def _read_serials(link: Arrays, sources: tuple[Ints, Ints], subjects: Subjects, evidence: Evidence) -> None:
    """At an end with no module, the number is that of the cable's plug."""
    plan = subjects.plan
    only_cable = index_of(subjects.cable[Cables.cable], link[Verified.cable])
    for module, column, source in zip(link_modules(plan), (Verified.a_serial, Verified.z_serial), sources, strict=True):
        evidence.add("module serial", module, link[column], {Observations.source: source})
        evidence.add("cable serial", np.where(module < 0, only_cable, -1), link[column], {Observations.source: source})
