"""Gathering what the stages decided into a plan's tables, with ids but as yet no totals or findings."""

from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from cableplan.core.findings import SEVERITIES, Finding
from cableplan.core.plan_tables import Bom, Findings, Power, Slots
from cableplan.floor.racks import racks_table
from cableplan.planner.cabling.cables import cables_table, ends_table, routes_table
from cableplan.planner.cabling.final_lengths import Cabling
from cableplan.planner.cabling.links import hops_table, links_table
from cableplan.planner.cabling.modules import modules_table
from cableplan.planner.extras import extras_table
from cableplan.planner.ids import identify
from cableplan.planner.manifest import manifest_of
from cableplan.result.cards import cards_table
from cableplan.result.plan import Plan
from cableplan.topology.baseline_slots import slots_table
from cableplan.topology.cluster import Cluster

_MOST_IN_A_CELL = 30_000  # characters


def tabulate(cabling: Cabling, cluster: Cluster) -> Plan:
    ids = identify(cabling)
    plan = Plan(
        manifest=manifest_of(cabling, cluster, ids.next),
        racks=racks_table(cabling.layout.racks),
        devices=cabling.devices,
        links=links_table(cabling, ids),
        hops=hops_table(cabling, ids),
        cables=cables_table(cabling, ids),
        ends=ends_table(cabling, ids),
        modules=modules_table(cabling),
        fittings=cabling.packed.fittings,
        routes=routes_table(cabling, ids),
        segments=cabling.measured.segments,
        rejections=cabling.selection.rejections,
        reserved=cabling.wiring.reserved,
        slots=Slots.concat(slots_table(name, sized.host_slots) for name, sized in cluster.fabrics.items()),
        extras=extras_table(cabling.design, cabling.wiring.wires, ids.links),
        bom=Bom.of_rows([]),
        power=Power.of_rows([]),
        findings=Findings.of_rows([]),
    )
    return replace(plan, cards=cards_table(plan))


def findings_table(findings: Iterable[Finding]) -> pd.DataFrame:
    return Findings.of_rows(
        {
            Findings.severity: finding.code.severity,
            Findings.code: finding.code.text,
            Findings.subject: subjects[0] if number else finding.subject,
            Findings.message: finding.message,
            Findings.subjects: ";".join(subjects),
        }
        for finding in sorted(dict.fromkeys(findings), key=lambda finding: SEVERITIES.index(finding.code.severity))
        for number, subjects in enumerate(_in_cells(finding.subjects or (finding.subject,)))
    )


def _in_cells(names: tuple[str, ...]) -> list[tuple[str, ...]]:
    """A finding takes several rows if its subjects are too many for a spreadsheet's cell."""
    size = max(_MOST_IN_A_CELL // (max(map(len, names)) + 1), 1)
    return [names[start : start + size] for start in range(0, len(names), size)]
