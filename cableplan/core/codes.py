"""Every code that a finding may have. They are stable: scripts may depend on them."""

from cableplan.core.findings import Code


class FabricCode(Code):
    SPLIT_FABRIC = ("error", "The switches of a plane fall into groups with no link between them.")
    UNATTACHED_HOSTS = ("warning", "A host group, or a new device of the `devices` sheet, is in no fabric.")
    IDLE_CORE = ("warning", "A fabric has a core and only one pod.")
    UNEVEN_UPLINKS = ("warning", "A stated switch count does not divide the uplinks evenly.")
    AWKWARD_UPLINKS = ("warning", "The uplink count has no convenient divisor, which wastes switches.")
    OVERSUBSCRIBED = ("note", "A stated uplink count leaves a tier with less bandwidth up than down.")
    IDLE_LEAVES = ("warning", "A stated leaf count leaves some leaves without hosts.")
    UNEVEN_GLOBAL_LINKS = ("warning", "A dragonfly group's global links do not divide evenly over the other groups.")
    RATIO_EXCEEDED = ("warning", "Hosts in spare cages take a leaf past its oversubscription.")
    UNSUITED_RATIO = ("warning", "A fabric is more oversubscribed than its `workload` suits.")
    ONE_CARD = ("warning", "All the uplinks of a switch end on one card of a chassis that has several in use.")
    ONE_GROUP = ("note", "A dragonfly has only one group, so its global ports stay free.")
    EXISTING_ENDS = ("note", "Links between existing devices are bought, as nothing says that they exist too.")


class FloorCode(Code):
    NO_ROUTE = ("error", "No tray leads from one end of a link to the other.")
    SHORTER_THAN_DISTANCE = ("warning", "A stated length is shorter than the distance between its racks.")
    ASSUMED_FLOOR = ("warning", "The design has no floor, so lengths rest on one that cableplan laid out.")
    LOW_TRAY = ("warning", "An overhead tray is lower than the top of a rack under it.")
    RACK_WITHOUT_TRAY = ("warning", "No tray is near enough to either side of a rack.")
    TRAY_GAP = ("warning", "The trays fall into parts that do not connect, or one stops just short of another.")
    TOO_MANY_SWITCHES = ("warning", "Stated or issued places put more switches in a rack than its `max_switches`.")
    OVER_PER_RACK = ("warning", "Issued places put more devices of a group in a rack than its `per_rack`.")
    IN_KEEP_OUT = ("warning", "A rack or a stated tray runs into a column or wall.")
    ROOMS_WITHOUT_TIES = ("warning", "Generated trays run between rooms, because no tie gives the real way.")
    TRAY_OVERFULL = ("warning", "Cables take over 50% of a tray's cross-section, the most that it should ever hold.")
    UNITS_CHOSEN = ("note", "The sheet gives a device a rack and no unit, so cableplan chose one.")
    TRAY_FILL = ("note", "Cables take over 25% of a tray's cross-section, the usual limit for a first installation.")
    ASSUMED_TRAY_FILL = (
        "note",
        "The trays of an assumed floor would be over 50% full, so the real ones must be larger.",
    )
    UNKNOWN_DIAMETER = ("note", "A cable has no known diameter, so it did not count toward the fill of the trays.")
    SINGLE_TRAY_PATH = ("note", "All the uplinks of a leaf run in one tray segment, whose loss would cut it off.")


class PartCode(Code):
    NO_MEDIA = ("error", "No allowed part can serve a link. The message names the nearest miss.")
    TOO_SHORT = ("error", "A cable whose length is stated is shorter than its route.")
    EXISTING_PANELS = ("note", "Links go through a span or listed panels, which are taken to be there, and not bought.")
    LONG_CORD = ("warning", "A cord is over 500 m long because it crosses a tie that is not described as a span.")
    ASSUMED_SPAN = ("warning", "A tie of over 1 km has no `fiber`, so it is taken as single-mode fiber that is there.")
    TWO_CORDS = ("warning", "A link list gives one cable for a link whose modules take two cords.")
    ONE_PANEL = ("warning", "A link list takes links through a single panel, which the plan leaves out.")
    GENERIC_MODULE = ("warning", "A named maker's device holds a generic module or active cable.")
    UNCONFIRMED_MODEL = ("warning", "A model's cages are assumed, as `cableplan import` does, and so are its parts.")
    NOT_IN_BOM = ("warning", "A module reaches only with equipment that the plan leaves out, such as amplifiers.")
    END_OF_LIFE = ("warning", "A chosen part is reported to be no longer for sale.")
    RACK_POWER = ("warning", "A rack's devices and optics can draw more than its `power_kw`.")
    NO_TRUNK = ("warning", "`parts.structured` selects no link, or links that cannot go through panels.")
    FEC_IN_PART = ("note", "A module or gearbox runs a link's FEC itself, so its port takes another setting.")
    UNKNOWN_POWER = ("warning", "A part's watts are unknown and no generic class matches it, so totals are too low.")
    ESTIMATED_POWER = ("note", "A part's maximum watts are estimated.")
    UNKNOWN_DEVICE_POWER = ("note", "A model has no `max_w`, so its racks may draw more than was checked.")
    UNKNOWN_CAGE_LIMIT = ("note", "A cage's limit or its part's watts are unknown, so the two were not compared.")
    UNKNOWN_LOSS_BUDGET = ("note", "A module's class states no loss budget, so only its reach was checked.")
    DUPLICATE_TAG = ("warning", "A link sheet gives one tag to cables that have nothing in common.")
    PRICE_READING = ("warning", "Cells of the price sheet could be read in two ways, or do not add up.")
    UNUSED_PRICE = ("warning", "Rows of the price sheet match no part of the plan.")


class SheetCode(Code):
    UNREAD_COLUMN = ("note", "A sheet has columns, rows or cells that were not read.")
    UNCLEAR_CELL = ("warning", "Cells of a design's sheet are unclear. The message says what was done with them.")
    ROWS_LEFT_OUT = ("warning", "Rows of a link sheet have a reason in their `left_out` column, and are not planned.")
    ASSUMED_ENCODING = ("warning", "A file is not Unicode, so its letters may have been read wrongly.")
    ASSUMED_PORT = ("note", "A link sheet names no port for a host with one cable, so its first one was taken.")


class AdviceCode(Code):
    EXCESS_SLACK = ("warning", "Cables are over 5 m longer than their routes, and half as long again.")
    CHEAPER_MEDIUM = ("note", "Copper or a cooler part lost to a brand, a pairing of ports or a few centimeters.")
    LPO_UNUSED = ("warning", "`parts.lpo` allows linear optics, and links that they could serve have others.")
    CROSS_TRAYS = ("note", "Trays across the aisles would shorten many runs.")


class InstallationCode(Code):
    RACKS_WITHOUT_CREW = ("warning", "`crews` leaves out racks that are in use, so their work is in no packet.")
    LABEL_DOES_NOT_FIT = ("warning", "A label's text or code is too large for its stock, or the font lacks a letter.")


class RevisionCode(Code):
    READDRESSED = ("warning", "Issued addresses or AS numbers are outside the pools of `addressing`, and change.")
    CABLES_MOVED = ("warning", "A change of the fabric gives other ports to cables of the baseline.")
    CABLES_REPLACED = ("warning", "A link of the baseline stays, but its cable no longer passes.")
    SHARED_PART_CHANGED = ("warning", "A new link forces another module or cable on a link of the baseline.")
    SHEET_NOT_FOLLOWED = ("warning", "Links that release 0.1 issued keep parts that their link sheet disagrees with.")
    DEVICES_MOVED = ("warning", "The design sends a device of the baseline to another place.")
    NOT_EXISTING = (
        "warning",
        "Parts of links or devices that are marked existing are bought: the baseline lacks them.",
    )
    PARTIAL_BASELINE = ("warning", "The baseline is one phase of another end state, whose later ids are not kept.")
    UNPHASED_HOSTS = ("warning", "The first phase names part of a host group, and gets the unnamed rest as well.")
    LAPSED_EVENT = ("warning", "An earlier event on site no longer applies, as its device or cable has changed.")
    SITE = ("note", "The plan follows events on site.")
    KEPT_PARTS = ("note", "Parts of the baseline stay, although `parts.media` no longer allows them.")
    REVISION = ("note", "The plan revises a baseline, and its BOM is that of the whole plan.")
    PHASE = ("note", "The plan stops at one phase, and its BOM is that of this phase alone.")
