"""The findings, grouped for reading."""

from typing import Any, NamedTuple

from cableplan.core.findings import SEVERITIES
from cableplan.core.plan_tables import Cables, Devices, Findings, Links, Racks
from cableplan.result.plan import Plan

_OF_EACH_CODE = 50


class FindingGroup(NamedTuple):
    severity: str
    code: str
    total: int
    shown: list[dict[Any, Any]]  # `is_findable` marks a subject that the look-up knows


def finding_groups(plan: Plan) -> list[FindingGroup]:
    """One for each code, the gravest first."""
    subjects = plan.findings[Findings.subject]
    names = (plan.racks[Racks.rack], plan.devices[Devices.device], plan.links[Links.link], plan.cables[Cables.cable])
    findable = {name for column in names for name in column[column.isin(subjects)]}
    by_code = plan.findings.assign(is_findable=subjects.isin(findable)).groupby(Findings.code, sort=False)
    groups = [
        FindingGroup(alike[Findings.severity].iloc[0], str(code), len(alike), alike[:_OF_EACH_CODE].to_dict("records"))
        for code, alike in by_code
    ]
    return [group for severity in SEVERITIES for group in groups if group.severity == severity]
