"""Placing devices in racks: hosts from the bottom, switches from the top, in the written order."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from cableplan.core.baseline_pins import BaselinePins
from cableplan.core.errors import Problem, refusal, some
from cableplan.design.batches import Batch
from cableplan.floor.rack_space import AddedWatts, RackSpace

Places = dict[str, tuple[str, int]]  # device: its rack and lowest U


def place_stated(batches: Iterable[Batch], spaces: Mapping[str, RackSpace], places: Places) -> Iterator[Problem]:
    """Adds the devices whose rack and U the design states. No limit on power or switches moves those."""
    for batch in batches:
        for name, position in batch.positions.items():
            if position.rack and position.u is not None:
                if clash := spaces[position.rack].clash(batch, position.u):
                    yield Problem(
                        position.place, f"{name} cannot be at {position.rack} U{position.u}: {clash}; move one of them"
                    )
                else:
                    places[name] = spaces[position.rack].take(batch, name, position.u)


def place_issued(batches: Iterable[Batch], spaces: Mapping[str, RackSpace], pins: BaselinePins, places: Places) -> None:
    """Adds the devices that stay where an earlier plan had them, unless the design now sends them elsewhere."""
    issued = [(batch, name) for batch in batches for name in batch.names if name in pins.places and name not in places]
    is_replaced = {name: pins.models.get(name, batch.model_name) != batch.model_name for batch, name in issued}
    # Devices of an unchanged model go first.
    for batch, name in sorted(issued, key=lambda pair: is_replaced[pair[1]]):
        rack, u = pins.places[name]
        stated = batch.positions[name].rack if name in batch.positions else ""
        if rack not in ((stated,) if stated else batch.racks or spaces):
            continue
        if u and batch.allowed_u and u not in batch.allowed_u:
            continue
        clash = spaces[rack].clash(batch, u)
        if is_replaced[name] and (clash or spaces[rack].limit(batch)):
            continue  # Another model under the same name has the old one's place only if it fits.
        if clash:
            raise refusal(batch.place, f"{name} cannot stay at {rack} U{u}: {clash}; make room, or state its new place")
        places[name] = spaces[rack].take(batch, name, u)


def fill_stated_racks(batch: Batch, spaces: Mapping[str, RackSpace], places: Places) -> None:
    """Adds the devices whose rack is stated, but not their U."""
    for name, position in batch.positions.items():
        if position.rack and name not in places:
            space = spaces[position.rack]
            if limit := space.limit(batch):
                raise refusal(
                    position.place,
                    f"{name} ({_size(batch)}) does not fit in {position.rack}, within {limit}; "
                    "put fewer devices there, or raise the limit",
                )
            places[name] = space.take(batch, name, space.free_u(batch) or 0)


def fill(batch: Batch, spaces: Iterable[RackSpace], places: Places, added_w: AddedWatts | None = None) -> None:
    """Adds the batch's devices that have no place yet. An omitted one keeps its place free."""
    waiting = [name for name in reversed(batch.names) if name not in places]
    held = Counter(places[name][0] for name in batch.names if name in places)
    keeps_headroom = not batch.per_rack and not batch.allowed_u  # Otherwise the design says how full a rack is.
    limits: dict[str, None] = {}
    others: dict[str, None] = {}  # the devices that were there first
    for space in spaces if waiting else ():
        others |= {name: None for name, _ in space.held}
        while waiting:
            full = f"per_rack {batch.per_rack}" if batch.per_rack and held[space.rack.name] >= batch.per_rack else ""
            if limit := full or space.limit(batch, keeps_headroom, added_w):
                limits[limit] = None
                break
            name = waiting.pop()
            places[name] = space.take(batch, name, space.free_u(batch) or 0)
            held[space.rack.name] += 1
        if not waiting:
            return
    if not batch.omitted.issuperset(waiting):
        own = set(batch.names)
        beside = some(name for name in others if name not in own)
        raise refusal(
            batch.place,
            f"only {len(batch.names) - len(waiting)} of {len(batch.names)} {batch.model_name} ({_size(batch)} each) "
            f"fit in {some(batch.racks) if batch.racks else 'the racks'}, within {', '.join(limits)}"
            f"{beside and f', beside {beside}'}; add racks, or raise a limit",
        )


def _size(batch: Batch) -> str:
    return f"{batch.model.height_u} U" + (f" and {batch.model.max_w / 1000:g} kW" if batch.model.max_w else "")
