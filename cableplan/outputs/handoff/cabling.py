"""The sheets of links, cables and modules."""

import numpy as np
import pandas as pd

from cableplan.core.plan_tables import Cables, Hops, Links, Modules
from cableplan.core.rows import group_ids, index_of
from cableplan.core.tables import Texts, arrays
from cableplan.core.units import format_speed
from cableplan.outputs.cable_ends import cable_sides, is_at_a
from cableplan.outputs.common_fields import as_built_fields, if_any, if_varied, length_field, place_fields, rack_fields
from cableplan.outputs.wording import joined, phrase, spans, worded
from cableplan.outputs.workbook import Field, Sheet
from cableplan.result.lookups import module_rows
from cableplan.result.plan import Plan


def links_sheet(plan: Plan) -> Sheet:
    link = arrays(plan.links)
    cables = joined(index_of(link[Links.link], plan.hops[Hops.link]), plan.hops[Hops.cable], len(plan.links))
    ends = {"A": (Links.a_device, Links.a_port, Links.a_label), "Z": (Links.z_device, Links.z_port, Links.z_label)}
    fields = [
        Field("Link", link[Links.link]),
        Field("Fabric", link[Links.fabric]),
        Field("Speed", worded(format_speed, link[Links.speed_gbps])),
        *(
            field
            for end, (device, port, label) in ends.items()
            for field in (
                Field(f"{end} device", link[device]),
                Field(f"{end} port", link[port]),
                Field(f"{end} faceplate", link[label]),
                *rack_fields(plan, link[device], end),
            )
        ),
        Field("Media", np.where(link[Links.media] == "", "no part", link[Links.media]), tones={"no part": "bad"}),
        Field("Cables", cables, note="In order from A to Z."),
        length_field(plan, "Length", link[Links.length_m]),
        Field("Loss (dB)", link[Links.loss_db], "0.00", note="The most that the parts should lose."),
        Field("Loss limit (dB)", link[Links.loss_limit_db], "0.00"),
        Field("FEC", link[Links.fec]),
        *if_varied(Field("Status", link[Links.status]), Field("Phase", link[Links.phase])),
        *as_built_fields(len(plan.links)),
    ]
    return Sheet("Links", fields, "Port to port, with the cables that carry each link.", frozen=1)


def cables_sheet(plan: Plan, ends: pd.DataFrame) -> Sheet:
    cable, count, at_a = arrays(plan.cables), len(plan.cables), is_at_a(ends)
    _, distinct = group_ids(plan.hops[Hops.cable], plan.hops[Hops.link])  # a link may take one cable on both its paths
    hop = arrays(plan.hops, distinct)
    cable_of_hop = index_of(cable[Cables.cable], hop[Hops.cable])
    fields = [
        Field("Cable", cable[Cables.cable]),
        Field("Fabric", cable[Cables.fabric]),
        Field("Kind", cable[Cables.kind]),
        Field("Maker", cable[Cables.vendor]),
        Field("Part", cable[Cables.part]),
        length_field(plan, "Length", cable[Cables.length_m]),
        *if_any(
            Field("Fiber", cable[Cables.fiber]),
            Field("Polarity", cable[Cables.polarity]),
            Field("Color", cable[Cables.color]),
        ),
        *place_fields("A", cable_sides(plan, ends, at_a), "faceplate"),
        *place_fields("Z", cable_sides(plan, ends, ~at_a), "faceplate"),
        Field("Bundle", cable[Cables.bundle]),
        Field("Link count", np.bincount(cable_of_hop, minlength=count)),
        Field("Links", joined(cable_of_hop, hop[Hops.link], count, spans), widest=40),
        *if_varied(Field("Status", cable[Cables.status]), Field("Phase", cable[Cables.phase])),
        *as_built_fields(count, "Serial number"),
    ]
    return Sheet("Cables", fields, "Each cable, where its ends are, and the links that it carries.", frozen=1)


def modules_sheet(plan: Plan) -> Sheet:
    module, link, count = arrays(plan.modules), arrays(plan.links), len(plan.modules)

    def both(a: str, z: str) -> Texts:
        """A value for each end of each link: A, Z, A, Z ..."""
        return np.stack([link[a], link[z]], axis=1).ravel()

    module_of_end = module_rows(plan, both(Links.a_device, Links.z_device), both(Links.a_cage, Links.z_cage))
    far = worded("{} {}".format, both(Links.z_device, Links.a_device), both(Links.z_port, Links.a_port))
    fields = [
        Field("Device", module[Modules.device]),
        Field("Cage", module[Modules.cage]),
        *rack_fields(plan, module[Modules.device]),
        Field("Maker", module[Modules.vendor]),
        Field("Part", module[Modules.part]),
        Field("Form", worded(phrase, module[Modules.form], module[Modules.top])),
        Field("Standard", module[Modules.standard]),
        Field("Maximum (W)", module[Modules.max_w], "0.0", note="As published; empty where it is not."),
        Field(
            "Link count",
            np.bincount(module_of_end[module_of_end >= 0], minlength=count),
            note="Above 1, the module is shared.",
        ),
        Field("Links that drop", joined(module_of_end, both(Links.link, Links.link), count), widest=40),
        Field("Ports that drop", joined(module_of_end, both(Links.a_port, Links.z_port), count), widest=50),
        Field("Far ports that drop", joined(module_of_end, far, count)),
        *if_varied(Field("Status", module[Modules.status]), Field("Phase", module[Modules.phase])),
        *as_built_fields(count, "Serial number"),
    ]
    return Sheet("Modules", fields, "Each transceiver, and the links that drop when it is pulled.", frozen=2)
