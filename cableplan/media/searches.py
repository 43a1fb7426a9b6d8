"""Searches of the catalog whose answers many groups share."""

from functools import cache, partial

from cableplan.catalog.library import Catalog
from cableplan.media.fiber.reach import cord_sets_for
from cableplan.media.fit import cables_for_cages


class CatalogSearches:
    """Remembers every answer, so make one for each plan and let it go with the plan's solvers.

    A module-level cache would keep the catalog of every design that the process ever planned.
    """

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.cables_for_cages = cache(cables_for_cages)
        self.cord_sets_for = cache(partial(cord_sets_for, catalog=catalog))
