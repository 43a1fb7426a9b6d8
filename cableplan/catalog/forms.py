"""Form factors, media and fiber grades, as the standards define them."""

from typing import Annotated, Literal, get_args

from cableplan.core.fields import one_of

Form = Literal["RJ45", "SFP+", "SFP28", "SFP56", "QSFP28", "QSFP56", "QSFP112", "QSFP-DD", "QSFP-DD800", "OSFP"]
Top = Literal["finned", "flat"]
Media = Literal["dac", "acc", "aec", "aoc", "multimode", "single-mode", "twisted-pair"]
Light = Literal["multimode", "single-mode"]
Grade = Literal["OM3", "OM4", "OM5", "OS2"]
Pathway = Literal["fiber", "copper"]
Evidence = Literal["vendor", "secondhand", "unconfirmed", "generic", "user"]

FormField = Annotated[Form, one_of(get_args(Form))]
TopField = Annotated[Top, one_of(get_args(Top))]
MediaField = Annotated[Media, one_of(get_args(Media), {"mmf": "multimode", "smf": "single-mode"})]
GradeField = Annotated[Grade, one_of(get_args(Grade))]
EvidenceField = Annotated[Evidence, one_of(get_args(Evidence))]

MEDIA: tuple[Media, ...] = get_args(Media)
PATHWAYS: tuple[Pathway, ...] = get_args(Pathway)
GENERIC = "generic"

LOSS_DB_PER_KM: dict[Grade, float] = {"OM3": 3.0, "OM4": 3.0, "OM5": 3.0, "OS2": 0.4}
CONNECTOR_POSITIONS = {"MPO-12": 12, "MPO-16": 16, "LC-duplex": 2}

_SFP = ("SFP+", "SFP28", "SFP56")
_QSFP = ("QSFP28", "QSFP56", "QSFP112")
_DOUBLE_DENSITY = ("QSFP-DD", "QSFP-DD800")
_TAKES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_SFP, _SFP),
    **dict.fromkeys(_QSFP, _QSFP),
    **dict.fromkeys(_DOUBLE_DENSITY, _DOUBLE_DENSITY + _QSFP),
}


def takes(cage: Form, plug: Form) -> bool:
    """Whether the plug physically seats in the cage. Lanes and rates are checked apart."""
    return plug in _TAKES.get(cage, (cage,))


def light_of(grade: Grade) -> Light:
    return "single-mode" if grade == "OS2" else "multimode"


def pathway_of(media: str) -> Pathway:
    return "fiber" if media in ("aoc", "multimode", "single-mode") else "copper"
