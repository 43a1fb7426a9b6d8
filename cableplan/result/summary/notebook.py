"""A plan's summary as the HTML that Jupyter shows."""

from collections.abc import Iterable
from html import escape

from cableplan.result.plan import Plan
from cableplan.result.stamp import draft_notice, scope
from cableplan.result.summary.fabric_text import describe_fabric
from cableplan.result.summary.headline import summarize
from cableplan.result.summary.wording import describe_findings, describe_plan

_LEFT = "text-align: left; vertical-align: top"  # Jupyter sets tables to the right.


def summary_html(plan: Plan) -> str:
    summary = summarize(plan)
    notices = [("", notice) for notice in (draft_notice(plan), scope(plan)) if notice]
    sections = [_section(plan.name, [*notices, *describe_plan(summary, plan.manifest.length_unit)])]
    sections += [_section(f"Fabric {name}", describe_fabric(own).items()) for name, own in summary["fabrics"].items()]
    if findings := list(describe_findings(summary, "plan.findings lists all")):
        sections.append(_section("Findings", [(f"{severity} {code}", text) for severity, code, text in findings]))
    # The classes keep MathJax from taking the $ in a name for a formula.
    return f'<table class="tex2jax_ignore mathjax_ignore">{"".join(sections)}</table>'


def _section(title: str, rows: Iterable[tuple[str, str]]) -> str:
    cells = "".join(
        f'<tr><td style="{_LEFT}; white-space: nowrap">{escape(heading)}</td>'
        f'<td style="{_LEFT}">{escape(text)}</td></tr>'
        for heading, text in rows
    )
    return f'<tr><th colspan="2" style="{_LEFT}">{escape(title)}</th></tr>{cells}'
