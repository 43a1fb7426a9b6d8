"""A design's text, planned in memory. Its advice is worked out later, so that the totals need not wait for it."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from cableplan.api.label_check import with_findings, with_label_findings
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Bom, Devices, Findings, Links
from cableplan.core.tables import records
from cableplan.core.textfile import normalized
from cableplan.core.yamlfile import parse_yaml
from cableplan.design.load import resolve
from cableplan.design.rack_edits import rows_of
from cableplan.design.resolved import Design
from cableplan.floor.layout import Layout
from cableplan.outputs.report import floor_html
from cableplan.outputs.wording import media_name
from cableplan.planner.advice.advise import advise
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.copper_reach import copper_reach
from cableplan.planner.pipeline import run_stages
from cableplan.result.plan import Plan
from cableplan.result.summary.comparison import figures
from cableplan.result.totals.power import network_power

Shown = dict[str, Any]  # as JSON

_MOST_FINDINGS = 200  # that are listed; all are counted
_FLAGS = re.compile(r"`(--set [^`]+)`")  # as advice names its settings


def design_of(text: str, path: Path) -> Design:
    """The design that the file would give if it held this text."""
    return resolve(parse_yaml(normalized(text), str(path)))


@dataclass(frozen=True)
class Preview:
    design: Design
    cabling: Cabling
    plan: Plan
    is_advised: bool = False

    @classmethod
    def of(cls, design: Design) -> "Preview":
        cablings: list[Cabling] = []

        def put_off(cabling: Cabling, plan: Plan) -> Iterable[Finding]:
            """A revision may be planned several times, and the last is the one that counts."""
            cablings.append(cabling)
            return ()

        plan = run_stages(design, advising=put_off)
        return cls(design, cablings[-1], plan)

    def advised(self) -> "Preview":
        """With all the findings that `check` gives."""
        if self.is_advised:
            return self
        plan = with_findings(self.plan, advise(self.cabling, self.plan))
        return replace(self, plan=with_label_findings(plan), is_advised=True)

    @property
    def path(self) -> Path:
        return Path(self.design.file.name)

    @property
    def layout(self) -> Layout:
        return self.cabling.link_lengths.layout

    @cached_property
    def totals(self) -> Shown:
        notes = int((self.plan.findings[Findings.severity] == "note").sum())
        bom = self.plan.bom
        unpriced = int(bom[Bom.order_quantity][bom[Bom.cost].isna()].sum())
        return {**figures(self.plan), **network_power(self.plan), "notes": notes, "unpriced_pieces": unpriced}

    def findings(self) -> list[Shown]:
        """The gravest first, each with the settings that it advises."""
        rows = records(
            self.plan.findings[[Findings.severity, Findings.code, Findings.subject, Findings.message]][:_MOST_FINDINGS]
        )
        return [row | {"settings": _settings(row[Findings.message])} for row in rows]

    def floor(self) -> Shown:
        keys = self.design.keys
        return {
            "html": floor_html(self.plan),
            "rows": [[rack.name for rack in row] for row in rows_of(self.layout.racks)],
            "trays": [tray.path for tray in self.layout.trays],
            "tile_m": keys.floor.tiles and keys.floor.tiles.size,
            "currency": "".join(self.design.price_list.currencies[:1]),
            "phases": sorted({*self.plan.devices[Devices.phase].tolist(), *self.plan.links[Links.phase].tolist()}),
        }

    def rack(self, name: str) -> Shown | None:
        """Its elevation."""
        keys = next((rack.keys for rack in self.layout.racks if rack.name == name), None)
        if not keys:
            return None
        columns = [Devices.device, Devices.model, Devices.role, Devices.u, Devices.height_u]
        devices = self.plan.devices[self.plan.devices[Devices.rack] == name][columns].to_dict("records")
        return {"name": name, "height_u": keys.height_u, "blocked_u": keys.blocked_u, "devices": devices}

    def reach(self, switch: str) -> list[Shown]:
        """The fastest links first."""
        found = sorted(copper_reach(self.cabling, switch), key=lambda reach: (-reach.speed_gbps, -reach.meters))
        return [reach._asdict() | {"media": reach.media and media_name(reach.media)} for reach in found]


def _settings(message: str) -> list[str]:
    flags = _FLAGS.search(message)
    try:
        return shlex.split(flags[1])[1::2] if flags else []
    except ValueError:  # A name with a backtick cut the flags short.
        return []
