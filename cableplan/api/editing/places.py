"""Edits that leave every other device where it is, although the planner would fill the racks anew."""

from collections import Counter
from collections.abc import Mapping

from cableplan.api.editing.preview import Preview, design_of
from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.plan_tables import Devices
from cableplan.core.ranges import condensed
from cableplan.design.batches import Batch
from cableplan.design.editing import Keys, updated, with_places
from cableplan.design.rack_edits import with_racks_stated
from cableplan.design.resolved import Design
from cableplan.floor.layout import Layout, panel_units, place, racks_of
from cableplan.planner.choosing import choose
from cableplan.topology.cluster import size

Places = Mapping[str, tuple[str, int]]  # device: its rack and lowest U

_TRIES = 3  # Pinning some devices can leave a gap that others then fill.


def places_in(layout: Layout) -> dict[str, tuple[str, int]]:
    rows = layout.devices[[Devices.device, Devices.rack, Devices.u]].itertuples(index=False)
    return {device: (rack, int(u)) for device, rack, u in rows}


def with_places_kept(text: str, wanted: Places, preview: Preview) -> tuple[str, int]:
    """The text with `places` for the devices that would stand elsewhere than wanted, and how many those are."""
    pinned: dict[str, tuple[str, int]] = {}
    for _ in range(_TRIES):
        design = design_of(with_places(text, pinned), preview.path)
        found = _placed(design, preview.cabling.link_lengths.pins)
        if not (astray := {name: spot for name, spot in wanted.items() if found.get(name, spot) != spot}):
            return with_places(text, pinned), len(pinned)
        pinned |= astray
    return with_places(text, wanted), len(wanted)


def with_floor_stated(preview: Preview) -> Keys:
    """The assumed floor as rows, and each host group and tier with the racks that it has there."""
    design, layout = preview.design, preview.layout
    tree = with_racks_stated(design, layout.racks)
    groups = {("hosts", name): keys for name, keys in design.keys.hosts.items()}
    fabrics = design.keys.fabrics.items()
    tiers = {("fabrics", name, tier): keys for name, fabric in fabrics for tier, keys in fabric.tiers.items()}
    batches = _batches(design, preview.cabling.link_lengths.pins)
    for path, keys in (groups | tiers).items():
        names = {name for batch in batches if batch.place.key == ".".join(path) for name in batch.names}
        # The spaces are in the order in which they were filled, and they hold the omitted devices too.
        held = Counter(rack for rack, space in layout.spaces.items() for name, _ in space.held if name in names)
        if held and not keys.racks and not keys.devices:
            tree = updated(tree, path, {"racks": condensed(list(held))})
            if not keys.per_rack:
                tree = updated(tree, path, {"per_rack": str(max(held.values()))})
    return tree


def _batches(design: Design, pins: BaselinePins) -> tuple[Batch, ...]:
    return tuple(size(design, pins.on_planned_ports(), lambda batches: racks_of(design, batches, pins)).batches)


def _placed(design: Design, pins: BaselinePins) -> Places:
    if panel_units(design).anywhere:  # Which racks keep units for panels is only known once the media are.
        return places_in(choose(design, pins).link_lengths.layout)
    return places_in(place(design, _batches(design, pins), pins))
