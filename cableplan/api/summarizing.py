"""The summary that `check` and `plan` print."""

from cableplan.api.arguments import require_plans
from cableplan.result.plan import Plan
from cableplan.result.summary import headline


def summarize(plan: Plan) -> headline.Summary:
    """Give a plan's counts, watts, fabrics and findings: the dict that `cableplan check --json` prints."""
    require_plans("summarize", plan)
    return headline.summarize(plan)
