"""Telling the columns of a link list apart, and which end of the link each describes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from cableplan.core.errors import Place, refusal, suggest
from cableplan.sheets.headings import PLACE_SPELLINGS, Candidates, Kind, Vocabulary, best, readings, words

ENDS = ("a", "z")

_END_WORDS = {
    **dict.fromkeys(("a", "1", "source", "src", "from", "start", "local", "near", "origin", "left"), "a"),
    **dict.fromkeys(("z", "b", "2", "destination", "dest", "dst", "to", "remote", "peer", "far", "right"), "z"),
    **dict.fromkeys(("target", "neighbor", "neighbour", "connected", "connects", "end"), "z"),
    **{"本端": "a", "源": "a", "对端": "z", "目的": "z"},
}
# From the hosts upward. Where headings name two of these and no ends, the lower is end A.
_DEVICES = ("server", "host", "node", "system", "equipment", "device", "tor", "leaf", "switch", "spine")
_PORTS = ("port", "interface", "intf", "if", "iface")
_MODULES = ("module", "transceiver", "optic", "optics")


def _of_device(*nouns: str) -> str:
    return " ".join(device + word for device in ("", *_DEVICES) for word in nouns)


_OF_AN_END = Vocabulary(
    PLACE_SPELLINGS
    | {
        "device": (" ".join(_DEVICES) + " hostname sysname dns", "asset", "设备 设备名称"),
        "port": (_of_device(*_PORTS) + " termination hcaport nicport", "hca nic", "端口 接口"),
        "name": ("name",),
        "slot": ("slot tray card linecard blade",),
        "holder": ("cage osfp",),  # of ports that are numbered within it; a cage may also be a room
        "leg": ("breakout breakoutport subport split leg breakoutleg portside",),
        "room": ("room hall datahall suite",),
        "rack": (_of_device("rack", "cabinet") + " cab racklocation",),
        "u": (*PLACE_SPELLINGS["u"], "uheight " + _of_device("u", "ru")),
        "model": (_of_device("model") + " devicetype", "platform"),
        "face": ("face rackface",),
        "role": (_of_device("role"),),
        "type": ("type nodetype",),
        "interface": ("interfacetype porttype intftype terminationtype formfactor",),
        "connector": ("connector connectortype",),
        "module": (" ".join(part + word for part in _MODULES for word in ("", "pn", "part", "type", "model", "sku")),),
    }
)
_OF_THE_LINK = Vocabulary(
    {
        "speed": ("speed linkspeed", "bandwidth rate datarate portspeed"),
        "length": ("length cablelength measured measuredlength len", "distance", "routelength"),
        "ordered_length": ("orderedlength lengthordered", "orderlength"),
        "length_unit": ("lengthunit",),
        "part": ("part pn cablepart cablepn partcode", "sku mpn"),
        "status": ("status", "newexisting existingnew neworexisting", "cablestatus", "linkstatus"),
        "protocol": ("protocol",),
        "fabric": ("fabric",),
        "tag": ("tag", "cabletag cableid cablenumber cableno", "cable", "cablelabel cableref"),
        "label": ("label",),
        "media": ("cabletype typecable", "cabledescription cablespec"),
        "medium": ("media medium mediatype cablemedia",),
        "grade": ("grade fiber fibre fibertype fibretype fibergrade fibregrade category cablecategory",),
        "polish": ("polish",),
        "panels": ("panels",),
    }
)
_END_FIELDS = ("device", "port", "slot", "leg", "rack", "u", "room", "model", "role", "interface", "module")
FIELDS = (
    *(f"{end}_{field}" for end in ENDS for field in _END_FIELDS),
    *("speed", "length", "ordered_length", "tag", "media", "part", "status", "protocol"),
)

_OPTIONAL = {"ordered_length", "tag", "panels", "left_out", "medium", "a_medium", "z_medium", "a_face", "z_face"}
_LATER_UNITS = {"mtr", "mtrs", "lf", "lft", "yd", "yds", "yard", "yards"}
_ADAPTER = [(end, "port", 1) for end in ("", *ENDS)]

_Found = tuple[str, int, int]  # a field, a rank and a column


def _without_end(reading: Sequence[str]) -> tuple[str, list[str]]:
    """The end that the words name, if any, and the other words. `A end` is end A; `End` alone is end Z."""
    split = [part for word in reading for part in _unglued(word)]
    named = [word for word in split if word in _END_WORDS]
    ends = {_END_WORDS[word] for word in named if word != "end"} or {_END_WORDS[word] for word in named}
    rest = [word for word in split if word not in (*_END_WORDS, "side", "endpoint")]
    return (ends.pop(), rest) if len(ends) == 1 else ("", list(reading))


def _unglued(word: str) -> tuple[str, ...]:
    """In one letter case, StartDevice and DeviceA lose the mark between their words."""
    if not _OF_AN_END.meaning([word]) and not _OF_THE_LINK.meaning([word]):
        for end in _END_WORDS:
            for rest in (word.removeprefix(end), word.removesuffix(end)):
                if rest != word and _OF_AN_END.meaning([rest]):
                    return end, rest
    return (word,)


def _is_an_end(heading: str) -> bool:
    end, rest = _without_end(readings(heading)[1])
    return bool(end) and rest in ([], ["device"])


@lru_cache(4096)
def _meaning(heading: str) -> tuple[str, str, int] | None:
    """Its end (`link` for the whole link, empty if it does not say), field and rank."""
    if words(heading) == ("left", "out"):  # which is no left end
        return "link", "left_out", 0
    for reading in readings(heading):
        end, rest = _without_end(reading)
        if end and not rest:
            return None if heading.isdecimal() else (end, "device", 3)
        if (
            rest[:1] == ["device"]
            and len(rest) > 1
            and (found := _OF_AN_END.meaning(rest[1:]))
            and found[0] in ("device", "u")
        ):
            return end, *found
        if found := _OF_AN_END.meaning(rest):
            return end, *found
        if (found := _OF_THE_LINK.meaning(rest)) and not (end and found[0] in ("tag", "label", "part")):
            return end if end and found[0] == "medium" else "link", *found
        if "/" in heading and "port" in rest and set(rest) <= {"port", "nic", "hca", "slot", "breakout"}:
            return end, "port", 0  # NIC/Port/Breakout
    return None


def _implied_ends(headings: Sequence[str]) -> dict[str, str]:
    """The end of each kind of device, where the two columns of devices are headed like `Server` and `Switch`."""
    meanings = zip(headings, map(_meaning, headings), strict=True)
    devices = [(heading, meaning[0]) for heading, meaning in meanings if meaning and meaning[1:] == ("device", 0)]
    kinds = {_kind_of_device(heading) for heading, _ in devices}
    if len(devices) != len(ENDS) or len(kinds - {""}) != len(ENDS) or any(end for _, end in devices):
        return {}
    return dict(zip(sorted(kinds, key=_DEVICES.index), ENDS, strict=True))


def has_z_first(headings: Sequence[str], columns: Mapping[str, int]) -> bool:
    """Whether the headings name no ends, and the device that was taken for end Z is written first."""
    return bool(_implied_ends(headings)) and columns["z_device"] < columns["a_device"]


def _kind_of_device(heading: str) -> str:
    return next((kind for kind in _DEVICES if "".join(readings(heading)[0]).startswith(kind)), "")


def _match(headings: Sequence[str]) -> Candidates:
    stated: list[_Found] = []
    unstated: dict[str, list[tuple[int, int]]] = defaultdict(list)
    implied = _implied_ends(headings)
    for column, meaning in enumerate(map(_meaning, headings)):
        if meaning and (end := meaning[0] or implied.get(_kind_of_device(headings[column]), "")):
            _, field, rank = meaning
            stated.append((field if end == "link" else f"{end}_{field}", rank, column))
        elif meaning:
            unstated[meaning[1]].append((meaning[2], column))
    # `A Name` is the device, unless the device has a column of its own, as in NetBox's import.
    for end in ENDS:
        has_device = any(field == f"{end}_device" and rank < 3 for field, rank, _ in stated)
        meant = f"{end}_port" if has_device else f"{end}_device"
        stated = [(meant, 2, c) if field == f"{end}_name" else (field, rank, c) for field, rank, c in stated]
    unstated["device"] += [(2, column) for _, column in unstated.pop("name", ())]
    found = best(stated)
    for field in dict.fromkeys(("device", "port", *unstated)):
        found |= best(_by_position(field, unstated[field], found))
    for end in ENDS:  # `NIC` beside `NIC port`
        before = found.get(f"{end}_port", [0])[0] - 1
        if before >= 0 and [before] not in found.values() and _meaning(headings[before]) in _ADAPTER:
            found[f"{end}_holder"] = [before]
    return found


def _by_position(field: str, ranked: Sequence[tuple[int, int]], found: Candidates) -> Iterator[_Found]:
    """Columns that do not name their end go to the ends that lack the field, in the order that the ends are written."""
    lacking = [end for end in ENDS if f"{end}_{field}" not in found]
    ranked = sorted(ranked)
    best_ranks = {rank for rank, _ in ranked[: len(lacking)]}  # enough for a column for each end, with any ties
    columns = sorted(column for rank, column in ranked if rank in best_ranks)
    starts = {end: found[f"{end}_device"][0] for end in ENDS if f"{end}_device" in found}
    in_order = sorted(lacking, key=starts.__getitem__) if len(starts) == len(ENDS) else lacking
    # One column for each end that lacks the field.
    if len(columns) == len(lacking):
        yield from ((f"{end}_{field}", 0, column) for end, column in zip(in_order, columns, strict=True))
    elif len(lacking) == 1 or (field == "device" and len(columns) > len(lacking)):
        # Each is a candidate. Where that leaves a choice, locate.py decides whether to refuse it.
        yield from ((f"{end}_{field}", 0, column) for end in lacking for column in columns)
    elif (
        field in ("type", "role", "location", "room", "row")
        and len(columns) == 1
        and len(starts) == len(ENDS)
        and columns[0] < min(starts.values())
    ):
        # A lone column before both devices describes the whole link.
        yield f"link_{field}", 0, columns[0]
    else:
        # The columns from the second device onward are that end's.
        second = starts.get(in_order[-1], 0) if len(starts) == len(ENDS) else max(columns, default=0) + 1
        yield from ((f"{in_order[column >= second]}_{field}", 0, column) for column in columns)


def _is_optional(field: str, heading: str) -> bool:
    """Those that release 0.1 did not read. It read `Status` and `Length`, but not `Cable status` or `Route length`."""
    if field == "status":
        return _meaning(heading) in [("link", "status", rank) for rank in (1, 2, 3)]
    if field == "length":
        return is_later_length(heading)
    return field in _OPTIONAL


def is_later_length(heading: str) -> bool:
    """Whether it heads a length that release 0.1 did not read. That passed over what stood in brackets."""
    return "route" in words(heading) or not _LATER_UNITS.isdisjoint(readings(heading)[-1])


_REMEDY = ", or name it with --map FIELD=COLUMN"
LINKS = Kind("links", ("a_device", "a_port", "z_device", "z_port"), _match, _is_an_end, _REMEDY, _is_optional)
# Each end in one cell, as in leaf01:swp1.
JOINED_LINKS = replace(LINKS, required=("a_device", "z_device"))
# By the end that has no column of ports.
PORTLESS_LINKS = {
    end: replace(LINKS, required=(*JOINED_LINKS.required, f"{far}_port")) for end, far in (ENDS, ENDS[::-1])
}


def parse_mapping(written: Sequence[str], fields: Sequence[str] = FIELDS, example: str = "a_port") -> dict[str, str]:
    """Each item is FIELD=COLUMN, or several joined by commas."""
    mapping = {}
    for item in written:
        for pair in item.split(",") if item.count("=") > 1 else [item]:
            field, equals, column = pair.partition("=")
            field = field.strip().casefold().replace("-", "_").removesuffix("_gbps").removesuffix("_m")
            if not equals or field not in fields:
                remedy = suggest(field, fields) if equals else f'write it like {example}="A heading" or {example}=C'
                raise refusal(Place("--map"), f'"{pair}" names no field; {remedy}')
            mapping[field] = column.strip()
    return mapping
