"""What a list's words say of a cable, a port or a module: `OM4 MPO-12 APC`, `dac-passive`, `400gbase-x-osfp`."""

import re
from functools import lru_cache
from typing import NamedTuple

from cableplan.core.units import METERS_IN

_FIBER = ("multimode", "single-mode")
_COPPER = ("dac", "acc", "aec", "twisted-pair")
_LONGEST = 400


def _word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])")


# The first that matches wins, as an active cable may also be called a DAC, and an AOC may name its fiber.
_ONE_PIECE = (
    (_word(r"aoc|active optical"), ("aoc",)),
    (_word(r"aec|active electrical"), ("aec",)),
    (_word(r"l?acc"), ("acc",)),
    (_word(r"active (dac|copper|twinax\w*|direct)|(dac|copper)[ (-]+active"), ("acc", "aec")),
    (_word(r"dac|direct.attach\w*|twinax\w*|passive copper|base-?cr\d?"), ("dac",)),
    (_word(r"cat(egory)?[ .-]?\d[ae]?|rj-?45|[usf]tp|twisted.pair|g?base-?tx?"), ("twisted-pair",)),
)
_FIBER_KINDS = (
    (_word(r"om[1-5]|mmf|multi.?mode|(?<![\d.] )(?<!\d)mm|[sv]r\d?"), "multimode"),
    (_word(r"os[12]|smf?|single.?mode|([dflez]r|plr|cwdm|psm)\d?"), "single-mode"),
)
_ANY_FIBER, _ANY_COPPER = _word(r"fib(er|re)|optic(al|s)?"), _word("copper")
_GRADE = _word(r"(om[1-5]|os2)|cat(?:egory)?[ .-]?(5e|6a|6|7|8)")
_STANDARD = _word(r"(dr[48]-2(?![\d.,]| ?(?:m|ft)\b)|(?:[svdflez]r|plr|cwdm|psm)(?:\d(?:\.2)?)?)(?!\d)")
# What makers call the classes DR4-2, DR8-2 and VR. XDR with no lanes is a speed.
_OTHER_CLASS_NAMES = (
    (_word(r"(?:xdr([48])|dr([48])\+)(?!\d)"), r"dr\1\2-2"),
    (_word(r"vsr(?=\d)"), "vr"),
)
_CONNECTOR = _word(r"(?:mpo|mtp)(?:/mtp|/mpo)?[ -]?(16|12|8)?|(lc)(?:[au]pc)?")
_POLISH = re.compile(r"(?:(?<![a-z])|(?<=lc))([au]pc)(?![a-z])")
_FORM = _word(r"osfp(?:112|224|1600)?|qsfp(?:56|112)?[ -]?dd(?:800)?|sfp(?:56)?-?dd|q?sfp(?:\+|p|28|56|112)?")
_TOPS = ((_word(r"flat|flt|rhs"), "flat"), (_word(r"finned|fin|ihs"), "finned"))
_BETWEEN_ENDS = re.compile(r"[ -]to[ -]|-?>|\N{RIGHTWARDS ARROW}|\N{LEFT RIGHT ARROW}")
_RATE = re.compile(r"(?:(?<![\w.])(\d) ?x ?|(?<![\d.]))(\d{1,4}(?:\.\d)?) ?([gt])(?=b|e?(?![a-z\d]))")
_MEGABITS = re.compile(r"(?<![\d.])1000base")
_LENGTH = re.compile(r"(?<![\w.,])(\d{1,4}(?:[.,]\d\d?)?) ?(m|ft)(?![a-z])")
_IEC = r"c(1[349]|2[01])"  # A rack may be called that too.
_POWER = _word(rf"power(port|outlet|feed)?|^{_IEC}|(iec|60320)\W*{_IEC}|{_IEC}(\W*| to ){_IEC}")
_CONSOLE = _word(r"console(server)?(port)?|rollover|rs-?232")
_HAS_LEGS = _word(r"break.?out|splitter|fan.?out|y.cable")
_IS_ADAPTED = _word(r"qsa\d*|adapter")


class NamedPlug(NamedTuple):
    form: str  # as the catalog spells it. QSFP and SFP stand for any of their generations
    top: str

    def __str__(self) -> str:
        return f"{self.top} {self.form}".strip()


class CableType(NamedTuple):
    """Each field is empty where the words do not say."""

    media: tuple[str, ...] = ()  # those that it may be
    grade: str = ""
    standard: str = ""  # the optical class, such as DR4
    connectors: tuple[str, ...] = ()
    polishes: tuple[str, ...] = ()
    plugs: tuple[NamedPlug, ...] = ()
    rates: tuple[int, ...] = ()  # in Gb/s, each with all its legs together
    length_m: float = 0
    has_legs: bool = False
    is_adapted: bool = False  # its plug sits in an adapter
    is_contradictory: bool = False  # it names both kinds of fiber

    @property
    def is_understood(self) -> bool:
        return bool(self.media or self.plugs or self.rates or self.is_contradictory)


def carries_no_data(text: str) -> bool:
    """Whether it names a console or power cord, or a port for one."""
    if _CONSOLE.search(text.casefold()):
        return describe(text).media in ((), ("twisted-pair",), _COPPER)
    return bool(_POWER.search(text.casefold())) and describe(text).media in ((), _COPPER)


@lru_cache(4096)
def describe(text: str) -> CableType:
    text = re.sub(r"(?<=\d)x(?=[a-z])", "x ", text[:_LONGEST].casefold().replace("_", " "))  # as in 4xLC
    for pattern, usual in _OTHER_CLASS_NAMES:
        text = pattern.sub(usual, text)
    connectors = tuple(dict.fromkeys(map(_connector, _CONNECTOR.finditer(text))))
    media = next((media for pattern, media in _ONE_PIECE if pattern.search(text)), ())
    fibers = () if media else tuple(kind for pattern, kind in _FIBER_KINDS if pattern.search(text))
    is_fiber = not media and bool(fibers or connectors or _ANY_FIBER.search(text))
    standard = _STANDARD.search(text) if is_fiber else None
    length = None if standard else _LENGTH.search(text)  # beside a module's class, it is the reach
    rates = tuple(filter(None, map(_gbps, _RATE.finditer(text))))
    return CableType(
        media=media or fibers or (_FIBER if is_fiber else _COPPER if _ANY_COPPER.search(text) else ()),
        grade=min(map(_grade, _GRADE.finditer(text)), default="") if is_fiber or "twisted-pair" in media else "",
        standard=standard[1].upper() if standard else "",
        connectors=connectors if is_fiber else (),
        polishes=tuple(dict.fromkeys(found.upper() for found in _POLISH.findall(text))) if is_fiber else (),
        plugs=tuple(dict.fromkeys(plug for end in _BETWEEN_ENDS.split(text) for plug in _plugs(end))),
        rates=rates or ((1,) if _MEGABITS.search(text) else ()),
        length_m=round(float(length[1].replace(",", ".")) * METERS_IN[length[2]], 6) if length else 0,
        has_legs=bool(_HAS_LEGS.search(text)),
        is_adapted=bool(_IS_ADAPTED.search(text)),
        is_contradictory=len(fibers) > 1,
    )


def _grade(found: re.Match[str]) -> str:
    return found[1].upper() if found[1] else "Cat" + found[2].replace("a", "A")


def _connector(found: re.Match[str]) -> str:
    """An MPO-8 is an MPO-12 with four positions empty."""
    return "LC-duplex" if found[2] else "MPO-16" if found[1] == "16" else "MPO-12" if found[1] else "MPO"


def _plugs(end: str) -> list[NamedPlug]:
    forms = [_form(found) for found in _FORM.findall(end)]
    tops = [top for pattern, top in _TOPS if pattern.search(end)]
    return [
        NamedPlug(form, tops[0] if form == "OSFP" and len(tops) == forms.count(form) == 1 else "") for form in forms
    ]


def _form(written: str) -> str:
    if "dd" in written:
        return "QSFP-DD" if written.startswith("q") else "SFP-DD"
    return "OSFP" if written.startswith("o") else written.upper().replace("SFPP", "SFP+")


def _gbps(found: re.Match[str]) -> int:
    return int(int(found[1] or 1) * float(found[2]) * (1000 if found[3] == "t" else 1))
