"""as-built.xlsx."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd

from cableplan.core.plan_tables import Cables, Devices, Modules
from cableplan.core.tables import arrays, texts
from cableplan.core.words import counted
from cableplan.outputs.common_fields import COUNT, cable_end_fields, if_any, length_field, rack_fields
from cableplan.outputs.record.wording import PROGRESS, PUNCH_LIST, STRAYS, TESTS
from cableplan.outputs.workbook import Field, Sheet, Tone, write_workbook
from cableplan.result.record import FAULTS, STATES, CableStates, Record

_TONES: dict[str, Tone] = {
    **dict.fromkeys(("passed", "pass"), "good"),
    **dict.fromkeys((*FAULTS, "fail", "unreadable"), "bad"),
    "planned": "quiet",
}
_LOOKS: dict[str, dict[str, Any]] = {
    "State": {"tones": dict.fromkeys(FAULTS, "bad")},  # on the punch list, where nothing is good
    "Result": {"tones": _TONES},
    **{header: {"format": "0.00"} for header in TESTS.values() if header.endswith("(dB)")},
    "Faults": {"format": COUNT, "tones": {"*": "bad"}},
    "Done": {"format": "0%", "narrowest": 24, "bar": True},
    "What to do": {"widest": 90},
}
_OPTIONAL = ("Rack", "Crew", "Tag", "Date", "By")


def write_record_book(record: Record, path: Path) -> None:
    counts = record.counts
    cover: list[tuple[str, str | float]] = [("Recorded on", date.today().isoformat()), ("Result", record.headline)]
    cover += [("Cables", ""), *((f"{state}: {meaning}", counts[state]) for state, meaning in STATES.items())]
    cover += [("Sources", "")]
    cover += [(one.file, f"{one.kind}; {counted(one.entries, 'fact')}; SHA-256 {one.sha256}") for one in record.sources]
    cover += [("Warnings", "")] * bool(record.warnings) + [("Warning", warning) for warning in record.warnings]
    sheets = [
        _sheet(
            "Punch list", record.punch_list, PUNCH_LIST, "All that is open: faults first, then the work that is left."
        ),
        _sheet("Crews", record.crews, PROGRESS, "How far each crew is."),
        _sheet("Racks", record.racks, PROGRESS, "How far each rack is. A cable counts where it is pulled from."),
        _cables(record),
        _sheet("Tests", record.tests, TESTS, "Each test with its latest result."),
        _modules(record),
        *([_devices(record)] if any(record.device_serials) else []),
        _sheet("Not in the plan", record.strays, STRAYS, "What the sources name, and does not count."),
    ]
    write_workbook(
        record.plan, path, f"As-built record: {record.verdict}", cover, [sheet for sheet in sheets if len(sheet)]
    )


def _sheet(title: str, table: pd.DataFrame, headers: Mapping[Any, str], about: str) -> Sheet:
    fields = [Field(header, table[name].to_numpy(), **_LOOKS.get(header, {})) for name, header in headers.items()]
    return Sheet(title, [field for field in fields if field.header not in _OPTIONAL or if_any(field)], about, frozen=1)


def _cables(record: Record) -> Sheet:
    plan, state = record.plan, arrays(record.cables)
    fields = [
        Field("Cable", state[CableStates.cable]),
        *if_any(Field("Tag", state[CableStates.tag])),
        Field("State", state[CableStates.state], tones=_TONES),
        Field("Open", state[CableStates.is_open], tones={"yes": "warn"}),
        Field("Loss (dB)", state[CableStates.loss_db], "0.00", at_most="Limit (dB)"),
        Field("Limit (dB)", state[CableStates.limit_db], "0.00"),
        Field("Serial number", state[CableStates.serial]),
        Field("Part", plan.cables[Cables.part]),
        length_field(plan, "Length", plan.cables[Cables.length_m]),
        *cable_end_fields(plan, "port"),
        *if_any(Field("Crew", plan.cables[Cables.crew])),
        Field("Source", state[CableStates.source]),
    ]
    return Sheet("Cables", fields, "Each cable with its state, its worst loss and its serial number.", frozen=1)


def _modules(record: Record) -> Sheet:
    module = arrays(record.plan.modules)
    fields = [
        Field("Device", module[Modules.device]),
        Field("Cage", module[Modules.cage]),
        *rack_fields(record.plan, module[Modules.device]),
        Field("Part", module[Modules.part]),
        Field("Serial number", texts(record.module_serials)),
    ]
    return Sheet(
        "Modules", fields, "Each module as planned, with the serial number that was scanned or captured.", frozen=2
    )


def _devices(record: Record) -> Sheet:
    device = arrays(record.plan.devices)
    fields = [
        Field("Device", device[Devices.device]),
        *rack_fields(record.plan, device[Devices.device]),
        Field("Model", device[Devices.model]),
        Field("Serial number", texts(record.device_serials)),
    ]
    return Sheet("Devices", fields, "Each device with its serial number.", frozen=1)
