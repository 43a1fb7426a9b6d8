"""Checking somebody's link list, row by row."""

from dataclasses import replace
from pathlib import Path

from cableplan.api.output_file import TABLE_SUFFIXES, check_output
from cableplan.importing.reading import ListOptions
from cableplan.importing.review.result import FAULTS, UNCHECKED, Implied, Review, Reviewed
from cableplan.importing.review.reviewing import review_list
from cableplan.outputs.result_csv import write_result_csv
from cableplan.result.storage.overwrite import guarded_file

__all__ = ["FAULTS", "UNCHECKED", "Implied", "Review", "Reviewed", "review_file"]


def review_file(path: Path, options: ListOptions, floor: Path | None, output: Path | None, force: bool) -> Review:
    if output:
        check_output(output, TABLE_SUFFIXES, force, [path], "the list")
    review, listed = review_list(path, options, floor)
    if not output:
        return review
    with guarded_file(output, force) as scratch:
        if output.suffix.casefold() == ".csv":
            write_result_csv(review.table(), scratch)
            return review
        from cableplan.importing.review.workbook import write_marked_copy

        return replace(review, warnings=[*review.warnings, *write_marked_copy(path, listed, review, scratch)])
