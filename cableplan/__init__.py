"""Plan the physical layer of AI and data-center networks.

design = cableplan.load_design("hall.yaml")
plan = cableplan.plan(design)
plan.bom  # a pandas DataFrame
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cableplan.core.errors import InputError
from cableplan.core.version import __version__

if TYPE_CHECKING:
    from cableplan.design.load import load_design
    from cableplan.design.resolved import Design
    from cableplan.planner.pipeline import plan
    from cableplan.result.plan import Plan
    from cableplan.result.storage.load import load_plan

__all__ = ["Design", "InputError", "Plan", "__version__", "load_design", "load_plan", "plan"]

# Imported on first use, so that `cableplan --help` does not wait for pandas.
_HOMES = {
    "Design": "design.resolved",
    "Plan": "result.plan",
    "load_design": "design.load",
    "load_plan": "result.storage.load",
    "plan": "planner.pipeline",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'cableplan' has no attribute {name!r}")
    return getattr(import_module(f"cableplan.{_HOMES[name]}"), name)
