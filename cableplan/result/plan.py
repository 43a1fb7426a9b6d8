"""A finished plan."""

from dataclasses import dataclass

import pandas as pd

from cableplan.core.plan_tables import Findings
from cableplan.result.manifest import Manifest


@dataclass(frozen=True, eq=False, repr=False)
class Plan:
    """Each table is a pandas DataFrame. Unknown text is empty, and an unknown number is NaN."""

    manifest: Manifest
    racks: pd.DataFrame
    devices: pd.DataFrame
    links: pd.DataFrame
    hops: pd.DataFrame
    cables: pd.DataFrame
    ends: pd.DataFrame
    modules: pd.DataFrame
    bom: pd.DataFrame
    power: pd.DataFrame
    findings: pd.DataFrame
    routes: pd.DataFrame
    segments: pd.DataFrame
    rejections: pd.DataFrame
    fittings: pd.DataFrame
    reserved: pd.DataFrame
    slots: pd.DataFrame

    @property
    def name(self) -> str:
        return self.manifest.name

    @property
    def has_errors(self) -> bool:
        return bool((self.findings[Findings.severity] == "error").any())

    def __repr__(self) -> str:
        return f"<Plan {self.name!r}: {len(self.links):,} links, {len(self.cables):,} cables>"
