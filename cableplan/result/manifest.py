"""What plan.json holds."""

from typing import Any

from cableplan.catalog.models import Model
from cableplan.catalog.stocks import Stock
from cableplan.core.label_fields import LABEL_KINDS, Band, LabelCode, LabelKind
from cableplan.core.schema import Stored
from cableplan.core.units import LengthUnit, Paper

FORMAT = 1


class FabricShape(Stored):
    protocol: str
    speed_gbps: int
    topology: str
    workload: str = ""
    planes: int = 1
    rails: int = 1
    hosts_per_unit: int = 0
    units: int = 0
    pods: int = 1  # or dragonfly groups, in one plane
    switches: dict[str, int] = {}  # by tier, in all planes
    models: dict[str, str] = {}  # by tier
    ratio_limits: dict[str, float] = {}  # by tier
    kept: dict[str, int] = {}  # what a revision keeps: units_per_pod, racks_per_unit, a pod's spines, a group's cores
    leaves: list[str] = []  # in the order of their numbers, with those of later phases
    more_hosts: int | None = None
    more_hosts_with_leaves: int | None = None


class LabelSettings(Stored):
    stock_name: str
    stocks: dict[str, Stock]  # that one, and the others of the user's catalogs
    code: LabelCode
    lines: tuple[str, ...] = ()
    band: Band = "fabric"
    colors: dict[str, str] = {}
    kinds: tuple[LabelKind, ...] = LABEL_KINDS
    nudge_m: tuple[float, float] = (0, 0)
    font: str = ""  # the path of the user's TrueType file

    @property
    def stock(self) -> Stock:
        return self.stocks[self.stock_name]


class Manifest(Stored):
    """What plan.json holds: all that later commands need besides the tables."""

    format: int = FORMAT
    tool_version: str
    name: str
    date: str
    revision: int = 1
    parent: str = ""  # the hash of the plan that this one revises
    phase: int = 0  # the last phase that it holds; 0 is the end state
    hash: str = ""  # of the tables, once they are written
    length_unit: LengthUnit
    paper: Paper
    assumed_floor: bool
    settings: dict[str, Any]
    labels: LabelSettings
    fabrics: dict[str, FabricShape]
    models: dict[str, Model]
    parts: list[dict[str, Any]]
    next_ids: dict[str, int]
    rows: dict[str, int] = {}  # of each table
    files: dict[str, str] = {}  # the SHA-256 of each file written
    outdated: list[str] = []  # those of the files that show an earlier plan


NAME = "name"  # the key of a record that the tables refer to it by: a model's name, or a part number
