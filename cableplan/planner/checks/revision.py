"""What a revision does to the cables and modules of its baseline."""

from collections.abc import Iterator

import numpy as np

from cableplan.core.codes import RevisionCode
from cableplan.core.errors import some
from cableplan.core.findings import Finding
from cableplan.core.graphs import components
from cableplan.core.plan_tables import Cables, Devices, Hops, Links, Modules, Rejections
from cableplan.core.rows import group_ids, index_of, take
from cableplan.core.site_pins import SIDES
from cableplan.core.tables import Bools, Ints, arrays
from cableplan.core.words import counted
from cableplan.result.difference.followed import followed_links, replaced_since
from cableplan.result.difference.matching import same_rows
from cableplan.result.link_ends import link_modules
from cableplan.result.plan import Plan

_CAGE = [Modules.device, Modules.cage]


def check_revision(plan: Plan, baseline: Plan) -> Iterator[Finding]:
    now = followed_links(baseline, plan)  # for each old link
    is_gone = ~baseline.cables[Cables.cable].isin(plan.cables[Cables.cable]).to_numpy()
    gone, kept = int(is_gone.sum()), int((~is_gone).sum())
    message = (
        f"This plan keeps {kept:,} of the {counted(len(is_gone), 'cable')} of revision {baseline.manifest.revision}, "
        f"removes or moves {gone:,}, and gives new ids to {len(plan.cables) - kept:,}. "
        "The BOM includes what stays: `cableplan diff` gives what to buy."
    )
    yield Finding(RevisionCode.REVISION, "baseline", message)
    yield from _moved_devices(plan, baseline)
    yield from _disallowed_media(plan, now)
    yield from _unheeded_vendors(plan, baseline)
    yield from _changed_parts(plan, baseline, now, is_gone)


def _changed_parts(plan: Plan, baseline: Plan, now: Ints, is_gone: Bools) -> Iterator[Finding]:
    """The issued cables and modules that must go although their devices stay, by cause."""
    a_moved, z_moved = (take(plan.links[port], now, "") != baseline.links[port].to_numpy() for _, port in SIDES)
    is_moved_by_site = (now >= 0) & (a_moved | z_moved)
    link, present = arrays(baseline.links), plan.devices[Devices.device]
    has_devices = (index_of(present, link[Links.a_device]) >= 0) & (index_of(present, link[Links.z_device]) >= 0)
    is_shared, modules = _shares_with_new_link(plan, now), np.array(link_modules(baseline))
    is_changed = same_rows(baseline.modules, plan.modules, (*_CAGE, Modules.part)) < 0
    is_changed &= ~baseline.modules[Modules.part].isin(replaced_since(plan, baseline)).to_numpy()  # by an equivalent
    # A breakout of which the site moves one link takes a new id, although its other links stay.
    moved_by_site = _cables_gone(baseline, is_gone, is_moved_by_site)
    is_gone = is_gone & ~baseline.cables[Cables.cable].isin(moved_by_site).to_numpy()
    for fabric in baseline.manifest.fabrics:
        own = (link[Links.fabric] == fabric) & ~is_moved_by_site  # The site's own note has those.

        # The link is gone although both its devices stay, so it was given other ports.
        if cables := _cables_gone(baseline, is_gone, own & (now < 0) & has_devices):
            message = f"{_counted(cables, 'issued cable')} must move or go{_cause(plan, baseline, fabric)}"
            yield Finding(RevisionCode.CABLES_MOVED, fabric, message)

        # The link stays, and shares its cages with a new one.
        forced = own & (now >= 0) & is_shared
        cables = _cables_gone(baseline, is_gone, forced)
        cages = _changed_cages(baseline, modules[:, forced], is_changed)
        if cables or cages:
            parts = [_counted(cables, "issued cable"), _counted(cages, "module")]
            message = (
                f"{' and '.join(filter(None, parts))} must be replaced, as new links share their cages and those parts "
                "cannot serve them. Their links drop meanwhile. Describe the end state with `phases` to choose for "
                "both at once."
            )
            yield Finding(RevisionCode.SHARED_PART_CHANGED, fabric, message)

        # The link stays, and nothing new is near it.
        if cables := _cables_gone(baseline, is_gone, own & (now >= 0) & ~is_shared):
            message = (
                f"{_counted(cables, 'issued cable')} must be replaced although their links stay: they are too short "
                "for their routes now, a pin names another part, or they no longer suit their cages. `cableplan diff` "
                "lists them."
            )
            yield Finding(RevisionCode.CABLES_REPLACED, fabric, message)


def _counted(names: list[str], noun: str) -> str:
    return f"{counted(len(names), noun)} ({some(names, 3)})" if names else ""


def _cables_gone(baseline: Plan, is_gone: Bools, links: Bools) -> list[str]:
    used = baseline.hops.loc[baseline.hops[Hops.link].isin(baseline.links[Links.link][links]), Hops.cable]
    return list(baseline.cables[Cables.cable][is_gone & baseline.cables[Cables.cable].isin(used)])


def _changed_cages(baseline: Plan, rows: Ints, is_changed: Bools) -> list[str]:
    """The cages of those of these modules that change. A link with no module has -1."""
    return [" ".join(baseline.modules[_CAGE].iloc[row]) for row in np.unique(rows[rows >= 0]) if is_changed[row]]


def _shares_with_new_link(plan: Plan, now: Ints) -> Bools:
    """For each old link, whether it is now in a group of cages with a new one."""
    is_new = np.ones(len(plan.links), bool)
    is_new[now[now >= 0]] = False
    devices = np.append(plan.links[Links.a_device], plan.links[Links.z_device])
    cage, first = group_ids(devices, np.append(plan.links[Links.a_cage], plan.links[Links.z_cage]))
    a, z = cage.reshape(2, -1)
    group = components(a, z, len(first))[a]
    return take(np.isin(group, group[is_new]), now, False)


def _cause(plan: Plan, baseline: Plan, fabric: str) -> str:
    old, new = baseline.manifest.fabrics[fabric], plan.manifest.fabrics.get(fabric)
    if new and new.topology == old.topology != "clos" and new.pods != old.pods:
        return (
            f", as the groups go from {old.pods} to {new.pods} and global links are dealt over all of them. "
            "To avoid it, describe the end state and build it in `phases`."
        )
    is_alike = new and (new.rails, new.planes, new.hosts_per_unit) == (old.rails, old.planes, old.hosts_per_unit)
    for tier in ("spine", "core") if is_alike or old.kept.get("racks_per_unit") else ():
        if new and new.kept.get(tier, 0) > old.kept.get(tier, 0) > 0:
            return (
                f", as the {tier}s go from {old.switches[tier] // old.planes} to {new.switches[tier] // new.planes}"
                f"{' in each plane' * (new.planes > 1)} and uplinks are dealt over all of them. To avoid it, add fewer "
                f"hosts, or build the end state's {tier}s from the start: state their `count`, or use `phases`."
            )
    return (
        ", as the design now gives their links other ports. To avoid it, keep the fabric's models, speeds, `rails`, "
        "`planes`, `hosts_per_unit` and uplinks as they were."
    )


def _moved_devices(plan: Plan, baseline: Plan) -> Iterator[Finding]:
    stays = same_rows(baseline.devices, plan.devices, (Devices.device, Devices.rack, Devices.u)) >= 0
    names = baseline.devices[Devices.device]
    if moved := names[names.isin(plan.devices[Devices.device]) & ~stays].tolist():
        message = f"The design's racks and places move {counted(len(moved), 'device')} of the baseline ({some(moved)})."
        yield Finding(RevisionCode.DEVICES_MOVED, "baseline", message, ("baseline", *moved))


def _disallowed_media(plan: Plan, now: Ints) -> Iterator[Finding]:
    rules, hop = plan.manifest.settings.rules, arrays(plan.hops)
    rule = plan.cables[Cables.rules].to_numpy()[index_of(plan.cables[Cables.cable], hop[Hops.cable])]
    link = index_of(plan.links[Links.link], hop[Hops.link])
    media, is_barred = plan.links[Links.media].to_numpy()[link], np.zeros(len(link), bool)
    for number, keys in enumerate(rules):
        is_barred |= (rule == number) & ~np.isin(media, keys.media)
    is_barred &= np.isin(link, now)
    if is_barred.any():
        message = (
            f"{len(np.unique(link[is_barred])):,} links keep their {' or '.join(dict.fromkeys(media[is_barred]))} "
            "parts, which `parts.media` no longer allows. To replace them, plan without the baseline and use `diff`."
        )
        yield Finding(RevisionCode.KEPT_PARTS, "parts.media", message)


def _unheeded_vendors(plan: Plan, baseline: Plan) -> Iterator[Finding]:
    was, now = ({keys.vendors for keys in each.manifest.settings.rules} for each in (baseline, plan))
    passed_over = plan.rejections[plan.rejections[Rejections.rule] == "baseline"]
    if was != now and (kept := plan.links[Links.choice].isin(passed_over[Rejections.choice]).sum()):
        message = (
            f"`parts.vendors` has changed, and {kept:,} links keep their issued parts where it would choose "
            f"{some(dict.fromkeys(passed_over[Rejections.part]), 2)}. To buy those under the same ids, add an "
            "`equivalent` to the `site` sheet."
        )
        yield Finding(RevisionCode.KEPT_PARTS, "parts.vendors", message)
