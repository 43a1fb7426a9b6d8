"""Turning the keys of a host group or tier into batches of named devices."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cableplan.catalog.models import CARD_KINDS
from cableplan.core.errors import Place, Problem, raise_if_any, refusal, some
from cableplan.core.limits import MAX_NAMES
from cableplan.core.ranges import repeated, select
from cableplan.core.yamlfile import KeyPath
from cableplan.design.batches import Batch, HostGroup, StatedPosition
from cableplan.design.resolved import Design
from cableplan.design.schema.placed_keys import HostKeys, NamePattern, PlacedKeys


def host_group(design: Design, name: str, keys: HostKeys) -> HostGroup:
    if keys.roles:
        return HostGroup(roles=keys.roles)
    path = ("hosts", name)
    if keys.devices:
        runs = groupby(picked(design, path, keys), lambda stated: stated.model)
        batches = [batch(design, path, keys, "host", model, [stated.name for stated in run]) for model, run in runs]
    else:
        batches = [made(design, path, keys, "host", name, keys.count)]
    names = [host for each in batches for host in each.names]
    try:
        omitted = frozenset(select(keys.omit or (), names, "host of this group"))
    except ValueError as error:
        raise design.refusal((*path, "omit"), str(error)) from None
    if len(omitted) == len(names):
        raise design.refusal((*path, "omit"), "leaves no host; omit fewer, or remove the group")
    return HostGroup(tuple(replace(each, omitted=omitted.intersection(each.names)) for each in batches))


def picked(design: Design, path: KeyPath, keys: PlacedKeys) -> list[StatedPosition]:
    """The sheet's devices that `devices` selects, each with its model."""
    if not design.keys.devices:
        raise design.refusal(
            (*path, "devices"), "picks from a sheet, and there is none; add `devices: FILE` at the top"
        )
    try:
        names = select(
            keys.devices or (), [stated.name for stated in design.positions.values() if stated.is_listed], "device"
        )
    except ValueError as error:
        raise design.refusal((*path, "devices"), str(error)) from None
    positions = [design.positions[name.casefold()] for name in names]
    if keys.model:
        return [stated._replace(model=design.model(keys.model)[0]) for stated in positions]
    key = design.file.place(*path).key
    raise_if_any(
        Problem(s.place, f"{s.name} has no model; give it one, here or in {key}") for s in positions if not s.model
    )
    return positions


def made(
    design: Design, path: KeyPath, keys: PlacedKeys, role: str, stem: str, count: int | None, racks: Sequence[str] = ()
) -> Batch:
    """So many new devices, or all that `names` stands for. `racks` may give the rack of each."""
    assert keys.model
    model = design.model(keys.model)[0]
    if isinstance(keys.names, NamePattern):
        racks = racks or _racks_in_order(design, path, keys, count)
        names = _by_rack(design, (*path, "names"), keys.names, racks)
    else:
        names = list(keys.names or (f"{stem}-{number:03}" for number in range(1, (count or 0) + 1)))
    if count and len(names) < count:
        raise design.refusal((*path, "names"), f"holds {len(names)} names for {count} switches; widen the range")
    return batch(design, path, keys, role, model, names[:count], racks)


def batch(
    design: Design,
    path: KeyPath,
    keys: PlacedKeys,
    role: str,
    model: str,
    names: Sequence[str],
    racks: Sequence[str] = (),
) -> Batch:
    place, entry = design.file.place(*path), design.catalog.models[model]
    positions = {name: StatedPosition(place, name, rack) for name, rack in zip(names, racks, strict=False)}
    for name in names if design.positions else ():
        if stated := design.positions.get(name.casefold()):
            positions[name] = (
                stated if stated.rack or name not in positions else stated._replace(rack=positions[name].rack)
            )
    _check(design, place, model, positions.values())
    return Batch(
        place=place,
        role=role,
        model_name=model,
        model=entry,
        names=tuple(names),
        positions=positions,
        racks=None if keys.is_with_hosts else _racks(design, path, keys),
        per_rack=keys.per_rack,
        allowed_u=_allowed_u(design, keys, model),
        face=keys.face,
        status=keys.status,
    )


def unclaimed(design: Design, batches: Iterable[Batch]) -> list[Batch]:
    """The sheet's devices that are in none of the batches, by role and model."""
    claimed = {name.casefold() for each in batches for name in each.positions}
    alike: dict[tuple[str, str], dict[str, StatedPosition]] = defaultdict(dict)
    for name, stated in design.positions.items():
        if stated.model and name not in claimed:
            is_switch = design.catalog.models[stated.model].kind == "switch"
            role = "host" if not is_switch else "switch" if stated.role in ("", "host") else stated.role
            alike[role, stated.model][stated.name] = stated
    batches = []
    for (role, model), positions in alike.items():
        place = next(iter(positions.values())).place
        _check(design, place, model, positions.values())
        batches.append(Batch(place, role, model, design.catalog.models[model], tuple(positions), positions=positions))
    return batches


def check_claims(design: Design, batches: Sequence[Batch]) -> Iterator[Problem]:
    """Every name is one device's, and every stated place is somebody's."""
    owners: dict[str, Batch] = {}
    for each in batches:
        if taken := [name for name in each.names if name.casefold() in owners]:
            yield Problem(
                each.place, f"{owners[taken[0].casefold()].place.key} already names {some(taken)}; rename one"
            )
        owners |= dict.fromkeys(map(str.casefold, each.names), each)
    for name, stated in design.positions.items():
        if name not in owners and stated.is_listed:
            yield Problem(stated.place, f"{stated.name} has no model, and no group or tier names it; give it a model")
        elif name not in owners:
            yield Problem(
                stated.place, f"the design has no device {stated.name}; correct the name, or remove its place"
            )


def _check(design: Design, place: Place, model: str, positions: Collection[StatedPosition]) -> None:
    entry = design.catalog.models[model]
    if entry.kind in CARD_KINDS:
        homes = [name for name, m in design.catalog.models.items() if any(s.card == model for s in m.slots.values())]
        remedy = f"name its chassis, {' or '.join(homes)}" if homes else "put it in the `slots` of a model of your own"
        raise refusal(place, f"the {model} is a card, not a device; {remedy}")
    if entry.kind == "rack":
        raise refusal(
            place, f"the {model} is bought for each rack of its hosts; name those: {next(iter(entry.includes))}"
        )
    problems = []
    for stated in positions:
        if stated.model not in ("", model):
            problems.append(
                Problem(stated.place, f"{stated.name} is a {stated.model} here, and a {model} in {place.key}")
            )
        elif stated.drawn_u is not None and entry.height_u not in (0, stated.drawn_u):
            message = f"{stated.name} takes {stated.drawn_u} U here, and a {model} is {entry.height_u} U; "
            message += "correct one, or merge its cells if it is drawn"
            problems.append(Problem(stated.place, message))
    raise_if_any(problems)


def _racks(design: Design, path: KeyPath, keys: PlacedKeys) -> tuple[str, ...] | None:
    if not keys.racks or design.floor.is_assumed:
        if any("*" in rack for rack in keys.racks or ()):
            message = "* selects racks of the floor, and there is none; add `floor.rows`, or name them"
            raise design.refusal((*path, "racks"), message)
        return keys.racks
    try:
        return select(keys.racks, [rack.name for rack in design.floor.racks], "rack")
    except ValueError as error:
        raise design.refusal((*path, "racks"), str(error)) from None


def _allowed_u(design: Design, keys: PlacedKeys, model: str) -> tuple[int, ...] | None:
    system = design.catalog.models[model].system
    return keys.u or (system.u if system else None)


def _racks_in_order(design: Design, path: KeyPath, keys: PlacedKeys, count: int | None) -> list[str]:
    """The rack of each device, where their names depend on it."""
    assert keys.model and isinstance(keys.names, NamePattern)
    racks = _racks(design, path, keys)
    per_rack = keys.per_rack or len(_allowed_u(design, keys, design.model(keys.model)[0]) or ())
    if not per_rack and "{n" not in keys.names.text:  # Names with no number allow only one in a rack.
        per_rack = 1
    if not racks or not per_rack:
        raise design.refusal((*path, "names"), "holds {rack}, so it needs `racks`, and `per_rack` or `u`; add them")
    if count and count > len(racks) * per_rack:
        message = f"{len(racks)} racks of {per_rack} hold {len(racks) * per_rack} devices, and there are {count}"
        raise design.refusal((*path, "racks"), f"{message}; add racks")
    count = count or len(racks) * per_rack
    if count > MAX_NAMES:
        raise design.refusal(path, f"makes {count:,} devices, over the limit of {MAX_NAMES:,}; plan it in parts")
    return [racks[n // per_rack] for n in range(count)]


def _by_rack(design: Design, path: KeyPath, pattern: NamePattern, racks: Sequence[str]) -> list[str]:
    held: Counter[str] = Counter()
    names = []
    for rack in racks:
        held[rack] += 1
        names.append(pattern.of(rack, held[rack]))
    if twice := repeated(names):
        raise design.refusal(path, f"names {some(twice)} twice; add {{n}}, a device's number in its rack")
    return names
