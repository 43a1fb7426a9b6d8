"""`existing` is a claim about what the user listed. In a revision, it does not pass to what the planner adds."""

from collections import Counter
from dataclasses import replace

import numpy as np

from cableplan.core.codes import RevisionCode
from cableplan.core.errors import some
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Cables, Devices, Ends, Hops, Links
from cableplan.core.rows import index_of, index_of_rows, take
from cableplan.core.stage_tables import Wires
from cableplan.core.tables import Arrays, Bools, arrays
from cableplan.design.resolved import Design
from cableplan.result.difference.cables import cable_changes
from cableplan.result.difference.matching import same_links
from cableplan.result.difference.same_items import same_items
from cableplan.result.plan import Plan
from cableplan.result.totals.items import Items, as_new, of_records


def with_claims_checked(plan: Plan, baseline: Plan, design: Design, wire: Arrays) -> tuple[Plan, list[Finding]]:
    """Buys what would count as existing, although the baseline lacks it and nobody listed it.

    `wire` is row for row with the links.
    """
    is_claimed = plan.links[Links.status].to_numpy() == "existing"
    if not is_claimed.any() and not (plan.devices[Devices.status] == "existing").any():
        return plan, []
    same = same_items(baseline, plan, cable_changes(baseline, plan))
    is_kept = ~same.is_added[same.new[Items.table] == "devices"]
    is_new_switch = _is_sized(plan, baseline, design) & ~is_kept
    is_listed = _is_listed(plan, baseline, wire, is_new_switch)

    # Nobody vouches for the parts of unlisted links, for a switch that sizing adds, or for a card that a link adds.
    is_unlisted = _serves(plan, same.new, is_claimed & ~is_listed) & ~_serves(plan, same.new, is_claimed & is_listed)
    device = index_of(plan.devices[Devices.device], same.new[Items.device])
    is_unlisted |= (same.new[Items.table] == "devices") & is_new_switch[device]
    is_unlisted |= (same.new[Items.table] == "cards") & (is_new_switch | is_kept)[device]
    is_bought = (same.new[Items.status] == "existing") & same.is_added & is_unlisted
    if not is_bought.any():
        return plan, []
    counts = Counter(of_records(plan, "part", same.new.at(is_bought)))
    message = (
        f"{counts.total():,} parts are bought although their links or devices are marked existing, as the baseline "
        f"does not have them: {some(f'{count:,} x {part}' for part, count in counts.items())}. If they are there "
        "already, list them in the device or link sheet, with their parts, or plan without the baseline."
    )
    finding = Finding(RevisionCode.NOT_EXISTING, "baseline", message)
    return with_links_of_new_cables(as_new(plan, same.new, is_bought)), [finding]


def with_links_of_new_cables(plan: Plan) -> Plan:
    """A link cannot be existing while a cable of it is still to be pulled."""
    new_cables = plan.cables.loc[plan.cables[Cables.status] == "new", Cables.cable]
    is_new = plan.links[Links.link].isin(plan.hops.loc[plan.hops[Hops.cable].isin(new_cables), Hops.link])
    link = arrays(plan.links)
    status = np.where(is_new & (link[Links.status] == "existing"), "new", link[Links.status])
    return replace(plan, links=Links.frame(link | {Links.status: status}))


def _is_sized(plan: Plan, baseline: Plan, design: Design) -> Bools:
    """For each device, whether it is a switch that an issued fabric's sizing asks for, with no row in the sheet."""
    listed = {name for name, position in design.positions.items() if position.is_listed}
    device = arrays(plan.devices)
    rows = zip(device[Devices.device], device[Devices.role], device[Devices.fabrics], strict=True)
    return np.array(
        [
            role not in ("host", "panel")
            and name.casefold() not in listed
            and not baseline.manifest.fabrics.keys().isdisjoint(fabrics.split(";"))
            for name, role, fabrics in rows
        ],
        bool,
    )


def _is_listed(plan: Plan, baseline: Plan, wire: Arrays, is_new_switch: Bools) -> Bools:
    """For each link, whether the user vouches for parts of it that the baseline does not have."""
    had_parts = take(baseline.links[Links.media], same_links(plan, baseline), "") != ""
    device = arrays(plan.devices)
    a, z = (index_of(device[Devices.device], plan.links[end]) for end in (Links.a_device, Links.z_device))
    exists = (device[Devices.status] == "existing") & ~is_new_switch
    is_issued = index_of(baseline.devices[Devices.device], device[Devices.device]) >= 0
    joins_listed_device = exists[a] & exists[z] & ~(is_issued[a] & is_issued[z])
    is_in_new_fabric = ~plan.links[Links.fabric].isin(list(baseline.manifest.fabrics)).to_numpy()
    is_stated = (wire[Wires.pinned_part] != "") | ~np.isnan(wire[Wires.ordered_m])
    return np.asarray(
        is_stated | (~had_parts & ((wire[Wires.sheet_row] >= 0) | joins_listed_device | is_in_new_fabric))
    )


def _serves(plan: Plan, item: Arrays, links: Bools) -> Bools:
    """For each item, whether it is a cable, module, panel or fitting of one of these links."""
    cables = plan.hops.loc[plan.hops[Hops.link].isin(plan.links[Links.link][links]), Hops.cable]
    ends = plan.ends.loc[plan.ends[Ends.cable].isin(cables), [Ends.device, Ends.cage]].drop_duplicates()
    panels = plan.devices.loc[plan.devices[Devices.role] == "panel", Devices.device]
    found = index_of_rows((ends[Ends.device], ends[Ends.cage]), (item[Items.device], item[Items.cage])) >= 0
    found |= index_of(panels[panels.isin(ends[Ends.device])], item[Items.device]) >= 0
    found[item[Items.table] == "cables"] = plan.cables[Cables.cable].isin(cables)
    return found
