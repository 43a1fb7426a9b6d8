"""Comparing suppliers' quotes with a plan."""

from collections.abc import Sequence
from pathlib import Path

from cableplan.api.output_file import TABLE_SUFFIXES, check_output
from cableplan.importing.quotes.compare import compare_quotes
from cableplan.importing.quotes.currencies import parse_rates
from cableplan.result.quotes import Quotes
from cableplan.result.storage.load import load_plan
from cableplan.result.storage.overwrite import guarded_file


def quotes_to_file(
    folder: Path,
    files: Sequence[Path],
    currency: str,
    rates: Sequence[str],
    sheet: str | None,
    encoding: str | None,
    output: Path | None,
    force: bool,
) -> Quotes:
    if output:
        check_output(output, TABLE_SUFFIXES, force, [folder, *files], "the quote")
    result = compare_quotes(load_plan(folder), files, currency, parse_rates(rates), sheet, encoding)
    if output:
        from cableplan.outputs.quotes import write_quotes

        with guarded_file(output, force) as path:
            write_quotes(result, path)
    return result
