"""Comparing what was built with a plan."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

import pandas as pd

from cableplan.api.arguments import AnyPath, listed, log
from cableplan.asbuilt.verification import verify_captures
from cableplan.core.errors import Place, refusal
from cableplan.result.plan import Plan
from cableplan.result.storage.overwrite import check_file
from cableplan.result.verification import Verification
from cableplan.sheets.link_headings import parse_mapping


def verify(
    plan: Plan | AnyPath,
    captures: AnyPath | Iterable[AnyPath],
    *,
    device: str = "",
    names: AnyPath | None = None,
    fabrics: str | Iterable[str] = (),
) -> pd.DataFrame:
    """Give a row for each link that is planned or found, with its status and what to do about it.

    `plan` may also be a plan's directory or a link sheet. `captures` are saved outputs of ibnetdiscover, iblinkinfo,
    LLDP or transceiver listings, or directories of them. The keywords are options of `cableplan verify`. Its warnings
    are logged.
    """
    if not isinstance(plan, Plan | str | PathLike):
        raise TypeError("verify() takes a Plan, or the path of a plan's directory or of a link sheet")
    if not isinstance(names, str | PathLike | None):
        raise TypeError("verify() takes `names` as the path of a file, as --names does")
    source = plan if isinstance(plan, Plan) else Path(plan)
    files = [Path(file) for file in listed("captures", captures)]
    result = verify_captures(
        source, files, device, Path(names) if names else None, listed("fabrics", fabrics or ()), {}, None
    )
    log(result.warnings)
    return result.links.reset_index(drop=True)


def verify_to_file(
    source: Path,
    captures: Sequence[Path],
    device: str,
    names: Path | None,
    fabrics: Sequence[str],
    mapping: Sequence[str],
    encoding: str | None,
    output: Path | None,
    force: bool,
) -> Verification:
    """Each of `mapping` is FIELD=COLUMN."""
    if output:
        _check_output(output, [source, *captures, *filter(None, [names])])
        check_file(output, force)
    result = verify_captures(source, captures, device, names, fabrics, parse_mapping(mapping), encoding)
    if output:
        from cableplan.outputs.verification import write_verification

        write_verification(result, output, force)
    return result


def _check_output(output: Path, inputs: Sequence[Path]) -> None:
    place, target = Place(str(output)), output.resolve()
    if output.suffix.casefold() not in (".csv", ".xlsx") or output.is_dir():
        raise refusal(place, "name a file that ends in .xlsx or .csv")
    if any(target == path.resolve() or target.parent == path.resolve() / "tables" for path in inputs):
        raise refusal(place, "would overwrite what is being verified; name another file")
