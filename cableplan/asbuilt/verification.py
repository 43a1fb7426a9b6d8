"""`verify` from end to end: read, match names, compare, advise."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from cableplan.asbuilt.captures.content import Capture
from cableplan.asbuilt.captures.files import read_names
from cableplan.asbuilt.captures.module_content import ModuleCapture
from cableplan.asbuilt.comparison import Comparison, compare
from cableplan.asbuilt.fixes import Advisor, Fix
from cableplan.asbuilt.inputs import SortedFiles, name_devices, read_inputs
from cableplan.asbuilt.matching import UNPLANNED_DEVICE, Found, FoundLinks, SeenEnds, match
from cableplan.asbuilt.optics.check import with_optics
from cableplan.asbuilt.planned import Places, Planned, PlannedLinks
from cableplan.core.errors import Place, refusal, some, suggest
from cableplan.core.plan_tables import Cables
from cableplan.core.rows import each, take
from cableplan.core.tables import Ints, arrays
from cableplan.result.lookup.device_names import DeviceNames
from cableplan.result.plan import Plan
from cableplan.result.verification import CaptureSummary, Verification, Verified


def verify_captures(
    source: Plan | Path,
    files: Sequence[Path],
    device: str,
    names: Path | None,
    fabrics: Sequence[str],
    mapping: Mapping[str, str],
    encoding: str | None,
) -> Verification:
    renamed = read_names(names) if names else {}
    planned, captures = read_inputs(source, files, renamed, mapping, encoding)
    known = list(dict.fromkeys(planned.links[PlannedLinks.fabric]))
    for fabric in fabrics:
        if fabric not in known:
            raise refusal(Place("--fabric"), f'the plan has no fabric "{fabric}"; {suggest(fabric, known)}')
    devices = DeviceNames(planned.places[Places.device], renamed)
    return compare_captures(planned, name_devices(captures, planned, devices, device), devices, renamed, fabrics)


def compare_captures(
    planned: Planned,
    captures: SortedFiles,
    devices: DeviceNames,
    renamed: Mapping[str, str],
    fabrics: Sequence[str] = (),
) -> Verification:
    """The captures have been through `name_devices`."""
    found, ports = match(planned, captures.wiring, devices, renamed)
    comparison = compare(planned, found)
    links = _table(planned, found, comparison, Advisor(planned, found, ports, comparison))
    read: list[Capture | ModuleCapture] = [*captures.wiring, *captures.modules]
    warnings = [*captures.warnings, *(f"{one.path}: {warning}" for one in read for warning in one.warnings)]
    warnings += [*planned.warnings, *found.warnings, *_name_warnings(planned, found)]
    cages = {}
    if captures.modules:
        optics = with_optics(links, planned, captures.modules, devices, renamed, fabrics)
        links, cages = optics.links, optics.cages
        warnings += optics.warnings
    if fabrics:
        links = _of_fabrics(links, fabrics)
    links = _with_tags(links, planned.plan) if planned.plan else links
    warnings += _gaps(links) if captures.wiring else []
    summaries = [CaptureSummary(str(one.path), one.format, one.counts, one.left_out) for one in captures.wiring]
    summaries += [CaptureSummary(str(one.path), one.format, one.counts, {}) for one in captures.modules]
    return Verification(planned.name, links, summaries, found.management_links, warnings, cages)


def _table(planned: Planned, found: Found, comparison: Comparison, advisor: Advisor) -> pd.DataFrame:
    link, extra = arrays(planned.links), arrays(found.links, comparison.extra)
    name, port = (np.append(found.ends[column].to_numpy(), "") for column in (SeenEnds.name, SeenEnds.port))

    def ends(a: Ints, z: Ints, far: Ints) -> dict[str, Any]:
        return {
            Verified.a_device: name[a],
            Verified.a_port: port[a],
            Verified.z_device: name[z],
            Verified.z_port: port[z],
            Verified.found_device: name[far],
            Verified.found_port: port[far],
        }

    def advice(count: int, fixes: dict[int, Fix]) -> dict[str, Any]:
        fault, action, otherwise, place = np.full((4, count), "", object)
        places = take(planned.places[Places.place], found.ends[SeenEnds.device].to_numpy(), "")
        for row, fix in fixes.items():
            fault[row], action[row], otherwise[row], place[row] = fix.fault, fix.action, fix.otherwise, places[fix.end]
        return {Verified.fault: fault, Verified.action: action, Verified.otherwise: otherwise, Verified.place: place}

    far = np.where(comparison.is_told_by_z, comparison.from_z, comparison.from_a)
    faulty = np.flatnonzero((comparison.status != "ok") & (comparison.status != "unseen")).tolist()
    unplanned = enumerate(zip(comparison.extra.tolist(), comparison.extra_status, strict=True))
    return Verified.concat(
        [
            Verified.frame(
                {
                    Verified.status: comparison.status,
                    **ends(link[PlannedLinks.a], link[PlannedLinks.z], far),
                    **advice(len(far), {row: advisor.for_planned(row) for row in faulty}),
                    Verified.found_at: np.select([far < 0, comparison.is_told_by_z], ["", "a"], "z"),
                    Verified.is_planned: "yes",
                    Verified.cable: link[PlannedLinks.cable],
                    Verified.link: link[PlannedLinks.link],
                    Verified.fabric: link[PlannedLinks.fabric],
                    Verified.speed_gbps: link[PlannedLinks.speed_gbps],
                    Verified.found_gbps: comparison.gbps,
                    Verified.tag: link[PlannedLinks.tag],
                    Verified.optics: "unseen",
                }
            ),
            Verified.frame(
                {
                    Verified.status: comparison.extra_status,
                    **ends(extra[FoundLinks.a], extra[FoundLinks.z], extra[FoundLinks.z]),
                    **advice(len(comparison.extra), {row: advisor.for_extra(*seen) for row, seen in unplanned}),
                    Verified.found_at: "z",
                    Verified.is_planned: "no",
                    Verified.found_gbps: extra[FoundLinks.gbps],
                    Verified.optics: "unseen",
                }
            ),
        ]
    )


def _with_tags(links: pd.DataFrame, plan: Plan) -> pd.DataFrame:
    """Each cable that a fix names is followed by its tag, which may be all that its label shows."""
    tagged = plan.cables[plan.cables[Cables.tag] != ""]
    if tagged.empty:
        return links
    named = {cable: f"{cable} ({tag})" for cable, tag in zip(tagged[Cables.cable], tagged[Cables.tag], strict=True)}

    def with_tags(text: str) -> str:
        return re.sub(r"\w+", lambda word: named.get(word[0], word[0]), text)

    link = arrays(links)
    return Verified.frame(link | {name: each(link[name], with_tags) for name in (Verified.action, Verified.otherwise)})


def _of_fabrics(links: pd.DataFrame, fabrics: Sequence[str]) -> pd.DataFrame:
    """Their links, and the unplanned links of their devices."""
    is_chosen = links[Verified.fabric].isin(fabrics)
    devices = {*links[Verified.a_device][is_chosen], *links[Verified.z_device][is_chosen]}
    touches = links[Verified.a_device].isin(devices) | links[Verified.z_device].isin(devices)
    return links[is_chosen | (touches & (links[Verified.is_planned] == "no"))]


def _name_warnings(planned: Planned, found: Found) -> list[str]:
    """Strangers in the captures while planned devices never show up are most often the same devices."""
    seen = found.ends.iloc[np.unique(found.links[[FoundLinks.a, FoundLinks.z]].to_numpy())]
    used = found.ends.iloc[np.unique(planned.links[[PlannedLinks.a, PlannedLinks.z]].to_numpy())]
    absent = used[SeenEnds.name][~used[SeenEnds.device].isin(seen[SeenEnds.device])].unique()
    strangers = seen[SeenEnds.name][seen[SeenEnds.standing] == UNPLANNED_DEVICE].unique()
    if not len(absent) or not len(strangers):
        return []
    return [
        f"the captures have devices that the plan lacks ({some(strangers, 2)}), and the plan has devices that they "
        f"lack ({some(absent, 2)}); if they are the same, pair their names in a file for --names"
    ]


def _gaps(links: pd.DataFrame) -> list[str]:
    unseen = links[links[Verified.status] == "unseen"]
    if unseen.empty:
        return []
    devices = pd.concat([unseen[Verified.z_device], unseen[Verified.a_device]]).value_counts(sort=False)
    most = devices.sort_values(ascending=False, kind="stable").index
    return [f"no capture covers {len(unseen):,} planned links; the devices with the most of them are {some(most)}"]
