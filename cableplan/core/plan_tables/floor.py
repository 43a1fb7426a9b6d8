"""The tables of racks, trays and routes."""

from cableplan.core.tables import Table, number, text, whole


class Racks(Table):
    """A rack."""

    rack = text("Its name.")
    x_m = number("Its center.")
    y_m = number("Its center.")
    height_u = whole("Its rack units.")
    front = text("The direction that its front faces: -y, +y, -x or +x.")
    angle_deg = number("The degrees by which it is turned counterclockwise from that direction.")
    width_m = number("Across its front.")
    depth_m = number("From front to rear.")
    base_m = number("From the floor to the bottom of U1.")
    power_kw = number("Its power limit.")
    room = text("Its room.")
    blocked_u = text("The rack units that no device may take.")


class Segments(Table):
    """A straight piece of tray between two junctions, a change of height at one, or a tie."""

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
    carries = text("fiber, copper, or both of them as a list.")
    length_m = number("Its length; that of a tie is the measured one.")
    fill = number("The share of its cross-section that cables take at its fullest point; 0.25 is 25%.")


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
    first_from_m = number("Where the part used of the first segment begins, from that segment's start.")
    first_to_m = number("Where it ends.")
    last_from_m = number("Where the part used of the last segment begins, from that segment's start.")
    last_to_m = number("Where it ends.")


class LengthTerms(Table):
    """The terms that add up to a routed length."""

    dressing_m = number("Length term: dressing at both ends.")
    vertical_m = number("Length term: up and down, in the racks and to the tray.")
    horizontal_m = number("Length term: from the racks to the tray, or through the racks.")
    tray_m = number("Length term: along trays, with their changes of height.")
    margin_m = number("Length term: the margin on the terms above.")
    service_loop_m = number("Length term: the service loop.")
