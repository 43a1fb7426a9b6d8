"""A finished plan."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from hashlib import sha256
from typing import TypeVar
from weakref import WeakKeyDictionary

import pandas as pd

from cableplan.core.csv_tables import table_digest
from cableplan.core.errors import Place, refusal
from cableplan.core.plan_tables import PLAN_TABLES, Cards, Extras, Findings, Moves, Site
from cableplan.result.manifest import Manifest

_Result = TypeVar("_Result")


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
    cards: pd.DataFrame = field(default_factory=lambda: Cards.of_rows([]))
    extras: pd.DataFrame = field(default_factory=lambda: Extras.of_rows([]))
    site: pd.DataFrame = field(default_factory=lambda: Site.of_rows([]))
    moves: pd.DataFrame = field(default_factory=lambda: Moves.of_rows([]))

    @property
    def name(self) -> str:
        return self.manifest.name

    @property
    def has_errors(self) -> bool:
        return bool((self.findings[Findings.severity] == "error").any())

    @cached_property
    def hash(self) -> str:
        """What tells this plan from others, on its pages and to its revisions. It is the same in memory as on disk."""
        return self.manifest.hash or hash_of(map(table_digest, stored_tables(self).values()))

    def __repr__(self) -> str:
        return f"<Plan {self.name!r}: {len(self.links):,} links, {len(self.cables):,} cables>"

    def _repr_html_(self) -> str:
        """What Jupyter shows."""
        from cableplan.result.summary.notebook import summary_html  # which imports this module

        return summary_html(self)


def once_a_plan(work_out: Callable[[Plan], _Result]) -> Callable[[Plan], _Result]:
    """Keeps the result for as long as its plan lives. Callers share it, and must not change it."""
    known: WeakKeyDictionary[Plan, _Result] = WeakKeyDictionary()

    @wraps(work_out)
    def remembered(plan: Plan) -> _Result:
        if plan not in known:
            known[plan] = work_out(plan)
        return known[plan]

    return remembered


def stored_tables(plan: Plan) -> dict[str, pd.DataFrame]:
    """Each table as it is written. An older plan keeps to the columns that it had, and so keeps its hash."""
    tables = {}
    for name, stored in plan.manifest.columns.items():
        if name in PLAN_TABLES:
            frame, columns = getattr(plan, name), [column for column in stored if column in PLAN_TABLES[name].columns]
            tables[name] = frame if list(frame.columns) == columns else frame[columns]
    return tables


def require_unchanged(*plans: Plan) -> None:
    """A table that was changed in a notebook no longer agrees with the others, and must not reach a label or order."""
    for plan in plans:
        if _is_from_a_later_release(plan):
            continue  # Its hash covers columns that were not read.
        try:
            is_same = hash_of(map(table_digest, stored_tables(plan).values())) == plan.hash
        except (KeyError, TypeError, ValueError):  # a column is gone, or holds values that no plan has
            is_same = False
        if not is_same:
            remedy = "plan or load it again, and change only copies, such as plan.bom.copy()"
            raise refusal(Place(plan.name), f"a table of this plan has been changed; {remedy}")


def _is_from_a_later_release(plan: Plan) -> bool:
    stored = plan.manifest.columns.items()
    return any(name not in PLAN_TABLES or set(columns) - PLAN_TABLES[name].columns.keys() for name, columns in stored)


def hash_of(table_digests: Iterable[str]) -> str:
    return sha256("".join(table_digests).encode()).hexdigest()
