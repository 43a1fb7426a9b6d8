"""The tables of what the site has reported. Each revision takes them over from its baseline."""

from cableplan.core.tables import Table, number, text, whole


class Site(Table, added="0.2.0"):
    """An event of a `site` sheet, from this revision or an earlier one."""

    subject = text("As the sheet has it.")
    event = text("dead-port, dead-cage, port, blocked-tray, part, length or equivalent.")
    value = text("As the sheet has it.")
    revision = whole("The first revision that had it.")
    state = text("`holds`, or `lapsed` once it is superseded or its subject has changed.")
    device = text("The device, for an event at a port or cage.")
    cage = text("The cage there.")
    name = text("The port, tray or part as the plan spells it, or the cable's id now.")
    lanes = text("The lanes of a dead port, from 1.")
    to = text("The other port or part, as the plan spells it.")
    length_m = number("The measured length.")
    replaced = text("The cable, or the part numbers, that another part took over from.")


class Moves(Table, added="0.2.0"):
    """A link's end that the site has put on another port than the design would give it."""

    device = text("Its device.")
    planned_port = text("The port that the design gives it.")
    port = text("The port that it has.")
    cause = text("`plugged` in there; or its port was `dead`, or `taken` by a moved link.")
