"""The network's loads: each switch, line card, module and cable plug, with its watts counted once."""

import numpy as np

from cableplan.catalog.models import Model
from cableplan.core.plan_tables import Cables, Cards, Devices, Draw, Ends, Modules
from cableplan.core.rows import each, group_ids, index_of
from cableplan.core.tables import Arrays, Bools, Floats, Table, Texts, arrays, number, text, whole
from cableplan.result.plan import Plan, once_a_plan

SWITCH, CARD, OPTICS = "switch", "card", "optics"


class Loads(Table):
    """A switch, a card in one, a module, or a cable's plug that draws power. A host's NICs are part of the host."""

    kind = text("switch, card or optics.")
    vendor = text("Its maker.")
    part = text("Its model or part number.")
    device = text("The device that it is, or is in.")
    fabric = text("Its fabric, or all those of its switch.")
    phase = whole("The phase that installs it.")
    max_w = number("Its own maximum, if that is known.")
    typical_w = number("Its own typical draw, else its maximum.")
    estimated_w = number("The share of `max_w` that is estimated.")
    counted_max_w = number("What it adds to the network's: 0 if its switch's includes it; if unknown, the typical.")
    counted_typical_w = number("The same for the typical draw.")
    counted_estimated_w = number("The same for the estimated share.")


_DRAW = [Modules.device, Modules.cage, Draw.budget_max_w, Draw.budget_typical_w, Draw.estimated_w]


@once_a_plan
def loads(plan: Plan) -> Arrays:
    """Loads."""
    parts = [*_switches_and_cards(plan), _modules(plan), _plugs(plan)]
    return Arrays({name: np.concatenate([part[name] for part in parts]) for name in Loads.columns})


def _switches_and_cards(plan: Plan) -> tuple[Arrays, Arrays]:
    models = [name for name, model in plan.manifest.models.items() if model.kind == "switch"]
    switch = arrays(plan.devices, plan.devices[Devices.model].isin(models).to_numpy())
    holder = index_of(switch[Devices.device], plan.cards[Cards.device])
    card = arrays(plan.cards, holder >= 0)
    return (
        _equipment(plan, SWITCH, switch, switch[Devices.fabrics]),
        _equipment(plan, CARD, card, switch[Devices.fabrics][holder[holder >= 0]]),
    )


def _equipment(plan: Plan, kind: str, piece: Arrays, fabrics: Texts) -> Arrays:
    """`piece` has rows of the devices or of the cards, which name these columns alike."""
    models = list(plan.manifest.models.values())
    model = index_of(list(plan.manifest.models), piece[Devices.model])
    most, typical = (np.array([getattr(m, key) for m in models], float)[model] for key in ("max_w", "typical_w"))
    is_estimate = np.array([_is_estimate(m) for m in models], bool)[model]
    vendors = {record.name: record.vendor for record in plan.manifest.parts if record.category == "device"}
    names: dict[str, object] = {
        Loads.kind: kind,
        Loads.vendor: each(piece[Devices.model], vendors.get),
        Loads.part: piece[Devices.model],
        Loads.device: piece[Devices.device],
        Loads.fabric: fabrics,
        Loads.phase: piece[Devices.phase],
    }
    watts = most, np.where(np.isnan(typical), most, typical), np.nan_to_num(most) * is_estimate
    return _counted(names, *watts, in_max=False, in_typical=False)


def _is_estimate(model: Model) -> bool:
    return "max_w" in (model.unconfirmed or ()) or model.evidence in ("generic", "unconfirmed")


def _modules(plan: Plan) -> Arrays:
    """A co-packaged optic is part of its switch."""
    names = [Modules.vendor, Modules.part, Modules.fabric, Modules.phase]
    module = arrays(plan.modules, plan.modules[Modules.status].to_numpy() != "built-in", only=[*names, *_DRAW])
    return _optics(plan, {name: module[name] for name in (*names, Modules.device)}, module)


def _plugs(plan: Plan) -> Arrays:
    plug = arrays(plan.ends, plan.ends[Ends.budget_max_w].to_numpy() > 0, only=[Ends.cable, *_DRAW])
    cable = arrays(plan.cables, index_of(plan.cables[Cables.cable], plug[Ends.cable]))
    names: dict[str, object] = {name: cable[name] for name in (Cables.vendor, Cables.part, Cables.fabric)}
    # A breakout's leg stays unplugged until its device comes.
    device_phase = plan.devices[Devices.phase].to_numpy()[index_of(plan.devices[Devices.device], plug[Ends.device])]
    names |= {Loads.device: plug[Ends.device], Loads.phase: np.maximum(cable[Cables.phase], device_phase)}
    return _optics(plan, names, plug)


def _optics(plan: Plan, names: dict[str, object], draw: Arrays) -> Arrays:
    in_max, in_typical = _included(plan, draw[Modules.device], draw[Modules.cage])
    watts = draw[Draw.budget_max_w], draw[Draw.budget_typical_w], draw[Draw.estimated_w]
    return _counted({**names, Loads.kind: OPTICS}, *watts, in_max=in_max, in_typical=in_typical)


def _counted(
    names: dict[str, object],
    most: Floats,
    typical: Floats,
    estimated: Floats,
    *,
    in_max: Bools | bool,
    in_typical: Bools | bool,
) -> Arrays:
    own: dict[str, object] = {Loads.max_w: most, Loads.typical_w: typical, Loads.estimated_w: estimated}
    # What has only a typical draw is known to take that much, so it stands in for the maximum, as an estimate.
    most, estimated = np.where(np.isnan(most), typical, [most, estimated])
    counted: dict[str, object] = {
        Loads.counted_max_w: np.where(in_max, 0, np.nan_to_num(most)),
        Loads.counted_typical_w: np.where(in_typical, 0, np.nan_to_num(typical)),
        Loads.counted_estimated_w: np.where(in_max, 0, np.nan_to_num(estimated)),
    }
    return Loads.arrays(names | own | counted)


def _included(plan: Plan, devices: Texts, cages: Texts) -> tuple[Bools, Bools]:
    """Whether a switch's or card's maximum covers the optic in each cage, and whether its typical draw does.

    A published typical draw leaves optics out, but the maximum that stands in for an unpublished one does not.
    """
    models = plan.manifest.models
    if not any(model.includes_optics for model in models.values()):
        return np.zeros(len(devices), bool), np.zeros(len(devices), bool)

    cage_sets = {name: model.cage_sets(models).values() if model.slots else () for name, model in models.items()}

    def covering(name: str, cage: str) -> Model | None:
        cards = [models[own.card] for own in cage_sets[name] if own.card and cage in own.cage_names]
        holders = (models[name], *cards) if models[name].kind == "switch" else ()
        return next((model for model in holders if model.includes_optics and model.max_w is not None), None)

    names = list(models)
    model = index_of(names, plan.devices[Devices.model])[index_of(plan.devices[Devices.device], devices)]
    alike, first = group_ids(model, cages) if any(cage_sets.values()) else group_ids(model)  # only cards differ by cage
    found = [covering(names[model[row]], cages[row]) for row in first]
    in_typical = [holder is not None and holder.typical_w is None for holder in found]
    return np.array([holder is not None for holder in found], bool)[alike], np.array(in_typical, bool)[alike]
