"""The cover of procurement.xlsx, and the order of its sheets."""

from collections.abc import Iterator
from pathlib import Path

from cableplan.core.plan_tables import Bom
from cableplan.core.tables import arrays
from cableplan.core.words import counted
from cableplan.outputs.bom_flags import FLAGS, line_flags
from cableplan.outputs.common_sheets import findings_sheet, scope_rows, totals, unresolved_sheets
from cableplan.outputs.procurement.power import power_sheets
from cableplan.outputs.procurement.purchases import (
    all_parts_sheets,
    bom_sheet,
    costs_sheet,
    order_totals,
    quantities_sheet,
)
from cableplan.outputs.procurement.request import NO_JACKET, request_sheet
from cableplan.outputs.workbook import Cover, write_workbook
from cableplan.result.plan import Plan
from cableplan.result.summary.headline import summarize

_PRICES = "Type each unit price into the yellow column of the BOM, all in one currency. The totals follow."


def write_procurement(plan: Plan, path: Path) -> None:
    summary, bom, findings = summarize(plan), bom_sheet(plan), [findings_sheet(plan)]
    shares, request = quantities_sheet(plan, bom), request_sheet(plan, bom)
    sheets = [
        *unresolved_sheets(plan, "Links for which no part was found. Nothing is ordered for them."),
        *(findings if plan.has_errors else []),
        bom,
        *all_parts_sheets(plan),
        request,
        shares,
        costs_sheet(shares),
        *power_sheets(plan, summary),
        *([] if plan.has_errors else findings),
    ]
    missing = f"The BOM has nothing for {counted(summary['unresolved_links'], 'link')}. Resolve them before ordering."
    flagged = list(_flagged(plan))
    if any(field.header == "Jacket rating" and NO_JACKET in field.values for field in request.fields):
        flagged.append(("Jacket rating", "State it in the request for quotation, or with tender.jacket in the design."))
    cover: Cover = [
        *scope_rows(plan),
        *([("Not ready to order", ""), ("Unresolved links", missing)] if summary["unresolved_links"] else []),
        ("To order, with spares", ""),
        *order_totals(bom),
        *([("Currency", plan.manifest.currency)] if plan.manifest.currency else []),
        *([("To confirm before ordering", ""), *flagged] if flagged else []),
        ("What it builds", ""),
        *totals(plan, summary),
        ("Optics maximum (W)", summary["optics_max_w"]),
        ("Network maximum (W)", summary["network_max_w"]),
    ]
    notes = [
        ("How to use it", ""),
        ("Prices", _PRICES),
        ("Quotes", "Compare the suppliers' answers with: cableplan quotes DIR QUOTE..."),
        ("Not included", "Racks, trays, power cords and labor, and whatever the design marks as existing or supplied."),
    ]
    write_workbook(plan, path, "Procurement", cover, sheets, notes)


def _flagged(plan: Plan) -> Iterator[tuple[str, str]]:
    """A line has only its gravest flag, which may hide that it is unconfirmed."""
    flags, is_unconfirmed = line_flags(arrays(plan.bom)).flag, plan.bom[Bom.evidence].to_numpy() == "unconfirmed"
    for flag, why in FLAGS.items():
        if count := int((flags == flag).sum()):
            hidden = 0 if flag == "unconfirmed" else int(is_unconfirmed[flags == flag].sum())
            too = f" Unconfirmed too: {counted(hidden, 'line')}." if hidden else ""
            yield flag.capitalize(), f"{counted(count, 'line')}: {why}{too}"
