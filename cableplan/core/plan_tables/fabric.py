"""The tables of devices, and what is said of the whole plan."""

from math import nan

from cableplan.core.tables import Table, number, text, whole


class Provided(Table):
    """A thing that is bought, supplied or there already."""

    earlier_status = text(
        "In the plan of one phase, for what counts as existing because it was installed before: its status then."
    ).added("0.2.0", older="")


class Devices(Provided):
    """A device."""

    device = text("Its name.")
    model = text("Its model.")
    role = text("host, leaf, spine, core, switch or panel.")
    fabrics = text("The fabrics that it is cabled to.")
    status = text("new, existing or supplied. Only `new` is bought.")
    rack = text("Its rack.")
    u = whole("The lowest U that it occupies; 0 for a device that takes none.")
    height_u = whole("Its rack units.")
    face = text("The side of the rack that its own front is on.")
    phase = whole("The phase that installs it.")
    side_by_side = whole("How many of its model can share the same rack units.").added("0.2.0", older=1)
    loopback = text("Its loopback address; from `addressing`.").added("0.2.0", older="")
    asn = number("Its BGP autonomous system number; from `addressing`.").added("0.2.0", older=nan)


class Cards(Provided, added="0.2.0"):
    """A line card or NIC that a link is plugged into."""

    device = text("The device that holds it.")
    slot = whole("Its slot there.")
    model = text("Its model.")
    status = text("new, existing or supplied. Only `new` is bought.")
    phase = whole("The first phase that needs it.")


class Reserved(Table):
    """A cage that is kept free."""

    device = text("Its device.")
    cage = text("Its name on the device.")
    purpose = text("What it is kept for.")


class Slots(Table):
    """A host's place on the leaves of its unit, taken or not. A revision keeps each host in its own."""

    fabric = text("Its fabric.")
    unit = whole("Its unit, from 1. A unit's slots are in the order of their ports.")
    owner = text("The host group, if the unit is for one with `leaves: own`.")
    leaves = whole("The leaves of the unit, in all planes.")
    host = text("The host that it is for, even an omitted one.")
    ports = text("The leaves' port group.")
    mode = text("The mode of its cages.")
    links = whole("Its ports on each leaf.")


class Findings(Table):
    """An error, warning or note."""

    severity = text("error, warning or note.")
    code = text("Its stable code.")
    subject = text("What it is about.")
    message = text("What is wrong, and the remedy.")
    subjects = text("All that it concerns, such as links or racks; `subject` is the first.").added("0.2.0", older="")
