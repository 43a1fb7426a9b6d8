"""Cables and panels in terms that NetBox can import and trace, with none of the cable profiles that only 4.7 imports.

There a port takes one cable, and a cable joins two ports. So a cable that carries several links is a row for each,
under one label; a panel's port that several links share is a front port for each; and each leg of a trunk joins two
rear ports, on which each link has a position.
"""

import re
from typing import Any

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Ends, Fittings, Hops, Links
from cableplan.core.rows import group_ids, index_of, index_of_rows, rank_within
from cableplan.core.tables import Arrays, Table, Texts, arrays, text, texts, whole
from cableplan.core.words import squeezed
from cableplan.outputs.cable_ends import EndPairs, end_pairs, placed_ends
from cableplan.result.link_ends import hops_in_order
from cableplan.result.plan import Plan
from cableplan.result.ports import panel_ports

LONGEST_DESCRIPTION = 200
_LONGEST_LABEL = 100

_KINDS = {"dac": "dac-passive", "acc": "dac-active", "aec": "dac-active", "aoc": "aoc"}
_GRADES = {"OM3": "mmf-om3", "OM4": "mmf-om4", "OM5": "mmf-om5", "OS2": "smf-os2"}
_COLORS = {"aqua": "00ffff", "lime": "cddc39", "yellow": "ffeb3b"}
_PORT_TYPES = ("lc", "mpo", "sc", "cs", "sn")
_INTERFACE, _FRONT, _REAR = "dcim.interface", "dcim.frontport", "dcim.rearport"


class _Joins(Table):
    """A row of NetBox's cables."""

    cable = text("The cable that it is, or is a part of.")
    label = text("Its id, with a number if it has several rows.")
    detail = text("Its link, or its leg.")
    a_device = text("At one end.")
    a_type = text("The kind of port there.")
    a_name = text("That port.")
    z_device = text("At the other.")
    z_type = text("The kind of port there.")
    z_name = text("That port.")


class _Passages(Table):
    """A link's way through one panel, or a port of the panel that no link uses."""

    device = text("The panel.")
    front = text("The port that takes the cord.")
    name = text("The same, with a number if several links share it.")
    rear = text("The port that takes the trunk.")
    position = whole("Its position there, which is the same at the trunk's other end.")
    second_cord = text("Its cord, if that is a link's second, for which its interface has no room.")


def cabling(plan: Plan, site: str) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The rear ports, the front ports and the cables."""
    hop, (entering, leaving) = hops_in_order(plan)
    trunk = np.flatnonzero(entering[Ends.receptacle] == "rear")
    position = rank_within(group_ids(hop[Hops.cable][trunk], hop[Hops.from_end][trunk])[0]) + 1
    # The cord before a trunk ends on the front of the trunk's first panel, and the one after starts on its second.
    before, after = trunk - 1, trunk + 1
    panel, front = (np.r_[leaving[column][before], entering[column][after]] for column in (Ends.device, Ends.cage))
    cords, numbered = np.r_[before, after], _numbered(front, ".", panel)
    used = _Passages.frame(
        {
            _Passages.device: panel,
            _Passages.front: front,
            _Passages.name: numbered,
            _Passages.rear: np.r_[entering[Ends.cage][trunk], leaving[Ends.cage][trunk]],
            _Passages.position: np.tile(position, 2),
            _Passages.second_cord: np.where(hop[Hops.path][cords] > 1, hop[Hops.cable][cords], ""),
        }
    )
    # From here on, a panel's front ports go by their names in NetBox.
    leaving[Ends.cage][before], entering[Ends.cage][after] = numbered.reshape(2, -1)
    legs = _trunk_legs(plan)
    rear_ports, front_ports = _panel_ports(plan, used, legs)
    return rear_ports, front_ports, _cables(plan, site, _Joins.concat([_cords(plan, hop, entering, leaving), legs]))


def _numbered(names: Texts, mark: str, *owners: Texts) -> Texts:
    """A name that repeats on one owner gets a number."""
    same = group_ids(names, *owners)[0]
    return np.where(np.bincount(same)[same] > 1, names + mark + texts(map(str, rank_within(same) + 1)), names)


def _cords(plan: Plan, hop: Arrays, a: Arrays, z: Arrays) -> pd.DataFrame:
    """A row for each hop but a trunk's. `a` and `z` are the ends where each hop enters and leaves its cable."""
    link = arrays(plan.links, index_of(plan.links[Links.link], hop[Hops.link]))
    a_on_panel, z_on_panel = a[Ends.receptacle] == "front", z[Ends.receptacle] == "front"
    legs = hop[Hops.from_end] + " to " + hop[Hops.to_end]
    columns = {
        _Joins.cable: hop[Hops.cable],
        _Joins.detail: "link " + hop[Hops.link] + np.where(legs == "A to Z", "", ", " + legs),
        _Joins.a_device: a[Ends.device],
        _Joins.a_type: np.where(a_on_panel, _FRONT, _INTERFACE),
        _Joins.a_name: np.where(a_on_panel, a[Ends.cage], link[Links.a_port]),
        _Joins.z_device: z[Ends.device],
        _Joins.z_type: np.where(z_on_panel, _FRONT, _INTERFACE),
        _Joins.z_name: np.where(z_on_panel, z[Ends.cage], link[Links.z_port]),
    }
    # An interface takes one cable, so a link's second cord is only named, in the label of its first.
    is_cord = a[Ends.receptacle] != "rear"
    first, second = is_cord & (hop[Hops.path] == 1), is_cord & (hop[Hops.path] > 1)
    step = group_ids(hop[Hops.link], hop[Hops.step])[0]
    twin = np.full(len(step), "", object)
    twin[step[second]] = "+" + hop[Hops.cable][second]
    twin = np.where(twin[step] == "+" + hop[Hops.cable], "", twin[step])  # one cord may carry both paths
    labels = _numbered(hop[Hops.cable][first], "/") + twin[first]
    return _Joins.frame({name: column[first] for name, column in columns.items()} | {_Joins.label: labels})


def _trunk_legs(plan: Plan) -> pd.DataFrame:
    """Spare ones too, since they are plugged in."""
    pairs = end_pairs(plan, placed_ends(plan))
    pairs = pairs[plan.cables[Cables.kind].to_numpy()[pairs[EndPairs.cable]] == "trunk"]
    a, z = (arrays(plan.ends, pairs[end].to_numpy()) for end in (EndPairs.a, EndPairs.z))
    return _Joins.frame(
        {
            _Joins.cable: a[Ends.cable],
            _Joins.label: _numbered(a[Ends.cable], "/"),
            _Joins.detail: "leg " + a[Ends.end] + " to " + z[Ends.end],
            _Joins.a_device: a[Ends.device],
            _Joins.a_type: _REAR,
            _Joins.a_name: a[Ends.cage],
            _Joins.z_device: z[Ends.device],
            _Joins.z_type: _REAR,
            _Joins.z_name: z[Ends.cage],
        }
    )


def _port_type(connector: str) -> str:
    """NetBox names a connector's family, and has no name for some, such as MMC."""
    family = connector.partition("-")[0].lower()
    return family if family in _PORT_TYPES else "other"


def _panel_ports(plan: Plan, used: pd.DataFrame, legs: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    fitting, front, behind = panel_ports(plan)
    ports = pd.DataFrame(
        {
            _Passages.device: fitting[Fittings.device],
            _Passages.front: front,
            _Passages.rear: behind,
            "type": texts(map(_port_type, fitting[Fittings.connector])),
            "rear_type": texts(map(_port_type, fitting[Fittings.rear_connector])),
            "description": fitting[Fittings.part],
        },
        dtype=object,
    ).merge(used, how="left", validate="one_to_many")
    rear, first = group_ids(ports[_Passages.device], ports[_Passages.rear])
    is_spare = ports[_Passages.name].isna().to_numpy()
    position = ports[_Passages.position].fillna(0).to_numpy(np.int64, copy=True)
    # Spare ports take the positions after those in use.
    in_use = np.bincount(rear[~is_spare], minlength=len(first))
    position[is_spare] = in_use[rear[is_spare]] + rank_within(rear[is_spare]) + 1
    # Both ends of a leg need as many positions, or NetBox refuses its cable.
    positions = np.bincount(rear)
    rears = ports[_Passages.device].iloc[first], ports[_Passages.rear].iloc[first]
    a = index_of_rows(rears, (legs[_Joins.a_device], legs[_Joins.a_name]))
    z = index_of_rows(rears, (legs[_Joins.z_device], legs[_Joins.z_name]))
    positions[a] = positions[z] = np.maximum(positions[a], positions[z])
    second_cord = ports[_Passages.second_cord].fillna("")
    rear_ports = {
        "device": ports[_Passages.device].to_numpy()[first],
        "name": ports[_Passages.rear].to_numpy()[first],
        "type": ports["rear_type"].to_numpy()[first],
        "positions": positions,
    }
    front_ports = {
        "device": ports[_Passages.device],
        "name": ports[_Passages.name].fillna(ports[_Passages.front]),
        "type": ports["type"],
        "positions": 1,
        "rear_port": ports[_Passages.rear],
        "rear_port_position": position,
        "mark_connected": np.where(second_cord != "", "true", "false"),
        "description": ports["description"] + second_cord.where(second_cord == "", ", takes cord " + second_cord),
    }
    return text_table(rear_ports), text_table(front_ports)


def _cables(plan: Plan, site: str, joins: pd.DataFrame) -> pd.DataFrame:
    join = arrays(joins.sort_values(_Joins.cable, kind="stable"))
    cable = arrays(plan.cables, index_of(plan.cables[Cables.cable], join[_Joins.cable]))
    stated = {record.part: record.spec.category for record in plan.manifest.parts if record.spec}
    categories = [stated.get(part) or part for part in cable[Cables.part]]
    described = cable[Cables.vendor] + " " + cable[Cables.part] + "; " + join[_Joins.detail]
    described += np.where(cable[Cables.bundle] != "", "; bundle " + cable[Cables.bundle], "")
    described += np.where(cable[Cables.crew] != "", "; crew " + cable[Cables.crew], "")
    # The user's own id is the one that is on the cable.
    has_tag = cable[Cables.tag] != ""
    described += np.where(has_tag, "; cable " + join[_Joins.label], "")
    return text_table(
        {
            "side_a_site": site,
            "side_a_device": join[_Joins.a_device],
            "side_a_type": join[_Joins.a_type],
            "side_a_name": join[_Joins.a_name],
            "side_b_site": site,
            "side_b_device": join[_Joins.z_device],
            "side_b_type": join[_Joins.z_type],
            "side_b_name": join[_Joins.z_name],
            "label": [text[:_LONGEST_LABEL] for text in np.where(has_tag, cable[Cables.tag], join[_Joins.label])],
            "type": list(map(_cable_type, cable[Cables.kind], cable[Cables.fiber], categories)),
            "status": np.where(cable[Cables.status] == "existing", "connected", "planned"),
            "length": [f"{round(meters, 2):.10g}" for meters in cable[Cables.length_m].tolist()],
            "length_unit": "m",
            "color": [_COLORS.get(color, "") for color in cable[Cables.color]],
            "description": [text[:LONGEST_DESCRIPTION] for text in described],
        }
    )


def _cable_type(kind: str, fiber: str, category: str) -> str:
    known = re.search(r"cat(5e|6a|6|7|8)", squeezed(category)) if kind == "twisted-pair" else None
    return known[0] if known else _KINDS.get(kind) or _GRADES.get(fiber, "")


def text_table(columns: dict[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(columns).astype(str).astype(object)
