"""Plan the physical layer of AI and data-center networks.

design = cableplan.load_design("hall.yaml")
plan = cableplan.plan(design)
plan.bom  # a pandas DataFrame
cableplan.write(plan, "hall-plan")
"""

from typing import TYPE_CHECKING

from cableplan import api
from cableplan.core.errors import InputError
from cableplan.core.version import __version__

if TYPE_CHECKING:
    from cableplan.api import (
        Design,
        Plan,
        design_from_dict,
        diff,
        explain,
        export,
        load_design,
        load_plan,
        plan,
        summarize,
        verify,
        write,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in api.__all__:
            raise AttributeError(f"module 'cableplan' has no attribute {name!r}")
        return getattr(api, name)


__all__ = [
    "Design",
    "InputError",
    "Plan",
    "__version__",
    "design_from_dict",
    "diff",
    "explain",
    "export",
    "load_design",
    "load_plan",
    "plan",
    "summarize",
    "verify",
    "write",
]


def __dir__() -> list[str]:
    return __all__
