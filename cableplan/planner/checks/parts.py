"""The findings that a finished choice of parts calls for."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import isnan
from typing import get_args

from cableplan.catalog.forms import GENERIC, Light
from cableplan.catalog.parts import Cable, Module, Part, Plug
from cableplan.core.codes import PartCode
from cableplan.core.errors import some
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Draw, Links
from cableplan.core.tables import arrays
from cableplan.core.words import counted
from cableplan.media.tables import ChosenHops
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.cabling.parts_in_cages import parts_in_cages
from cableplan.planner.cabling.watts import draw
from cableplan.result.plan import Plan


def check_parts(cabling: Cabling, plan: Plan) -> Iterator[Finding]:
    yield from _links_past_panels(cabling, plan)
    if assumed := [name for name, model in plan.manifest.models.items() if model.evidence == "unconfirmed"]:
        message = (
            f"The cages of {some(assumed)} are assumed, and so are the modules and cables in them. Before ordering, "
            "use catalog models, or correct these and their links' speeds and delete `evidence: unconfirmed`."
        )
        yield Finding(PartCode.UNCONFIRMED_MODEL, "models", message)
    yield from _converted_fec(plan)
    yield from _cage_findings(cabling)
    cables = dict.fromkeys(cable for cable, _ in cabling.selection.cable_items)
    rj45_modules = [part for part in cabling.selection.adapter_items if part.is_module]
    for part in (*cabling.selection.module_items, *rj45_modules, *cables, *cabling.packed.parts):
        yield from _part_findings(part, cabling)
    for module in cabling.selection.module_items:
        if not module.budget_db:
            message = f"No loss budget is known for {module.standard}. Confirm it against the links' `loss_db`."
            yield Finding(PartCode.UNKNOWN_LOSS_BUDGET, module.name, message)


def _links_past_panels(cabling: Cabling, plan: Plan) -> Iterator[Finding]:
    """Structured cabling that was asked for must not go missing in silence."""
    link_lengths, hop = cabling.link_lengths, cabling.hop
    if not any(rule.structured for rule in cabling.wiring.rules):
        return
    if not link_lengths.wants_panels.any():
        message = "`parts.structured` selects no link. Lower `over`, or give the racks a `room` for `between: rooms`."
        yield Finding(PartCode.NO_TRUNK, "parts.structured", message)
    is_direct = plan.links[Links.media].isin(get_args(Light)).to_numpy() & link_lengths.wants_panels
    is_direct[hop[ChosenHops.wire][hop[ChosenHops.step] == 2]] = False
    for fabric, links in plan.links[is_direct].groupby(Links.fabric, sort=False):
        message = (
            f"{len(links):,} links of {fabric} ({some(links[Links.link], 2)}) run direct although `parts.structured` "
            "selects them: a pin or the baseline keeps their cords, or both ends have the same panel rack, which "
            "`panel_racks` can change."
        )
        yield Finding(PartCode.NO_TRUNK, str(fabric), message)


def _converted_fec(plan: Plan) -> Iterator[Finding]:
    link = arrays(plan.links)
    differs = (link[Links.a_fec] != link[Links.fec]) | (link[Links.z_fec] != link[Links.fec])
    for fabric, count in Counter(link[Links.fabric][differs]).items():
        message = (
            f"On {counted(count, 'link')} of {fabric}, a module or gearbox runs the link's FEC itself. "
            "Set their ports to the links' `a_fec` and `z_fec`."
        )
        yield Finding(PartCode.FEC_IN_PART, fabric, message)


def _cage_findings(cabling: Cabling) -> Iterator[Finding]:
    generic: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)  # by model and its maker
    unlimited: dict[str, None] = {}  # models with no known limit on watts, in order
    for cage, _, part, count in parts_in_cages(cabling):
        if isinstance(part, Cable) and part.kind in ("dac", "twisted-pair"):
            continue
        if part.vendor == GENERIC and cage.vendor.casefold() != GENERIC:
            generic[cage.model, cage.vendor][part.name] += count
        if cage.max_w is None:
            unlimited[cage.model] = None
        elif all(plug.max_w is None for plug in part.plugs):
            message = f"The watts of {part.name} are unknown. Confirm that it draws at most {cage.max_w:g} W."
            yield Finding(PartCode.UNKNOWN_CAGE_LIMIT, cage.model, message)
    for model in unlimited:
        message = f"The {model} has no known limit on watts per cage, so none was checked."
        yield Finding(PartCode.UNKNOWN_CAGE_LIMIT, model, message)
    for (model, vendor), counts in generic.items():
        held = ", ".join(f"{count:,} x {name}" for name, count in counts.items())
        message = f"The {model} holds {held}. Confirm that {vendor} supports the part that you buy."
        yield Finding(PartCode.GENERIC_MODULE, model, message)


def _part_findings(part: Part, cabling: Cabling) -> Iterator[Finding]:
    if part.lifecycle == "end-of-life":
        message = (
            f"{part.name} is reported to be no longer for sale. Confirm it, or change `parts.media` or `parts.vendors`."
        )
        yield Finding(PartCode.END_OF_LIFE, part.name, message)
    catalog = cabling.design.catalog
    if isinstance(part, Module) and (standard := catalog.standards.get(part.standard)) and standard.needs:
        message = f"The reach and loss margin of {part.name} assume {standard.needs}. Order that too: the BOM lacks it."
        yield Finding(PartCode.NOT_IN_BOM, part.name, message)
    estimates = [draw(part, plug, catalog)[Draw.estimated_w] for plug in dict.fromkeys(part.plugs)]
    if any(map(isnan, estimates)):
        message = (
            f"The watts of {part.name} are unknown and are missing from the totals. Give it `max_w` in its catalog."
        )
        yield Finding(PartCode.UNKNOWN_POWER, part.name, message)
    elif any(estimates):
        watts = " and ".join(f"{estimate:g}" for estimate in estimates)
        basis = _basis(part.plugs[0], estimates[0])
        yield Finding(PartCode.ESTIMATED_POWER, part.name, f"Totals count {watts} W a cage for {part.name}, {basis}.")


def _basis(plug: Plug, estimate: float) -> str:
    if plug.max_w is not None:
        return "a figure with no source"
    return "its typical draw" if estimate == plug.typical_w else "its generic class's figure"
