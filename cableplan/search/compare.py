"""Planning designs and their variants, to set them side by side."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from cableplan.core.errors import InputError, Place, Problem, refusal
from cableplan.design.load import load_variant
from cableplan.design.overrides import variants
from cableplan.planner.pipeline import run_stages
from cableplan.result.plan import Plan

_MOST = len(ascii_uppercase)


class Variant(NamedTuple):
    letter: str
    file: Path
    settings: tuple[str, ...]  # each KEY=VALUE

    @property
    def title(self) -> str:
        return f"{self.letter}: {' '.join([self.file.name, *self.settings])}"


def variants_of(designs: Sequence[Path], settings: Sequence[str]) -> list[Variant]:
    """Each design as it is, and again with the settings."""
    cases = [(design, changes) for design in designs for changes in [(), *variants(settings, _MOST)]]
    if len(cases) > _MOST:
        raise refusal(Place("compare"), f"has {len(cases)} designs and variants, over the limit of {_MOST}; take fewer")
    return [Variant(letter, *case) for letter, case in zip(ascii_uppercase, cases, strict=False)]


def plan_variant(variant: Variant) -> Plan:
    try:
        return run_stages(load_variant(variant.file, variant.settings))
    except InputError as error:
        which = f" (with {' '.join(variant.settings)})" * bool(variant.settings)
        raise InputError(Problem(each.place, each.message + which) for each in error.problems) from None
