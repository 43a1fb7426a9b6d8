"""What every page says about the plan that it comes from."""

from cableplan.core.plan_tables import Findings
from cableplan.core.words import counted
from cableplan.result.plan import Plan

_LONGEST_NAME = 70


def identity(plan: Plan) -> str:
    manifest = plan.manifest
    phase = f"phase {manifest.phase}, " * bool(manifest.phase)
    return f"rev {manifest.revision}, {phase}{manifest.date}, plan {plan.hash[:8]}"


def draft_notice(plan: Plan) -> str:
    """Empty for a plan that is fit to issue."""
    errors = int((plan.findings[Findings.severity] == "error").sum())
    reasons = [f"the plan has {counted(errors, 'error')}"] if errors else []
    if plan.manifest.assumed_floor:
        reasons.append("lengths rest on an assumed floor")
    if any(model.evidence == "unconfirmed" for model in plan.manifest.models.values()):
        reasons.append("parts rest on assumed models")
    return f"DRAFT: {', and '.join(reasons)}" if reasons else ""


def scope(plan: Plan) -> str:
    """Empty for the first revision of a whole plan, of which all is still to do."""
    manifest, said = plan.manifest, []
    if manifest.phase:
        earlier = " What earlier phases installed is marked as existing." * (manifest.phase > 1)
        said.append(f"Only phase {manifest.phase} is to be bought and installed.{earlier}")
    if manifest.revision > 1:
        said.append(
            "This revision lists what was issued before, too. The work order of cableplan diff has the changes."
        )
    return " ".join(said)


def short_name(plan: Plan) -> str:
    """The project's name, as far as a page's margin has room for it."""
    name = " ".join(plan.name.split())
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "\N{HORIZONTAL ELLIPSIS}"
