"""Giving a plan's parts the prices of `parts.prices`."""

from collections.abc import Iterator

from cableplan.catalog.library import Catalog
from cableplan.catalog.parts import Cable, Fitting, Module, Panel, Part, Sold
from cableplan.catalog.port_adapters import PortAdapter
from cableplan.core.codes import PartCode
from cableplan.core.errors import some, suggest
from cableplan.core.findings import Finding
from cableplan.core.prices import INDICATIVE_SHEET, PriceLine, PriceList, Ware
from cableplan.core.units import format_speed
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.manifest import with_manifest
from cableplan.planner.part_records import model_record
from cableplan.result.manifest import PartRecord
from cableplan.result.plan import Plan
from cableplan.result.totals.cost import ware_of


def with_prices(plan: Plan, cabling: Cabling) -> Plan:
    """Families and classes are recorded even without prices, since a quote may price them later."""
    design, selection = cabling.design, cabling.selection
    prices = design.price_list
    of_one_size = (*selection.module_items, *selection.adapter_items, *cabling.packed.parts)
    groups = {(part.vendor, part.name): _groups(part) for part in of_one_size}
    groups |= {(cable.vendor, sold.part): _groups(cable) for cable, sold in selection.cable_items}
    switches = {name: model for name, model in plan.manifest.models.items() if model.kind == "switch"}
    groups |= {(model.vendor, name): _switch_classes(design.catalog, name) for name, model in switches.items()}
    records = [r.model_copy(update={"priced_as": groups.get((r.vendor, r.name), ())}) for r in plan.manifest.parts]
    wares = list(map(ware_of, records))

    def priced(record: PartRecord, ware: Ware, lines: list[PriceLine]) -> PartRecord:
        offers = tuple(sorted({line.offer(ware) for line in lines}, key=lambda offer: (offer.minimum, offer)))
        return record.model_copy(update={"offers": offers, "unit_price": offers[0].price if offers else None})

    parts = list(map(priced, records, wares, prices.match(wares).lines))
    return with_manifest(plan, parts=parts, currency=next(iter(prices.currencies), ""))


def price_of(prices: PriceList, part: Part, sold: Sold | None = None) -> float | None:
    """That of one piece of a catalog's part, before any price break."""
    numbers = (sold.part, sold.order_number) if sold else (part.name, getattr(part, "order_number", ""))
    ware = Ware(part.vendor, numbers, _groups(part), sold.length_m if sold else 0)
    lines = next(iter(prices.levels(ware)), None)
    return min(lines, key=lambda line: line.minimum).offer(ware).price if lines else None


def switch_ware(catalog: Catalog, name: str) -> Ware:
    """A switch of the catalog, as a plan's record of it would be priced."""
    record = model_record(name, catalog.models[name])
    return ware_of(record)._replace(groups=_switch_classes(catalog, name))


def check_prices(plan: Plan, prices: PriceList) -> Iterator[Finding]:
    wares = list(map(ware_of, plan.manifest.parts))
    matches = prices.match(wares)
    for problem in matches.unclear:
        yield Finding(PartCode.UNUSED_PRICE, problem.place.file, f"{problem}.")
    # The shipped sheet serves every design, so a class of it that this one lacks is no mistake.
    if not (rows := {line.place: line for line in matches.unused if not line.place.file.endswith(INDICATIVE_SHEET)}):
        return
    first = next(iter(rows.values()))
    unpriced = [ware.numbers[0] for ware, lines in zip(wares, matches.lines, strict=True) if not lines]
    remedy = suggest(first.label, unpriced, "write a part number of the BOM, a family or a class.")
    listed = some((f"{line.label} (row {line.place.line})" for line in rows.values()), 12)
    message = f"No part of the plan matches {listed}. If {first.label} is meant to price one, {remedy}"
    yield Finding(PartCode.UNUSED_PRICE, first.place.file, message)


def _groups(part: Part) -> tuple[str, ...]:
    """Its family and classes, the narrowest first."""
    if isinstance(part, Module):
        kinds = [f"{part.standard} LPO"] * part.lpo + [part.standard]
        forms = (f" {part.plug.form} {part.plug.top}" if part.plug.top else None, f" {part.plug.form}", "")
        return (*(kind + form for kind in kinds for form in forms if form is not None), "module")
    if isinstance(part, Cable):
        return tuple(dict.fromkeys(filter(None, (part.name, *_cable_classes(part), "cable"))))
    if isinstance(part, PortAdapter):
        return ("module",) if part.is_module else ("port adapter",)
    return (part.kind,) if isinstance(part, Fitting) else ("panel",) * isinstance(part, Panel)


def _switch_classes(catalog: Catalog, name: str) -> tuple[str, ...]:
    """By its bandwidth, without a service port or two. The price of a pluggable switch never prices built-in optics."""
    groups = [cages for cages in catalog.cage_sets(name).values() if len(cages) > 2 and not cages.group.management]
    gbps = sum(len(cages) * max(mode.ports * mode.gbps for mode in cages.group.resolved_modes) for cages in groups)
    noun = "CPO switch" if any(cages.optic for cages in groups) else "switch"
    return f"{format_speed(gbps)} {noun}", noun


def _cable_classes(cable: Cable) -> list[str | None]:
    if cable.kind == "twisted-pair":
        return [cable.category, cable.kind]
    if cable.fiber and not cable.plugs:
        noun = "trunk" if cable.kind == "trunk" else "splitter" if cable.legs > 1 else "cord"
        return [f"{cable.fiber} {cable.connectors[0].type} {noun}", f"{cable.fiber} {noun}", noun, cable.fiber, "fiber"]
    kind = cable.kind.upper()
    at_speed = f"{format_speed(cable.plugs[0].lanes * cable.plugs[0].lane_gbps)} {kind}"
    return [*(f"{at_speed} {noun}" for noun in ("breakout", "splitter") if cable.legs > 1), at_speed, kind]
