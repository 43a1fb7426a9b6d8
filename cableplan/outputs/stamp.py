"""What every page says about the plan that it comes from."""

from cableplan.core.plan_tables import Findings
from cableplan.planning.result import Plan


def identity(plan: Plan) -> str:
    manifest = plan.manifest
    return f"rev {manifest.revision}, {manifest.date}, plan {manifest.hash[:8]}"


def draft_notice(plan: Plan) -> str:
    """Empty for a plan that is fit to issue."""
    errors = int((plan.findings[Findings.severity] == "error").sum())
    reasons = [f"the plan has {errors:,} error{'s' * (errors > 1)}"] if errors else []
    if plan.manifest.assumed_floor:
        reasons.append("lengths rest on an assumed floor")
    return f"DRAFT: {', and '.join(reasons)}" if reasons else ""
