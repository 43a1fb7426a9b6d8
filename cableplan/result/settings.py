"""The design's settings as a plan records them, with lengths in meters and shares as fractions.

They mirror the design keys of the same names. They are declared apart, so that a change to the design's schema cannot
close a stored plan.
"""

from cableplan.core.schema import Stored, section


class RackSettings(Stored):
    height_u: int
    width: float
    depth: float
    base: float
    power_kw: float | None = None
    max_switches: int | None = None
    blocked_u: tuple[int, ...] = ()
    room: str = ""


class TraySettings(Stored):
    height: float
    width: float
    depth: float
    max_offset: float
    carries: tuple[str, ...]


class AisleSettings(Stored):
    cold: float
    hot: float


class TileSettings(Stored):
    size: float
    first: str


class FloorSettings(Stored):
    rack: RackSettings
    tray: TraySettings
    aisles: AisleSettings
    tiles: TileSettings | None = None
    pass_through: bool = False


class LengthSettings(Stored):
    dressing: float
    margin: float
    service_loop: dict[str, float]  # by pathway


class SpareSettings(Stored):
    module: float
    cable: float
    min: int


class StructuredSettings(Stored):
    over: float | None = None
    between: str | None = None
    method: str
    base: int | None = None
    fibers: int
    spare_fibers: str  # a count or a percentage
    reserve_u: int
    panel_racks: tuple[str, ...] | None = None


class PartSettings(Stored):
    media: tuple[str, ...]
    vendors: tuple[str, ...] | None = None
    fiber: str
    spares: SpareSettings
    status: str | None = None
    lpo: bool = False
    structured: StructuredSettings | None = None


class PowerSettings(Stored):
    pue: float | None = None
    tariff: float | None = None


class BundleSettings(Stored):
    max_cables: int = 48


class LossTestSettings(Stored):
    connector_loss: float = 0.35  # in dB


class LaborSettings(Stored):
    """In minutes."""

    pull: float | None = None
    patch: float | None = None
    test: float | None = None


class TenderSettings(Stored):
    jacket: str | None = None
    copper_jacket: str | None = None
    trunk_legs: float = 1
    pulling_eye_over: float = 30


class Settings(Stored):
    floor: FloorSettings
    lengths: LengthSettings
    parts: PartSettings  # the design's own, before a fabric or tier overrides them
    power: PowerSettings
    tender: TenderSettings = section(TenderSettings)
    rules: tuple[PartSettings, ...]  # those in force; the `rules` column of a cable or module is a position here
    crews: dict[str, tuple[str, ...]] = {}  # the racks of each
    bundles: BundleSettings = section(BundleSettings)
    tests: LossTestSettings = section(LossTestSettings)
    labor: LaborSettings = section(LaborSettings)
