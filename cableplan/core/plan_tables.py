"""The tables of a plan. Columns may be added, never renamed or removed."""

from cableplan.core.tables import Table, number, text, whole


class Racks(Table):
    """A rack."""

    rack = text("Its name.")
    x_m = number("Its center.")
    y_m = number("Its center.")
    height_u = whole("Its rack units.")
    front = text("The direction that its front faces: -y, +y, -x or +x.")
    width_m = number("Across its front.")
    depth_m = number("From front to rear.")
    base_m = number("From the floor to the bottom of U1.")
    power_kw = number("Its power limit.")


class Devices(Table):
    """A device."""

    device = text("Its name.")
    model = text("Its model.")
    role = text("host, leaf, spine or core.")
    fabrics = text("The fabrics that it is cabled to.")
    status = text("Only `new` is bought.")
    rack = text("Its rack.")
    u = whole("The lowest unit that it occupies.")
    height_u = whole("Its rack units.")
    face = text("The side of the rack that its own front is on.")


class Links(Table):
    """A link, port to port. A is the end nearer the hosts."""

    link = text("Its id.")
    fabric = text("Its fabric.")
    protocol = text("infiniband or ethernet.")
    speed_gbps = whole("Its speed.")
    a_device = text("The device at end A.")
    a_cage = text("The cage there.")
    a_port = text("The operating system's name of the port.")
    z_device = text("The device at end Z.")
    z_cage = text("The cage there.")
    z_port = text("The operating system's name of the port.")
    media = text("A value of `parts.media`; empty if no part was found.")
    length_m = number("The ordered lengths along its longest path, summed.")
    loss_db = number("The worst-case loss between its two modules.")
    loss_limit_db = number("The lower of their two loss budgets.")
    routed_m = number("The length that it needs, before rounding up to what is sold.")
    tier = text("The tier that it goes up to.")
    a_label = text("What the faceplate says at end A.")
    z_label = text("What the faceplate says at end Z.")
    a_mode = text("The mode of the cage at end A.")
    z_mode = text("The mode of the cage at end Z.")
    choice = whole("Its rows in `rejections`.")


class Hops(Table):
    """A link's way through one cable, from A to Z."""

    link = text("The link.")
    path = whole("1; also 2 where one link uses both connectors of a module.")
    step = whole("Its place along the path, from 1.")
    cable = text("The cable.")
    from_end = text("The end where the link enters the cable.")
    to_end = text("The end where it leaves.")
    from_positions = text("The fiber positions that carry light from A to Z, in lane order.")
    to_positions = text("The positions where those strands arrive.")


class LengthTerms(Table):
    """The terms that add up to a routed length."""

    dressing_m = number("Length term: dressing at both ends.")
    vertical_m = number("Length term: up and down, in the racks and to the tray.")
    horizontal_m = number("Length term: from the racks to the tray, or through the racks.")
    tray_m = number("Length term: along trays, with their changes of height.")
    margin_m = number("Length term: the margin on the terms above.")
    service_loop_m = number("Length term: the service loop.")


class Cables(LengthTerms):
    """A cable: one thing that is bought, labeled and pulled."""

    cable = text("Its id.")
    kind = text("dac, acc, aec, aoc, fiber or twisted-pair.")
    vendor = text("Its maker, or `generic`.")
    part = text("Its part number.")
    status = text("Only `new` is bought.")
    phase = whole("The phase that installs it.")
    fiber = text("OM3, OM4, OM5 or OS2.")
    polarity = text("A, B or C.")
    routed_m = number("The length that its longest leg needs.")
    length_m = number("The length ordered.")
    bundle = text("The bundle that it is pulled in.")
    fabric = text("Its fabric.")
    route = whole("The row in `routes` of its longest leg.")


class Draw(Table):
    """The watts of a module or cable plug."""

    max_w = number("Its published maximum.")
    typical_w = number("Its published typical draw.")
    budget_max_w = number("The maximum that totals count: the published one, else its generic class's.")
    budget_typical_w = number("The typical draw that totals count: the published one, else the maximum.")
    estimated_w = number("The share of `budget_max_w` that is estimated.")


class Ends(Draw):
    """A connector or plug of a cable. A spare leg has no device."""

    cable = text("The cable.")
    end = text("A or Z; the legs of a breakout are A1, A2 ... or Z1, Z2 ...")
    device = text("The device that it plugs into.")
    cage = text("The cage there.")
    receptacle = text("The module's connector, from 1; empty for a plug.")
    connector = text("MPO-12, MPO-16, LC-duplex, or a form such as OSFP.")
    polish = text("APC or UPC.")
    gender = text("male (pinned) or female.")
    adapter = text("A or B, on a panel.")
    top = text("finned or flat, for an OSFP plug.")
    ports = text("The operating system's names of the ports that it serves.")
    label = text("What the faceplate says there.")
    side = text("The side of the rack that it is on.")


class Modules(Draw):
    """A pluggable transceiver."""

    device = text("The device that holds it.")
    cage = text("The cage there.")
    vendor = text("Its maker, or `generic`.")
    part = text("Its part number.")
    status = text("Only `new` is bought.")
    form = text("Its form factor.")
    standard = text("Its optical class.")
    top = text("finned or flat, for OSFP.")
    fabric = text("Its fabric.")


class Bom(Table):
    """A part number to buy."""

    vendor = text("Its maker, or `generic`.")
    part = text("Its part number or model; generic ones begin `GEN-`.")
    category = text("device, module or cable.")
    description = text("Its specification.")
    quantity = whole("The number installed.")
    spares = whole("The number of spares.")
    order_quantity = whole("The number to order.")
    evidence = text("What its figures rest on: vendor, secondhand, unconfirmed, generic or user.")
    order_number = text("The maker's ordering number, where it differs from `part`.")
    confirm = text("What a buyer must confirm before ordering.")


class Power(Table):
    """The optics power of a device."""

    device = text("The device.")
    rack = text("Its rack.")
    optics_max_w = number("The maximum of its modules and cable plugs.")
    optics_typical_w = number("Their typical draw; the maximum counts where none is published.")
    estimated_w = number("The share of the maximum that is estimated.")


class Findings(Table):
    """An error, warning or note."""

    severity = text("error, warning or note.")
    code = text("Its stable code.")
    subject = text("What it is about.")
    message = text("What is wrong, and the remedy.")


class Segments(Table):
    """A straight piece of tray between two junctions, or a change of height at one."""

    segment = whole("Its number.")
    tray = text("The tray that it is part of.")
    from_x_m = number("Where it starts.")
    from_y_m = number("Where it starts.")
    from_height_m = number("Where it starts.")
    to_x_m = number("Where it ends.")
    to_y_m = number("Where it ends.")
    to_height_m = number("Where it ends.")
    width_m = number("The tray's width.")
    depth_m = number("The tray's depth.")
    carries = text("fiber, copper or both.")


class Routes(Table):
    """A way between two rack sides."""

    route = whole("Its number.")
    pathway = text("fiber or copper.")
    way = text("same-rack, next-rack or tray.")
    a_rack = text("Where it starts.")
    a_side = text("front or rear.")
    z_rack = text("Where it ends.")
    z_side = text("front or rear.")
    trays = text("The names of the trays on the way, in order.")
    segments = text("The segments on the way; the first and last are used in part.")


class Rejections(Table):
    """A part that ranked above the chosen one, and why it was not taken."""

    choice = whole("Shared by the links that posed the same problem.")
    media = text("A value of `parts.media`.")
    part = text("The part or family.")
    rule = text("The rule that it failed.")
    reason = text("How it failed.")


PLAN_TABLES: dict[str, type[Table]] = {
    table.__name__.lower(): table
    for table in (
        Racks,
        Devices,
        Links,
        Hops,
        Cables,
        Ends,
        Modules,
        Bom,
        Power,
        Findings,
        Routes,
        Segments,
        Rejections,
    )
}
