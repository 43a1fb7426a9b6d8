"""Rows of cut sheets that name other parts than the plan. What was ticked there was done with something else."""

import re

import numpy as np

from cableplan.asbuilt.record.subjects import Subjects
from cableplan.core.plan_tables import Cables, Devices, Modules, Site
from cableplan.core.rows import each, index_of_rows, take
from cableplan.core.tables import Bools, Ints, Texts, arrays
from cableplan.core.words import squeezed

_AFTER_PART = re.compile(r"( \(\w+\))?( in adapter .*)?$")  # as in the cell "MMA4Z00-NS (finned)"


class OtherParts:
    """Each method gives, row for row, how the sheet differs from the plan, or nothing.

    It is no difference that a `site` event has since put another part in its place, as the id then stays.
    """

    def __init__(self, subjects: Subjects) -> None:
        self._subjects = subjects
        site = arrays(subjects.plan.site)
        self._installed = site.at(site[Site.event] == "part")
        equivalents = site[Site.replaced][site[Site.event] == "equivalent"]
        self._replaced = [part for parts in equivalents for part in parts.split(";")]

    def of_cables(self, cable: Ints, written: Texts) -> Texts:
        cables = self._subjects.cable
        is_reported = np.isin(cables[Cables.cable], self._installed[Site.name])
        return self._differences("cable", written, take(np.where(is_reported, "", cables[Cables.part]), cable, ""))

    def of_modules(self, module: Ints, written: Texts) -> Texts:
        modules = arrays(self._subjects.plan.modules)
        cages = modules[Modules.device], modules[Modules.cage]
        reported = index_of_rows(cages, (self._installed[Site.device], self._installed[Site.cage]))
        planned = np.where(modules[Modules.status] == "built-in", "", modules[Modules.part])
        planned[reported[reported >= 0]] = ""
        return self._differences(
            "module", each(written, lambda cell: _AFTER_PART.sub("", cell)), take(planned, module, "")
        )

    def of_devices(self, device: Ints, written: Texts) -> Texts:
        return self._differences("model", written, take(self._subjects.device[Devices.model], device, ""))

    def _differences(self, noun: str, written: Texts, planned: Texts) -> Texts:
        differs: Bools = (written != "") & (planned != "") & (each(written, _spelling) != each(planned, _spelling))
        differs &= ~np.isin(written, self._replaced)
        return np.where(differs, f"the {noun} " + written + ", where the plan has " + planned, "")


def _spelling(part: str) -> str:
    """A spreadsheet may drop the zeros before a number."""
    return squeezed(part).lstrip("0")
