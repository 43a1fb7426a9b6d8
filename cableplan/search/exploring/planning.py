"""Planning a candidate in full, and keeping only its figures."""

from collections.abc import Iterator
from math import isnan, prod

import numpy as np

from cableplan.catalog.forms import pathway_of
from cableplan.core.codes import FloorCode, PartCode
from cableplan.core.errors import InputError, some
from cableplan.core.plan_tables import Bom, Modules
from cableplan.core.prices import PriceList
from cableplan.planner.pipeline import run_stages
from cableplan.result.exploration import Line, Optics, Option, Terms
from cableplan.result.manifest import PartRecord
from cableplan.result.plan import Plan
from cableplan.result.summary.headline import summarize
from cableplan.result.totals.cost import spec_of, ware_of
from cableplan.result.totals.loads import OPTICS, Loads, loads
from cableplan.search.exploring.candidates import Candidate, reason_of
from cableplan.search.exploring.start import resolve_with_prices

# These are said once, of the whole exploration, or follow from one price sheet for all the options.
_COMMON_WARNINGS = (FloorCode.ASSUMED_FLOOR.text, PartCode.UNUSED_PRICE.text, PartCode.PRICE_READING.text)


def plan_candidate(fabric: str, prices: PriceList, terms: Terms, candidate: Candidate) -> Option | str:
    """The option, or why there is none."""
    try:
        plan = run_stages(resolve_with_prices(candidate.file, prices), advising=lambda cabling, plan: ())
    except InputError as error:
        return reason_of(error)
    summary = summarize(plan)
    findings = summary["findings"]
    if error_found := next((finding for finding in findings if finding["severity"] == "error"), None):
        return ". ".join(error_found["message"].split(". ")[:2])  # The rest is a remedy for a design of the user's.
    optics: Optics = "cpo" if candidate.shape.optics == "cpo" else "lpo" if _has_lpo(plan, fabric) else "dsp"
    if candidate.adds_lpo and optics != "lpo":
        return "no link takes linear optics"
    own, media, load = summary["fabrics"][fabric], summary["links_by_media"], loads(plan)
    ratio = round(prod(max(ratio, 1) for ratio in own["oversubscription"].values()), 3)
    guessed_w = load[Loads.counted_typical_w][(load[Loads.estimated_w] > 0) | terms.is_assumed]
    warnings = [each for each in findings if each["severity"] == "warning" and each["code"] not in _COMMON_WARNINGS]
    return Option(
        shape=candidate.shape._replace(optics=optics, oversubscription=ratio),
        by_role=own["switches"],
        bisection_gbps=own["bisection_gbps"] or 0,
        switches=summary["switches"],
        modules=summary["modules"],
        cables=summary["cables"],
        copper_share=sum(count for name, count in media.items() if pathway_of(name) == "copper") / summary["links"],
        length_m=summary["installed_length_m"],
        optics_max_w=summary["optics_max_w"],
        switches_max_w=round(float(load[Loads.counted_max_w][load[Loads.kind] != OPTICS].sum()), 3),
        network_max_w=summary["network_max_w"],
        network_typical_w=summary["network_typical_w"],
        network_estimated_w=summary["network_estimated_w"],
        unknown_watts=summary["network_unknown"],
        unknown_typical=int(np.isnan(load[Loads.typical_w]).sum()),
        lines=list(_lines(plan, prices)),
        energy_cost=terms.cost(summary["network_typical_w"]) if prices.lines else None,
        estimated_energy_cost=terms.cost(float(guessed_w.sum())),
        warnings={each["code"]: each["message"] for each in reversed(warnings)} | _unlisted_parts(plan),
    )


def _unlisted_parts(plan: Plan) -> dict[str, str]:
    """As a warning. A plan has this in its BOM alone, which is not seen while options are compared."""
    bom = plan.bom
    if parts := bom.loc[(bom[Bom.lifecycle] == "unlisted") & (bom[Bom.order_quantity] > 0), Bom.part].tolist():
        return {"unlisted-parts": f"The maker no longer lists {some(parts)}. Confirm that they are still sold."}
    return {}


def _has_lpo(plan: Plan, fabric: str) -> bool:
    linear = [record.name for record in plan.manifest.parts if spec_of(record).get("lpo")]
    return bool((plan.modules[Modules.part].isin(linear) & (plan.modules[Modules.fabric] == fabric)).any())


def _lines(plan: Plan, prices: PriceList) -> Iterator[Line]:
    """The BOM without the hosts and their NICs, which are the same in every option."""
    records = {(record.category, record.vendor, record.part): record for record in plan.manifest.parts}
    for row in plan.bom.to_dict("records"):
        record = records[row[Bom.category], row[Bom.vendor], row[Bom.part]]
        if record.category == "device" and plan.manifest.models[record.name].kind not in ("switch", "line-card"):
            continue
        kind = {"device": "switches", "module": "modules"}.get(record.category, "cables")
        cost = None if isnan(row[Bom.cost]) else float(row[Bom.cost])
        is_estimate = cost is not None and not _has_own_price(record, prices)
        yield Line(
            record.vendor, record.name, kind, record.description, int(row[Bom.order_quantity]), cost, is_estimate
        )


def _has_own_price(record: PartRecord, prices: PriceList) -> bool:
    """By its number or a cable's family, and not by a class."""
    family = record.priced_as[:1] if record.category == "cable" else ()
    return bool(prices.levels(ware_of(record)._replace(groups=family)))
