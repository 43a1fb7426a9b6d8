"""Every check of the end state: those that need what the stages worked out, and those that need the totals."""

from collections.abc import Iterator

from cableplan.core.findings import Finding
from cableplan.planner.checks.fabrics import check_fabrics
from cableplan.planner.checks.links import impossible_lengths, unresolved_links
from cableplan.planner.checks.parts import check_parts
from cableplan.planner.checks.phases import check_unphased
from cableplan.planner.checks.power import check_rack_power
from cableplan.planner.checks.stated import check_stated
from cableplan.planner.checks.trays import check_trays
from cableplan.planner.crews import check_crews
from cableplan.planner.draft import Draft
from cableplan.planner.prices import check_prices
from cableplan.result.plan import Plan
from cableplan.topology.checks import check_topology


def check_draft(draft: Draft) -> Iterator[Finding]:
    plan, cabling = draft.plan, draft.cabling
    yield from cabling.design.notices
    yield from cabling.layout.findings
    yield from check_topology(draft.cluster, cabling.wiring)
    yield from check_fabrics(plan)
    yield from unresolved_links(cabling, plan)
    yield from impossible_lengths(cabling, plan)
    yield from check_parts(cabling, plan)
    yield from check_prices(plan, cabling.design.price_list)
    yield from check_stated(cabling, plan)
    yield from check_unphased(cabling.design, draft.cluster.batches)
    yield from draft.findings


def check_totals(plan: Plan) -> Iterator[Finding]:
    yield from check_rack_power(plan)
    yield from check_trays(plan)
    yield from check_crews(plan)
