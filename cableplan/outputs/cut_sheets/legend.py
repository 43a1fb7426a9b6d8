"""The words of the cut sheets, explained."""

from cableplan.core.plan_tables import Devices, Ends, Modules
from cableplan.result.plan import Plan


def legend(plan: Plan) -> list[tuple[str, str]]:
    """Each term that this plan uses, with its meaning."""
    ends, modules = plan.ends, plan.modules
    has_panels = (plan.devices[Devices.role] == "panel").any()
    has_tops = (modules[Modules.top] != "").any() or (ends[Ends.top] != "").any()
    has_mpo, has_polish = (ends[Ends.gender] != "").any(), (ends[Ends.polish] != "").any()
    has_built_in = (modules[Modules.status] == "built-in").any()
    trunks = "; a trunk, leg by leg from panel front to panel front" if has_panels else ""
    allowed = f"The limit allows {plan.manifest.settings.tests.connector_loss:g} dB for each connection to the tester."
    legs = "The legs of a breakout or trunk are A1, A2 or Z1, Z2 and so on."
    entries = [
        (True, "U", "The lowest unit that a device occupies, counted from the bottom of the rack."),
        (True, "Port", "As the faceplate has it. On a twin-port module, 7/2 is the second receptacle in cage 7."),
        (True, "Side", "The side of the rack that the port is on."),
        (True, "End", f"A or Z, as on the cable's label. {legs}"),
        (has_tops, "Finned, flat", "The top of an OSFP module or plug. One does not replace the other."),
        (has_mpo, "Pinned, unpinned", "A male or a female MPO. Each joint needs one of each; modules are pinned."),
        (has_polish, "APC, UPC", "An angled or a flat polish. Never join one to the other."),
        (len(modules), "Polarity", "The cable's type: A, B or C. Another type fits, but the link stays dark."),
        (len(modules), "Loss", f"Measure from module to module, with the cords that stay{trunks}. {allowed}"),
        (True, "Slack", "What a cable has beyond its routed length. Store it in the tray."),
        (True, "Stagger", "How far an end is set back from the one that reaches farthest on that side of its bundle."),
        (has_built_in, "Built-in optic", "Part of its device. The cord plugs straight in, and no module is fitted."),
        (has_panels, "Panel ports", "C3 is port 3 of slot C. Cords go in at the front, and trunks at the rear."),
        ((ends[Ends.device] == "").any(), "Spare leg", "A leg of a breakout that goes nowhere yet. Keep it capped."),
        ((plan.devices[Devices.u] == 0).any(), "0U", "A device that takes no unit, such as an upright PDU."),
    ]
    return [(term, meaning) for is_used, term, meaning in entries if is_used]
