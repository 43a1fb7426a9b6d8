"""A file of LLDP tables: one device's, a terminal log of several, or what a collector gathered."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cableplan.asbuilt.captures.content import Capture, NeighborListing, Sightings
from cableplan.asbuilt.captures.lldp_json import read_json_listing
from cableplan.asbuilt.captures.lldp_text import read_text_listing
from cableplan.core.errors import Place, refusal, some

# leaf1#, leaf1(config)#, user@leaf1>, user@leaf1:mgmt:~$ and [user@leaf1 ~]#
_PROMPT = re.compile(r"^\[?(?:[\w.-]+@)?([\w.-]+)(?::[^\s#>$]*| [^\]\s]+\]|\([\w/,-]+\))?[#>$](.*)$", re.MULTILINE)
_PARALLEL_SHELL = re.compile(r"([\w.-]+):(?: (.*))?")
_JSON_START = re.compile(r'^[ \t]*(?=\{\s*"|\[\s*\{)', re.MULTILINE)


def lldp_capture(text: str, path: Path) -> Capture | None:
    """None if no part of the text is an LLDP table. A table whose device is not named has the device ''."""
    try:
        parts = list(_listings(text, ""))
    except json.JSONDecodeError as error:
        raise refusal(Place(str(path)), f"is not whole JSON ({error.msg}); capture it again") from None
    except RecursionError:
        raise refusal(Place(str(path)), "nests too deeply to be a list of neighbors; capture it again") from None
    except ValueError as error:
        raise refusal(Place(str(path)), f"{error}; capture it again, with paging off and in a wide window") from None
    listings = [part for part in parts if part.format]
    if not listings:
        return None
    devices = tuple(dict.fromkeys(listing.device for listing in listings))
    silent = [device for device in dict.fromkeys(part.device for part in parts) if device not in devices]
    rows = [(listing.device, *neighbor) for listing in listings for neighbor in listing.neighbors]
    columns = [Sightings.device, Sightings.port, Sightings.peer_device, Sightings.peer_port, Sightings.peer_description]
    values = {name: [row[n] for row in rows] for n, name in enumerate([*columns, Sightings.gbps])}
    return Capture(
        path,
        "LLDP, " + " and ".join(dict.fromkeys(listing.format for listing in listings)),
        "ethernet",
        Sightings.frame(values | {Sightings.radix: 0, Sightings.is_up: 1}),
        {"devices": len(devices), "neighbors": len(rows)},
        devices,
        warnings=(f"holds no LLDP table for {some(silent)}",) if silent else (),
    )


def _listings(text: str, device: str) -> Iterator[NeighborListing]:
    """A device that was asked and gave no table has a listing with no format."""
    for name, asked, section in _sections(text, device):
        found = list(_json_listings(section, name))
        if not found and (listing := read_text_listing(section)):
            found = [listing._replace(device=name)]
        yield from found or [NeighborListing("", [], name)] * asked


def _sections(text: str, device: str) -> Iterator[tuple[str, bool, str]]:
    """Each stretch of output, with its device and whether it answers a question about LLDP."""
    lines = [line for line in text.splitlines() if line.strip()]
    if lines and not device and all(map(_PARALLEL_SHELL.fullmatch, lines)):
        by_device = defaultdict(list)
        for name, _, line in (line.partition(":") for line in lines):
            by_device[name].append(line[1:])
        yield from ((name, True, "\n".join(own)) for name, own in by_device.items())
        return
    first, *rest = _PROMPT.split(text)
    yield device, bool(device), first
    for name, command, section in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        # Behind `ssh leaf1 ...`, the prompt is that of another machine.
        remote = re.match(r"\s*ssh\s+(?:[\w.-]+@)?(\w[\w.-]*)?", command)
        yield (remote[1] or "") if remote else name, "lldp" in command, section


def _json_listings(text: str, device: str) -> Iterator[NeighborListing]:
    for document in _documents(text):
        records = document if isinstance(document, list) else [document]
        if all(isinstance(record, dict) and "hostname" in record and "data" in record for record in records):
            for record in records:
                data = record["data"]
                yield from _listings(data if isinstance(data, str) else json.dumps(data), str(record["hostname"]))
        elif listing := read_json_listing(document):
            yield listing._replace(device=device)


def _documents(text: str) -> Iterator[Any]:
    """Collectors append one document to another."""
    rest = text
    while start := _JSON_START.search(rest):
        document, end = json.JSONDecoder().raw_decode(rest, start.end())
        yield document
        rest = rest[end:]
