"""The ends to patch and test, as the workbook and the PDF both list them."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Cards, Devices, Ends, Fittings, Modules
from cableplan.core.rows import index_of, index_of_rows, take
from cableplan.core.tables import Arrays, Bools, Floats, Ints, Texts, arrays
from cableplan.outputs.cable_ends import PlacedEnds, end_pairs, from_both_ends, placed_ends
from cableplan.outputs.wording import natural_order, phrase, spans, worded
from cableplan.result.faceplates import labels_by_place
from cableplan.result.fiber_tests import FiberTesting, FiberTests, fiber_tests
from cableplan.result.joins import device_order, module_rows
from cableplan.result.link_ends import ends_to_patch
from cableplan.result.plan import Plan

_SPARE_LEG = "spare leg: cap it"
_GENDERS = {"male": "pinned", "female": "unpinned"}
_ADAPTERS = {"A": "adapter A (keys opposed)", "B": "adapter B (keys aligned)"}
_OF_BOTH_ENDS = [PlacedEnds.rack, PlacedEnds.u_name, Ends.end]
_OF_NEAR_END = [PlacedEnds.device_row, Ends.device, Ends.side, Ends.receptacle, Ends.polish]
_OF_CABLES = [Cables.cable, Cables.tag, Cables.part, Cables.polarity, Cables.crew]
_OF_MODULES = (Modules.part, Modules.top, Modules.status, Modules.adapter)


@dataclass(frozen=True)
class RowTests:
    """The test that can be measured at each patch row. All is empty or NaN where there is none."""

    id: Texts
    link: Texts  # empty for a trunk's leg
    loss_db: Floats
    limit_db: Floats
    is_due: Bools
    own_rack: Texts  # the rack whose crew measures it
    other_rack: Texts  # the rack at its other end, unless that is this one


@dataclass(frozen=True)
class Patches:
    """A row for each plugged end, by rack, from the top down, in port order. A breakout's head has one for each leg."""

    near: Arrays
    far: Arrays
    cable: Arrays
    port: Texts
    far_device: Texts
    far_port: Texts
    socket: Texts  # the module, adapter or cassette that it plugs into
    connector: Texts
    is_repeat: Bools  # whether the row before has the same near end
    to_do: Bools  # whether the near end is still to be plugged in
    phase: Ints  # when it is: with its cable or, for a leg that waits, with its device
    test: RowTests

    def __len__(self) -> int:
        return len(self.port)


def patches(plan: Plan, racks: Texts) -> Patches:
    """Those in these racks."""
    ends = placed_ends(plan)
    end = arrays(ends)
    port = np.where(end[Ends.receptacle] == "rear", worded("{} rear".format, end[Ends.label]), end[Ends.label])
    near, far = _in_patch_order(plan, ends, port, racks)
    test = _row_tests(fiber_tests(plan), end[PlacedEnds.rack], near, far)
    socket = _plugged_into(plan, end, module_rows(plan, end[Ends.device], end[Ends.cage]))
    connector = worded(
        lambda form, top, polish, gender: phrase(form, top, polish, _GENDERS.get(gender, "")),
        *(end[name] for name in (Ends.connector, Ends.top, Ends.polish, Ends.gender)),
    )
    device_phase = take(plan.devices[Devices.phase], end[PlacedEnds.device_row], 0)
    phase = np.maximum(plan.cables[Cables.phase].to_numpy()[end[PlacedEnds.cable_row]], device_phase)
    return Patches(
        near=arrays(ends, near, only=[*_OF_BOTH_ENDS, *_OF_NEAR_END]),
        far=arrays(ends, far, only=_OF_BOTH_ENDS),
        cable=arrays(plan.cables, end[PlacedEnds.cable_row][near], only=_OF_CABLES),
        port=port[near],
        far_device=np.where(end[Ends.device] == "", _SPARE_LEG, end[Ends.device])[far],
        far_port=port[far],
        socket=socket[near],
        connector=connector[near],
        is_repeat=np.diff(near, prepend=-1) == 0,
        to_do=ends_to_patch(plan)[near],
        phase=phase[near],
        test=test,
    )


def _in_patch_order(plan: Plan, ends: pd.DataFrame, port: Texts, racks: Texts) -> tuple[Ints, Ints]:
    """The near and the far end of each row. A spare leg is in no rack, and so is only ever a far end."""
    near, far = from_both_ends(end_pairs(plan, ends))
    is_here = ends[PlacedEnds.rack].isin(racks).to_numpy()[near]
    near, far = near[is_here], far[is_here]
    device_rank = np.argsort(device_order(plan))[ends[PlacedEnds.device_row].to_numpy()]
    by_place = labels_by_place(plan, ends[PlacedEnds.device_row].to_numpy(), ends[Ends.cage].to_numpy(), port)
    order = np.lexsort((far, near, natural_order(by_place)[near], device_rank[near]))
    return near[order], far[order]


def _row_tests(testing: FiberTesting, rack_of_end: Texts, near: Ints, far: Ints) -> RowTests:
    test, row = arrays(testing.tests), testing.at(near, far)
    a_rack, z_rack = (take(rack_of_end[test[end]], row, "") for end in (FiberTests.a_end, FiberTests.z_end))
    return RowTests(
        id=take(test[FiberTests.test], row, ""),
        link=take(test[FiberTests.link], row, ""),
        loss_db=take(test[FiberTests.planned_db], row, np.nan),
        limit_db=take(test[FiberTests.limit_db], row, np.nan),
        is_due=take(test[FiberTests.status] != "existing", row, False),
        own_rack=a_rack,
        other_rack=np.where(a_rack == z_rack, "", np.where(a_rack == rack_of_end[near], z_rack, a_rack)),
    )


def _plugged_into(plan: Plan, end: Arrays, module: Ints) -> Texts:
    """What each end plugs into: a module, a panel's adapter or cassette, or nothing but the cage."""
    named = worded(_module_name, *(plan.modules[name] for name in _OF_MODULES))
    sockets = take(named, module, "")
    on_panel = take(plan.devices[Devices.role].to_numpy() == "panel", end[PlacedEnds.device_row], False)
    slot = worded(lambda cage: cage.rstrip("0123456789"), end[Ends.cage][on_panel])
    fitting = arrays(plan.fittings)
    row = index_of_rows((fitting[Fittings.device], fitting[Fittings.slot]), (end[Ends.device][on_panel], slot))
    sockets[on_panel] = worded(_fitting_name, fitting[Fittings.kind], fitting[Fittings.wiring])[row]
    return sockets


def _module_name(part: str, top: str, status: str, adapter: str) -> str:
    if status == "built-in":
        return "built-in optic"
    return phrase(part, top and f"({top})", adapter and f"in adapter {adapter}")


def _fitting_name(kind: str, wiring: str) -> str:
    if kind == "adapter":
        return _ADAPTERS.get(wiring, kind)
    return "cassette UPSIDE DOWN" if wiring == "inverted" else f"cassette ({wiring})"


def fitted(plan: Plan) -> list[tuple[int, str, str]]:
    """What goes into the slots of chassis and panels: a row of the devices, a card or fitting, and its slots."""
    fitting, slots = arrays(plan.fittings), defaultdict(list)
    chassis = index_of(plan.devices[Devices.device], plan.cards[Cards.device]).tolist()
    for device, number, card in zip(chassis, plan.cards[Cards.slot], plan.cards[Cards.model], strict=True):
        slots[device, card].append(str(number))
    panels = index_of(plan.devices[Devices.device], fitting[Fittings.device]).tolist()
    names = worded(_fitting_name, fitting[Fittings.kind], fitting[Fittings.wiring])
    for panel, slot, part, name in zip(panels, fitting[Fittings.slot], fitting[Fittings.part], names, strict=True):
        slots[panel, f"{part}, {name}"].append(slot)
    return [(device, part, spans(listed)) for (device, part), listed in slots.items()]
