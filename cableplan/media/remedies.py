"""What to do about a group that no part serves, where lifting one of the user's constraints would not help."""

from cableplan.media.cage_group import Group, Trunked
from cableplan.media.solution import Rule

_ADD_A_PART = "No catalog has a part that would work; add one with `parts.catalogs`"
_ONE_RACK = (
    "let each breakout serve one rack, with a `per_rack` that is a multiple of its legs, or with a faster "
    "`uplink_speed`"
)
_REMEDIES = {
    Rule.LENGTH: "Shorten the run, or add a part with `parts.catalogs`",
    Rule.OPTICS: "Give both ends a mode with the same lane rate, or add a part with `parts.catalogs`",
    Rule.CORD: "Choose `uplink_speed` or the ports so that the links of one receptacle keep their order and go to one "
    "receptacle or to one each, or add a cord with `parts.catalogs`",
    Rule.STRUCTURED: "Change `method`, `base` or `fibers` in `parts.structured`, or add a trunk with `parts.catalogs`",
    Rule.LOSS: "Leave this link out of `parts.structured`, or add parts that lose less with `parts.catalogs`",
    Rule.POWER: "Use a cage that allows more watts, or add a part with `parts.catalogs`",
}


def remedy_for(rule: Rule, group: Group) -> str:
    """For a nearest miss that failed this rule. It never names a setting that the design has already."""
    trunked = {link.trunked for link in group.links}
    if rule == Rule.LEGS:
        return _for_legs(group, trunked)
    if rule == Rule.LOSS and Trunked.MUST not in trunked:
        return "Lower the loss of its fiber, or add modules with a larger budget with `parts.catalogs`"
    return _REMEDIES.get(rule, _ADD_A_PART)


def _for_legs(group: Group, trunked: set[Trunked]) -> str:
    if any(each.is_existing for each in trunked):
        return "Give the links that go through a span or listed panels cages of their own"
    if len(set(group.racks)) == 1:
        return "Put its devices nearer to one another, or add a part with longer legs with `parts.catalogs`"
    if not all(link.rules.structured for link in group.links):
        return (
            f"Send its legs through panels, with `parts: {{structured: {{over: 3 m}}}}` on this fabric; or {_ONE_RACK}"
        )
    if Trunked.MUST in trunked:
        return f"Give each rack that its legs end in panels of its own, in `panel_racks`; or {_ONE_RACK}"
    return (
        "`parts.structured` sends none of its legs through panels: lower or set `over`, and have `panel_racks` hold "
        f"the racks of its legs; or {_ONE_RACK}"
    )
