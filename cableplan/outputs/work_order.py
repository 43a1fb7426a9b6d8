"""work-order.xlsx: what to do and to buy to get from one plan to another."""

from pathlib import Path

import numpy as np

from cableplan.core.plan_tables import Cables, Power
from cableplan.core.rows import index_of
from cableplan.core.tables import arrays
from cableplan.core.words import counted, unit_name
from cableplan.outputs.common_fields import COUNT, WATTS, blank_field, if_any, length_field, money_format
from cableplan.outputs.common_sheets import findings_sheet, unresolved_sheets
from cableplan.outputs.wording import with_commas, worded
from cableplan.outputs.workbook import Cover, Field, Sheet, write_workbook
from cableplan.result.difference.cables import CHANGES, Changes
from cableplan.result.difference.compare import UNRELATED, Difference
from cableplan.result.difference.equipment import Equipment
from cableplan.result.difference.parts import PartChanges
from cableplan.result.difference.rerouting import MovedRacks
from cableplan.result.stamp import identity

_ABOUT = {
    "remove": "Cables to unplug and pull out. Do these first: they free ports.",
    "move": "Cables to unplug and plug in again. Each takes new labels.",
    "reroute": "Cables to take out of their trays and lay again, between the same ports. They keep their ids.",
    "add": "Cables to pull, bundle by bundle. The new plan's cut sheets give their routes and polarity.",
    "relabel": "Cables that stay in their cages, and take new labels. Plug in a leg that comes into use.",
}


def write_work_order(difference: Difference, path: Path) -> None:
    summary, new = difference.summary(), difference.new
    removal, *others = (_cables(difference, change) for change in CHANGES)
    sheets = [
        removal,
        _racks(difference),
        _equipment(difference),
        *others,
        _buy(difference),
        _freed(difference),
        _power(difference),
    ]
    cover: Cover = [
        ("Follows", identity(difference.old)),
        *([] if summary["is_revision"] else [("Take care", UNRELATED)]),
        ("Cables", ""),
        *((name.capitalize(), count) for name, count in summary["cables"].items()),
        *([("Racks that move", len(summary["racks_moved"]))] if summary["racks_moved"] else []),
        *([("In the racks", "")] if summary["equipment"] else []),
        *(
            (change.capitalize(), counted(count, category.replace("accessory", "fitting")))
            for category, changes in summary["equipment"].items()
            for change, count in changes.items()
        ),
        ("Optics maximum (W)", ""),
        *zip(("Before", "After", "Change"), summary["optics_max_w"].values(), strict=True),
    ]
    unresolved = unresolved_sheets(new, "Links of the new plan for which no part was found.")
    write_workbook(new, path, "Work order", cover, [*unresolved, *filter(len, sheets), findings_sheet(new)])


def _sign_off(count: int) -> list[Field]:
    return [blank_field("Done", count, 8, choices=("yes", "no")), blank_field("Initials", count, 8)]


def _cables(difference: Difference, change: str) -> Sheet:
    plan = difference.old if change == "remove" else difference.new
    rows = difference.changes[difference.changes[Changes.change] == change]
    cable = arrays(
        plan.cables,
        index_of(plan.cables[Cables.cable], rows[Changes.cable]),
        only=[Cables.route, Cables.tag, Cables.bundle],
    )
    order = np.argsort(cable[Cables.route], kind="stable")
    row = arrays(rows, order)
    fields = [
        Field("Cable", row[Changes.cable]),
        *if_any(Field("Tag", cable[Cables.tag][order])),
        *if_any(Field("Labeled now", row[Changes.old_cable] if change != "remove" else [])),
        Field("Bundle", cable[Cables.bundle][order]),
        Field("Fabric", row[Changes.fabric]),
        Field("Part", row[Changes.part]),
        length_field(plan, "Length", row[Changes.length_m]),
    ]
    ends = {"A end now": Changes.old_a, "Z end now": Changes.old_z, "A end": Changes.new_a, "Z end": Changes.new_z}
    if change == "reroute":
        ends = {"A end": Changes.new_a, "Z end": Changes.new_z}
    for header, column in (ends | {"Trays now": Changes.old_route, "Trays": Changes.new_route}).items():
        fields += if_any(Field(header, with_commas(row[column]), widest=46))
    fields += [*if_any(Field("Why", row[Changes.reason], widest=30)), *_sign_off(len(order))]
    return Sheet(change.capitalize(), fields, _ABOUT[change], frozen=1, ruled_by="Bundle")


def _racks(difference: Difference) -> Sheet:
    row, plan = arrays(difference.racks), difference.new
    fields = [
        Field("Rack", row[MovedRacks.rack]),
        length_field(plan, "x now", row[MovedRacks.old_x_m]),
        length_field(plan, "y now", row[MovedRacks.old_y_m]),
        Field("Front now", row[MovedRacks.old_front]),
        length_field(plan, "x", row[MovedRacks.x_m]),
        length_field(plan, "y", row[MovedRacks.y_m]),
        Field("Front", row[MovedRacks.front]),
        *_sign_off(len(difference.racks)),
    ]
    return Sheet("Racks", fields, "Racks that are to stand elsewhere. x and y are those of their centers.")


def _equipment(difference: Difference) -> Sheet:
    row = arrays(difference.equipment)
    fields = [
        Field("Change", row[Equipment.change]),
        Field("Rack", row[Equipment.rack]),
        Field("U", worded(unit_name, row[Equipment.u])),
        Field("Device", row[Equipment.device]),
        Field("Cage or slot", row[Equipment.cage]),
        Field("Kind", row[Equipment.category]),
        Field("Maker", row[Equipment.vendor]),
        Field("Model or part", row[Equipment.name]),
        Field("Status", np.where(row[Equipment.change] == "add", row[Equipment.status], "")),
        *if_any(Field("From", row[Equipment.moved_from])),
        *_sign_off(len(difference.equipment)),
    ]
    return Sheet("Equipment", fields, "Devices, panels and modules to take out, move and put in.", ruled_by="Device")


def _buy(difference: Difference) -> Sheet:
    row = arrays(difference.parts, (difference.parts[PartChanges.needed] > 0).to_numpy())
    order, price = row[PartChanges.buy], row[PartChanges.unit_price]
    money, overage = money_format(difference.new.manifest.currency), row[PartChanges.overage]
    pieces = "({Order}+{Overage})" if overage.any() else "{Order}"
    cost = f'IF({{Unit price}}="","",{pieces}*{{Unit price}})'
    fields = [
        Field("Maker", row[PartChanges.vendor]),
        Field("Part", row[PartChanges.part]),
        *if_any(Field("Order number", row[PartChanges.order_number])),
        Field("Description", row[PartChanges.description]),
        Field("Needed", row[PartChanges.needed], COUNT, note="To install, and any rise in spares."),
        Field("Reused", row[PartChanges.reused], COUNT),
        Field("Supplied", row[PartChanges.supplied], COUNT, note="By somebody else, or listed as existing."),
        Field("Order", order, COUNT, formula="{Needed}-{Reused}-{Supplied}"),
        Field("Spares", row[PartChanges.spares], COUNT, note="The part of the order that goes on the shelf."),
        *([Field("Overage", overage, COUNT, note="What whole packs or a minimum order add.")] if overage.any() else []),
        Field("Unit price", price, money, entry=True, narrowest=15),
        Field("Cost", (order + overage) * price, money, narrowest=17, formula=cost),
        *if_any(Field("Confirm", row[PartChanges.confirm], widest=40)),
    ]
    return Sheet("Buy", fields, "What this change needs. Modules and devices that it frees are used first.", frozen=2)


def _freed(difference: Difference) -> Sheet:
    row = arrays(difference.parts, (difference.parts[PartChanges.freed] > 0).to_numpy())
    fields = [
        Field("Maker", row[PartChanges.vendor]),
        Field("Part", row[PartChanges.part]),
        Field("Description", row[PartChanges.description]),
        Field("Left over", row[PartChanges.freed], COUNT),
    ]
    return Sheet("Freed", fields, "What comes out, or is no longer wanted, and is not used again.")


def _power(difference: Difference) -> Sheet:
    by_rack = [
        p.power.groupby(Power.rack, sort=False)[Power.optics_max_w].sum() for p in (difference.old, difference.new)
    ]
    racks = by_rack[1].index.union(by_rack[0].index, sort=False)
    old, new = (watts.reindex(racks, fill_value=0).to_numpy().round(1) for watts in by_rack)
    rows = old != new
    fields = [
        Field("Rack", racks.to_numpy()[rows]),
        Field("Before (W)", old[rows], WATTS),
        Field("After (W)", new[rows], WATTS),
        Field("Change (W)", (new - old)[rows].round(1), "+#,##0.0;-#,##0.0"),
    ]
    return Sheet("Power", fields, "The racks in which the optics' maximum changes.")
