"""The first sheet of a workbook that cableplan wrote: what the workbook is, and of which plan."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cableplan.result.plan import Plan
from cableplan.sheets.grid import Grid

_COVER_ROWS = 12
_IDENTITY = re.compile(r"rev (\d{1,9}), (?:phase (\d{1,9}), )?.*plan ([0-9a-f]{8})")  # as result/stamp.py words it


class Cover(NamedTuple):
    """All is empty for any other file."""

    title: str = ""
    project: str = ""
    identity: str = ""
    crew: str = ""

    def is_of_another_plan(self, plan: Plan) -> bool:
        """Whether it is surely of neither this plan nor an earlier revision of it."""
        if not (stamp := _IDENTITY.fullmatch(self.identity)):
            return False
        manifest, revision, phase = plan.manifest, int(stamp[1]), int(stamp[2] or 0)
        # A plan has the hashes of itself and its parent, but not those of older revisions or of its other phases.
        is_known = plan.hash.startswith(stamp[3]) or manifest.parent.startswith(stamp[3])
        return not (is_known or revision < manifest.revision - 1 or phase != manifest.phase)


def cover_of(grids: Sequence[Grid]) -> Cover:
    for grid in grids:
        if grid.sheet == "Summary" and grid.width > 1 and grid.height:
            values = {row[0]: row[1] for row in map(grid.row, range(min(grid.height, _COVER_ROWS)))}
            if "Revision" in values:
                return Cover(grid.row(0)[0], values.get("Project", ""), values["Revision"], values.get("Crew", ""))
    return Cover()
