"""Which column of a template takes what."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cableplan.core.plan_tables import Cables, Devices, Hops, Links, Modules
from cableplan.core.rows import index_of, take
from cableplan.core.tables import Texts, Values, texts
from cableplan.core.units import METERS_IN, format_speed
from cableplan.outputs.wording import joined, media_name, phrase, worded
from cableplan.result.joins import rooms_of
from cableplan.result.link_ends import link_modules
from cableplan.result.plan import Plan
from cableplan.sheets.headings import Candidates, Vocabulary, words
from cableplan.sheets.link_headings import ENDS, JOINED_LINKS

_OF_AN_END = ("device", "port", "faceplate", "rack", "u", "room", "model", "role", "module", "ip")
_OF_THE_LINK = (
    *("number", "link", "cable", "tag", "label", "fabric", "protocol", "speed", "media", "medium", "grade", "part"),
    *("length", "ordered_length", "length_unit", "color", "bundle", "crew", "phase", "status"),
)
FIELDS = (*(f"{end}_{field}" for end in ENDS for field in _OF_AN_END), *_OF_THE_LINK)
_CABLE_COLUMNS = {"grade": Cables.fiber} | {
    name: name for name in (Cables.cable, Cables.part, Cables.color, Cables.bundle, Cables.crew)
}

# What a template may ask for, and a link list has no use for.
_MORE = Vocabulary(
    {
        "number": ("no nr item line seq sn sno",),
        "link": ("link",),
        "color": ("color colour cablecolor cablecolour",),
        "bundle": ("bundle",),
        "crew": ("crew team",),
        "phase": ("phase",),
    }
)
_MORE_OF_AN_END = {"ip": "ip", "address": "ip", "ipv4": "ip", "ipv6": "ip", "faceplate": "faceplate", "label": "label"}


def _own_field(heading: str) -> str:
    """The field of a heading that no link list has, such as Bundle or Source IP; or nothing."""
    named = [word for word in words(heading) if word in _MORE_OF_AN_END]
    end = " ".join(word for word in words(heading) if word not in _MORE_OF_AN_END)
    if named and JOINED_LINKS.is_group(end):
        # The other words name an end. How a link list reads "Source device" tells which.
        return next(iter(JOINED_LINKS.match([f"{end} device"]))).replace("device", _MORE_OF_AN_END[named[0]])
    return "number" if heading == "#" else (_MORE.of(heading) or ("", 0))[0]


def _match(headings: Sequence[str]) -> Candidates:
    own = list(map(_own_field, headings))
    found = JOINED_LINKS.match(["" if field else heading for field, heading in zip(own, headings, strict=True)])
    found |= {field: [own.index(field)] for field in own if field}
    # A template's Status is most often for the installer to fill in.
    return {field: columns for field, columns in found.items() if field in FIELDS and field != "status"}


TEMPLATE = replace(JOINED_LINKS, match=_match)


def link_values(plan: Plan, field: str, length_unit: str) -> Values:
    """A field's cell for each link. A link through panels lists its three cables in order."""
    end, _, of_end = field.partition("_")
    if end in ENDS:
        return _of_an_end(plan, end, of_end)
    links = plan.links
    match field:
        case "number":
            return np.arange(len(links)) + 1
        case "speed":
            return worded(format_speed, links[Links.speed_gbps])
        case "media":
            return worded(phrase, _of_cables(plan, Cables.fiber), worded(media_name, links[Links.media]))
        case "length" | "ordered_length":
            return (links[Links.length_m] / METERS_IN[length_unit]).round(2).to_numpy()
        case "length_unit":
            return texts([length_unit] * len(links))
        case "tag" | "label":
            return _of_cables(plan, Cables.tag, otherwise=Cables.cable)
        case _ if field in _CABLE_COLUMNS:
            return _of_cables(plan, _CABLE_COLUMNS[field])
    return links[Links.media if field == "medium" else field].to_numpy()


def _of_cables(plan: Plan, column: str, otherwise: str = "") -> Texts:
    values = plan.cables[column].to_numpy()
    values = np.where(values == "", plan.cables[otherwise], values) if otherwise else values
    link = index_of(plan.links[Links.link], plan.hops[Hops.link])
    return joined(link, values[index_of(plan.cables[Cables.cable], plan.hops[Hops.cable])], len(plan.links))


def _of_an_end(plan: Plan, end: str, field: str) -> Values:
    if field in ("device", "port", "ip", "faceplate"):
        return plan.links[f"{end}_{field.replace('faceplate', 'label')}"].to_numpy()
    if field == "module":
        return take(plan.modules[Modules.part], link_modules(plan)[ENDS.index(end)], "")
    device = plan.devices.iloc[index_of(plan.devices[Devices.device], plan.links[f"{end}_device"])]
    if field == "u":
        return device[Devices.u].where(device[Devices.u] > 0).to_numpy()
    return rooms_of(plan, device[Devices.rack]) if field == "room" else device[field].to_numpy()
