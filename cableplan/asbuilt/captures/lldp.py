"""A file of LLDP tables: one device's, a terminal log of several, or what a collector gathered."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from cableplan.asbuilt.captures.content import Capture, Neighbor, NeighborListing, Sightings
from cableplan.asbuilt.captures.lldp_json import read_json_listing
from cableplan.asbuilt.captures.lldp_text import read_text_listing
from cableplan.asbuilt.captures.sections import Section
from cableplan.core.errors import some


def lldp_capture(sections: Sequence[Section], path: Path) -> Capture | None:
    """None if no section is an LLDP table. A table whose device is not named has the device ''."""
    parts = list(_listings(sections))
    listings = [part for part in parts if part.format]
    if not listings:
        return None
    devices = tuple(dict.fromkeys(listing.device for listing in listings))
    silent = [device for device in dict.fromkeys(part.device for part in parts) if device not in devices]
    # The fields of a Neighbor are columns of Sightings.
    neighbors = [neighbor for listing in listings for neighbor in listing.neighbors]
    owners = [listing for listing in listings for _ in listing.neighbors]
    values: dict[str, object] = {name: [getattr(one, name) for one in neighbors] for name in Neighbor._fields}
    values[Sightings.device] = [listing.device for listing in owners]
    values[Sightings.is_sonic] = [listing.format == "SONiC" for listing in owners]
    return Capture(
        path,
        "LLDP, " + " and ".join(dict.fromkeys(listing.format for listing in listings)),
        "ethernet",
        Sightings.frame(values | {Sightings.radix: 0, Sightings.is_up: 1}),
        {"devices": len(devices), "neighbors": len(neighbors)},
        devices,
        warnings=(f"holds no LLDP table for {some(silent)}",) if silent else (),
    )


def _listings(sections: Sequence[Section]) -> Iterator[NeighborListing]:
    """A device that was asked and gave no table has a listing with no format."""
    for section in sections:
        found = [listing for document in section.documents if (listing := read_json_listing(document))]
        if not found and (listing := read_text_listing(section.text)):
            found = [listing]
        if not found and (section.command is None or "lldp" in section.command):
            found = [NeighborListing("", [])]
        yield from (listing._replace(device=section.device) for listing in found)
