"""Plan the physical layer of AI and data-center networks.

design = cableplan.load_design("hall.yaml")
plan = cableplan.plan(design)
plan.bom  # a pandas DataFrame
cableplan.write(plan, "hall-plan")
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cableplan.core.errors import InputError
from cableplan.core.version import __version__

if TYPE_CHECKING:
    from cableplan.api.exporting import export
    from cableplan.api.planning import plan
    from cableplan.api.reading import diff, explain
    from cableplan.api.summarizing import summarize
    from cableplan.api.verifying import verify
    from cableplan.api.writing import write
    from cableplan.design.load import design_from_dict, load_design
    from cableplan.design.resolved import Design
    from cableplan.result.plan import Plan
    from cableplan.result.storage.load import load_plan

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

# Each is imported on first use, so that `cableplan --help` does not wait for pandas, nor `explain` for the planner.
_HOMES = {
    "Design": "design.resolved",
    "Plan": "result.plan",
    "design_from_dict": "design.load",
    "diff": "api.reading",
    "explain": "api.reading",
    "export": "api.exporting",
    "load_design": "design.load",
    "load_plan": "result.storage.load",
    "plan": "api.planning",
    "summarize": "api.summarizing",
    "verify": "api.verifying",
    "write": "api.writing",
}


if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'cableplan' has no attribute {name!r}")
        return getattr(import_module(f"cableplan.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
