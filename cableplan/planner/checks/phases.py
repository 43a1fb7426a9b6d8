"""What a user should know of a plan that is built in phases."""

from collections.abc import Iterator, Sequence

from cableplan.core.codes import RevisionCode
from cableplan.core.errors import some
from cableplan.core.findings import Finding
from cableplan.core.plan_tables import Devices
from cableplan.design.batches import Batch
from cableplan.design.resolved import Design
from cableplan.result.plan import Plan
from cableplan.topology.phases import stated_phases


def check_phase(design: Design, phase: int | None) -> None:
    phases = sorted(design.keys.phases)
    if phase is not None and phase not in (phases or [1]):
        remedy = f"choose from {some(map(str, phases), 12)}" if phases else "list the devices of each phase here"
        raise design.refusal(("phases",), f"there is no phase {phase!r}; {remedy}")


def check_unphased(design: Design, batches: Sequence[Batch]) -> Iterator[Finding]:
    """A group that no phase names is meant for the first. One that they name in part may be meant for later."""
    if not design.keys.phases:
        return
    named = stated_phases(design, [name for batch in batches for name in batch.names])
    first = min(design.keys.phases)
    for batch in batches:
        rest = [name for name in batch.devices if name not in named]
        if batch.role == "host" and rest and first in map(named.get, batch.devices):
            message = (
                f"Phase {first} names some of these hosts, and also gets {len(rest):,} that no phase names "
                f"({some(rest)}). List them in the phase that installs them."
            )
            yield Finding(RevisionCode.UNPHASED_HOSTS, batch.place.key, message, (batch.place.key, *rest))


def check_partial_baseline(plan: Plan, baseline: Plan) -> Iterator[Finding]:
    if 0 < baseline.manifest.phase < plan.devices[Devices.phase].max():
        message = (
            f"The baseline is phase {baseline.manifest.phase} of another end state, so what comes later is placed and "
            "numbered anew. To keep that too, take the plan that was written without --phase as the baseline."
        )
        yield Finding(RevisionCode.PARTIAL_BASELINE, "baseline", message)


def phase_note(phase: int, baseline: Plan | None) -> Finding:
    lacking = ", and for what the baseline lacks of the earlier ones" if baseline else " alone"
    message = (
        f"This is what stands once phase {phase} is installed, under the end state's ids. Earlier phases count as "
        f"existing, so the BOM is for this one{lacking}. The other findings are those of the end state."
    )
    return Finding(RevisionCode.PHASE, f"phase {phase}", message)
