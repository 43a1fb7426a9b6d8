"""The sheets of structured cabling: each link's circuit through the panels, and what is left free on them."""

import numpy as np

from cableplan.core.plan_tables import Ends, Fittings, Hops, Links
from cableplan.core.rows import index_of, index_of_rows, take
from cableplan.core.tables import Arrays, Ints, Texts, arrays
from cableplan.outputs.cable_ends import end_pairs, from_both_ends, placed_ends
from cableplan.outputs.common_fields import length_field, rack_fields
from cableplan.outputs.wording import joined, worded
from cableplan.outputs.workbook import Field, Sheet
from cableplan.result.link_ends import hop_ends
from cableplan.result.plan import Plan
from cableplan.result.ports import panel_ports


def panel_sheets(plan: Plan) -> list[Sheet]:
    """No sheets for a plan with no panels."""
    return [_traces(plan), _panel_ports(plan)] if len(plan.fittings) else []


def _traces(plan: Plan) -> Sheet:
    entering, leaving = hop_ends(plan)
    trunk = np.flatnonzero(plan.hops[Hops.step] == 2)  # between its two cords
    hop = arrays(plan.hops, trunk)
    link = arrays(plan.links, index_of(plan.links[Links.link], hop[Hops.link]))

    def panel(name: str, end: Arrays) -> list[Field]:
        return [Field(name, end[Ends.device]), Field(f"{name} port", end[Ends.label])]

    a_front, z_front = arrays(plan.ends, leaving[trunk - 1]), arrays(plan.ends, entering[trunk + 1])
    fields = [
        Field("Link", hop[Hops.link]),
        Field("Path", hop[Hops.path], note="A link that uses both connectors of a module has two."),
        Field("A device", link[Links.a_device]),
        Field("A port", link[Links.a_port]),
        Field("A cord", a_front[Ends.cable]),
        *panel("A panel", a_front),
        Field("Trunk", hop[Hops.cable]),
        Field("Trunk legs", worded("{} to {}".format, hop[Hops.from_end], hop[Hops.to_end])),
        Field(
            "Fiber positions",
            worded(lambda *ends: " to ".join(ends).replace(";", ","), hop[Hops.from_positions], hop[Hops.to_positions]),
            note="In the trunk's connectors: the strands that carry light from A to Z.",
        ),
        *panel("Z panel", z_front),
        Field("Z cord", z_front[Ends.cable]),
        Field("Z device", link[Links.z_device]),
        Field("Z port", link[Links.z_port]),
        length_field(plan, "Length", link[Links.length_m]),
        Field("Loss (dB)", link[Links.loss_db], "0.00"),
        Field("Loss limit (dB)", link[Links.loss_limit_db], "0.00"),
    ]
    return Sheet(
        "Panel traces", fields, "Each link that goes through panels: cord, panel, trunk, panel, cord.", frozen=1
    )


def _panel_ports(plan: Plan) -> Sheet:
    fitting, port, rear_port = panel_ports(plan)
    panel, end = fitting[Fittings.device], arrays(plan.ends)

    def plugged(receptacle: str, cages: Texts) -> Ints:
        """For each port, the end that is plugged in on that side of the panel, or -1."""
        rows = np.flatnonzero(end[Ends.receptacle] == receptacle)
        return take(rows, index_of_rows((end[Ends.device][rows], end[Ends.cage][rows]), (panel, cages)), -1)

    def of(rows: Ints, name: str) -> Texts:
        return take(end[name], rows, "")

    front, rear = plugged("front", port), plugged("rear", rear_port)
    near, far = from_both_ends(end_pairs(plan, placed_ends(plan)))
    other_end = np.full(len(plan.ends), -1)
    other_end[near] = far
    far_rear = take(other_end, rear, -1)
    links_through_end = joined(
        np.concatenate(hop_ends(plan)), np.tile(plan.hops[Hops.link].to_numpy(), 2), len(plan.ends)
    )
    fields = [
        Field("Panel", panel),
        Field("Port", port),
        *rack_fields(plan, panel),
        Field("Fitting", fitting[Fittings.part]),
        Field("Connector", fitting[Fittings.connector]),
        Field(
            "State",
            np.select([front >= 0, rear >= 0], ["used", "spare"], "empty"),
            tones={"spare": "good", "empty": "quiet"},
            note="A spare port has a trunk behind it, and needs only a cord. An empty one has none.",
        ),
        Field("Cord", of(front, Ends.cable)),
        Field("Links", take(links_through_end, front, ""), widest=40),
        Field("Trunk", of(rear, Ends.cable)),
        Field("Leg", of(rear, Ends.end)),
        Field("Far panel", of(far_rear, Ends.device)),
        Field("Far port or slot", of(far_rear, Ends.label)),
    ]
    return Sheet(
        "Panel ports", fields, "Every port of every panel, as used, spare or empty.", frozen=2, ruled_by="Panel"
    )
