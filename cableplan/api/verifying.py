"""Comparing what was built with a plan."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

import pandas as pd

from cableplan.api.arguments import AnyPath, listed, log
from cableplan.api.output_file import TABLE_SUFFIXES, check_output
from cableplan.asbuilt.verification import verify_captures
from cableplan.result.plan import Plan
from cableplan.result.storage.load import MANIFEST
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
    renaming, wanted = Path(names) if names else None, listed("fabrics", fabrics or ())
    result = verify_captures(source, files, device, renaming, wanted, mapping={}, encoding=None)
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
        folder_or_sheet = source.parent if source.name == MANIFEST else source
        check_output(output, TABLE_SUFFIXES, force, [folder_or_sheet, *captures, *filter(None, [names])])
    result = verify_captures(source, captures, device, names, fabrics, parse_mapping(mapping), encoding)
    if output:
        from cableplan.outputs.verification import write_verification

        write_verification(result, output, force)
    return result
