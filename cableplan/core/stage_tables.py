"""The tables that stages hand to one another. A row refers to a row of another table by its position."""

from dataclasses import replace

from cableplan.core.plan_tables import LengthTerms
from cableplan.core.tables import Table, number, text, whole


class Cages(Table):
    """A cage in use."""

    device = text("Its device.")
    cage = text("Its name on the device.")
    side = text("The side of the device that it is on.")
    type = whole("Its form, top and mode: a position in the wiring's cage types.")


class Wires(Table):
    """A link as the topology asks for it, with no length or part yet."""

    is_sparse = True  # Most designs list no links, and so leave out half of the columns.

    fabric = text("Its fabric.")
    tier = text("The tier that it goes up to.")
    protocol = text("Its protocol.")
    speed_gbps = whole("Its speed.")
    rules = whole("The part rules that govern it: a position in the wiring's rules.")
    a_cage = whole("A row of Cages.")
    a_port_index = whole("Its port within the cage, from 0.")
    a_port = text("The operating system's name of the port.")
    a_label = text("What the faceplate says.")
    z_cage = whole("A row of Cages.")
    z_port_index = whole("Its port within the cage, from 0.")
    z_port = text("The operating system's name of the port.")
    z_label = text("What the faceplate says.")
    status = text("That of its cables and modules: new, existing or supplied.")
    phase = whole("The phase that installs it.")
    measured_m = number("The length that the user measured.")
    pinned_part = text("The part that the user chose.")
    baseline_link = whole("Its row of BaselineLinks, or -1 if no issued plan has it.")
    baseline_parts = text("The parts that it has there.")
    installed_parts = text("The parts that the site has put in.")
    # What a link list says of its cable. Several values are joined by semicolons, and run from A to Z.
    sheet_row = replace(whole("Its row in its fabric's link sheet, or -1."), older=-1)
    tag = text("The user's id of its cable. Through panels, one for each cable.")
    media = text("The media that it may have, whatever its rules say.")
    grade = text("That of its cable: OM3, OM4, OM5, OS2, or a category such as Cat6A.")
    connector = text("The types that the ends of its cord may have. MPO stands for MPO-12 and MPO-16.")
    polish = text("APC or UPC: that of its cord, or of some end of its splitter.")
    a_standard = text("The optical class of the module at end A, or that name's last word, such as DR4.")
    z_standard = text("The same at end Z.")
    ordered_m = number("Its cable's own length. Through panels, the sum of them all.")
    panels = text("The passive panels that it goes through, each as device:entry port:exit port.")
    ordered_parts_m = text("Through panels, the length of each cable.")
    misfit = text("Why no part can serve it, where the list contradicts itself or a cage.")


class Measures(LengthTerms):
    """The length of each wire on one pathway. It is NaN where there is no route."""

    route = whole("A row of Routes.")
    routed_m = number("The sum of the terms.")
    obstacle = text("Why there is no route.")
