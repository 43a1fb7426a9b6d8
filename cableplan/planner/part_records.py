"""What plan.json records of each model and part in use, so that totals need neither the design nor the catalog."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from cableplan.catalog.forms import GENERIC, Evidence
from cableplan.catalog.models import Model
from cableplan.catalog.parts import Fitting, Panel, Part
from cableplan.core.plan_tables import Bom
from cableplan.core.units import format_length
from cableplan.design.resolved import Design
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.cabling.parts_in_cages import PartInCages, parts_in_cages
from cableplan.result.manifest import NAME, Manifest
from cableplan.sheets import SheetPrices

Record = dict[str, Any]

_EVIDENCE_CAVEATS = {
    "unconfirmed": "the part number, which has not been seen in print",
    "secondhand": "the part number, which is secondhand",
    "generic": "a maker's part that meets this description",
}
_LIFECYCLE_CAVEATS = {
    "unlisted": "that it is still sold, as the maker no longer lists it",
    "end-of-life": "a replacement, as it is reported to be end of life",
}
_FIGURES = {"max_w": "maximum watts", "top": "heat-sink top"}


def with_records(manifest: Manifest, cabling: Cabling) -> Manifest:
    """A record holds a part's columns of the BOM, and under `spec` all that the catalog said of it."""
    design = cabling.link_lengths.design
    prices = prices_of(design)
    records = [*(_model(*item) for item in manifest.models.items()), *_parts(cabling)]
    for record in records:
        record[Bom.unit_price] = price_of(prices, *(record[key] for key in (Bom.part, Bom.order_number, NAME)))
    rules = [rule.model_dump(exclude_none=True) for rule in cabling.link_lengths.wiring.rules]
    return manifest.model_copy(update={"parts": records, "settings": manifest.settings | {"rules": rules}})


def prices_of(design: Design) -> Mapping[str, float]:
    if design.prices is None:
        return {}
    parts, prices = design.prices[SheetPrices.part].str.casefold(), design.prices[SheetPrices.price].tolist()
    return dict(zip(parts, prices, strict=True))


def price_of(prices: Mapping[str, float], *names: str) -> float | None:
    """Under the first of a part's names that has one."""
    return next((prices[name] for name in map(str.casefold, names) if name in prices), None)


def _model(name: str, model: Model) -> Record:
    return {
        NAME: name,
        Bom.category: "device",
        Bom.vendor: model.vendor,
        Bom.part: f"GEN-{name}" if model.vendor == GENERIC and not name.startswith("GEN-") else name,
        Bom.description: f"{name}: {model.description}",
        Bom.evidence: model.evidence,
        Bom.order_number: model.order_number or "",
        Bom.confirm: _to_confirm(model.evidence, model.unconfirmed or ()),
    }


def _parts(cabling: Cabling) -> Iterator[Record]:
    """In the order of the BOM."""
    selection, seated = cabling.selection, list(parts_in_cages(cabling))
    for module in sorted(selection.module_items, key=_by_name):
        yield _part(module, "module") | {
            Bom.description: module.description + _for_tender(module, seated),
            Bom.order_number: module.order_number,
        }
    for cable, sold in sorted(selection.cable_items, key=lambda item: (*_by_name(item[0]), item[1].length_m)):
        yield _part(replace(cable, name=sold.part, sold=(sold,), evidence=sold.evidence), "cable") | {
            Bom.description: f"{cable.description}, {format_length(sold.length_m)}" + _for_tender(cable, seated),
            Bom.order_number: sold.order_number,
        }
    for kind, category in ((Panel, "panel"), (Fitting, "accessory")):
        yield from (
            _part(part, category) for part in sorted(cabling.packed.parts, key=_by_name) if isinstance(part, kind)
        )


def _for_tender(part: Part, seated: Sequence[PartInCages]) -> str:
    """What a supplier must know besides the class, since plugs are coded for their devices."""
    uses = [use for use in seated if use.part is part and use.cage.form != "RJ45"]
    if part.vendor != GENERIC or not uses:
        return ""
    watts = " and ".join(dict.fromkeys(f"{plug.max_w:g}" for plug in part.plugs if plug.max_w))
    protocols = " and ".join(sorted({use.protocol for use in uses}))
    models = ", ".join(sorted({use.cage.model for use in uses}))
    return f"; at most {watts} W" * bool(watts) + f"; for {protocols} in {models}"


def _by_name(part: Part) -> tuple[str, str]:
    return part.vendor, part.name


def _part(part: Part, category: str) -> Record:
    return {
        NAME: part.name,
        Bom.category: category,
        Bom.vendor: part.vendor,
        Bom.part: part.name,
        Bom.description: part.description,
        Bom.evidence: part.evidence,
        Bom.order_number: "",
        Bom.confirm: _to_confirm(part.evidence, part.unconfirmed, part.lifecycle),
        Bom.lifecycle: part.lifecycle,
        "spec": asdict(part),
    }


def _to_confirm(evidence: Evidence, unconfirmed: Sequence[str], lifecycle: str = "current") -> str:
    words = [_FIGURES.get(key, key.replace("_", " ")) for key in unconfirmed]
    figures = f"its {', '.join(words)}" if words else None
    return "; ".join(filter(None, (_LIFECYCLE_CAVEATS.get(lifecycle), _EVIDENCE_CAVEATS.get(evidence), figures)))
