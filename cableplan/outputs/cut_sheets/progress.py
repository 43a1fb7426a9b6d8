"""The workbook's formulas: the result of each reading, and the progress that statuses and results add up to."""

from dataclasses import replace

import numpy as np

from cableplan.core.rows import index_of
from cableplan.core.tables import Ints
from cableplan.outputs.common_fields import COUNT, if_any, if_varied, same_cells
from cableplan.outputs.cut_sheets.packet import Packet
from cableplan.outputs.cut_sheets.patching import Patches
from cableplan.outputs.workbook import Cover, Field, Formula, Sheet, Tone, equal_to
from cableplan.result.crews import crews_of
from cableplan.result.joins import rooms_of

MEASURED, LIMIT = "Measured loss (dB)", "Loss limit (dB)"
_RESULT, _COUNTED_AS, _OTHER_RACK, _PROBLEMS = "Result", "Link or leg", "Its other rack", "Share of a problem"
_UNREADABLE = ("not a number", "negative", "no limit")
_RESULT_TONES: dict[str, Tone] = {"pass": "good", "fail": "bad", **dict.fromkeys(_UNREADABLE, "warn")}
_JUDGED = (
    'IF(ISBLANK({loss}),"",IF(NOT(ISNUMBER({loss})),"not a number",IF({loss}<0,"negative",'
    'IF(NOT(ISNUMBER({limit})),"no limit",IF({loss}>{limit},"fail","pass")))))'
).format(loss=f"{{{MEASURED}}}", limit=f"{{{LIMIT}}}")
_THIS_RACK = equal_to("Rack")


def with_results(sheet: Sheet, patch: Patches) -> Sheet:
    """The Patch sheet, with a result beside each reading, and at its right what Progress counts them by."""
    after, test = sheet.column(MEASURED) + 1, patch.test
    fields = [
        *sheet.fields[:after],
        Field(_RESULT, same_cells("", len(patch)), narrowest=13, formula=_JUDGED, tones=_RESULT_TONES),
        *sheet.fields[after:],
        Field("Test", test.id, note="Its id in test-ids.csv. Save the tester's result under it."),
        Field(_COUNTED_AS, np.where(test.link != "", test.link, test.id), note="What fails if this reading does."),
        Field(_OTHER_RACK, test.other_rack, note="A failure keeps that rack from being done, too."),
    ]
    # A link may fail on several rows, which then share one problem. Only such rows search the sheet, so it stays quick.
    failing = _over_parts(
        "COUNTIFS", replace(sheet, fields=fields), {_COUNTED_AS: f"{{{_COUNTED_AS}}}", _RESULT: '"fail"'}
    )
    is_problem = f'OR({{Status}}="problem",AND({{{_RESULT}}}<>"",{{{_RESULT}}}<>"pass"))'
    share = f'IF({{{_RESULT}}}="fail",1/({failing}),IF({is_problem},1,0))'
    return replace(sheet, fields=[*fields, Field(_PROBLEMS, same_cells(0, len(patch)), "0.00;;", formula=share)])


def progress_sheet(packet: Packet, mount: Sheet, pull: Sheet, patch: Sheet) -> Sheet:
    racks, zeros = packet.racks, np.zeros(len(packet.racks))
    steps = {"Devices": (mount, "Rack"), "Cables": (pull, "From rack"), "Ends": (patch, "Rack")}

    def due(noun: str) -> Ints:
        """How many of them each rack has to do."""
        sheet, header = steps[noun]
        rack = sheet.values(header)[sheet.values("Status") != "existing"]
        return np.bincount(index_of(racks, rack), minlength=len(racks))

    def having(noun: str, *statuses: str) -> str:
        """A formula that counts those of the row's rack that have one of these statuses."""
        sheet, header = steps[noun]
        return "+".join(_over_parts("COUNTIFS", sheet, {header: _THIS_RACK, "Status": f'"{it}"'}) for it in statuses)

    counts = {noun: due(noun) for noun in steps}
    problems = (
        having("Devices", "problem"),
        having("Cables", "problem"),
        _over_parts("SUMIFS", patch, {"Rack": _THIS_RACK}, _PROBLEMS),
        _over_parts("SUMIFS", patch, {_OTHER_RACK: _THIS_RACK, _RESULT: '"fail"'}, _PROBLEMS),
    )
    done, to_do = "({Mounted}+{Pulled}+{Patched})", "({Devices}+{Cables}+{Ends})"
    fields = [
        Field("Rack", racks),
        *if_any(Field("Room", rooms_of(packet.plan, racks))),
        *if_varied(Field("Crew", crews_of(packet.plan, racks))),
        Field("Devices", counts["Devices"], COUNT),
        Field("Mounted", zeros, COUNT, formula=having("Devices", "mounted")),
        Field("Cables", counts["Cables"], COUNT, note="Those that are pulled from this rack."),
        Field("Pulled", zeros, COUNT, formula=having("Cables", "pulled")),
        Field("Ends", counts["Ends"], COUNT, note="Its rows on the Patch sheet, less those that exist."),
        Field("Patched", zeros, COUNT, formula=having("Ends", "seated", "tested")),
        Field("Tested", zeros, COUNT, formula=having("Ends", "tested")),
        Field(
            "Problems",
            zeros,
            COUNT,
            note="Rows marked problem, readings that cannot be judged, and each failed link that ends here.",
            formula=f"ROUND({'+'.join(problems)},0)",
            tones={"*": "bad"},
        ),
        Field(
            "Done",
            (sum(counts.values()) == 0) * 1,  # a rack with nothing to do is done
            "0%",
            narrowest=24,
            bar=True,
            note="Stays below 100% while the rack has a problem.",
            formula=f"IF(AND({{Problems}}=0,{done}>={to_do}),1,MIN(0.99,IFERROR({done}/{to_do},1)))",
        ),
    ]
    return Sheet("Progress", fields, "How far each rack is. It fills itself in from the yellow columns.", frozen=1)


def overall_progress(progress: Sheet, mount: Sheet, pull: Sheet, patch: Sheet) -> Cover:
    def done(header: str, of: str) -> Formula:
        due = int(progress.values(of).sum())
        return Formula(f"=SUM({progress.ranges(header)[0]})", 0, f'#,##0" of {due:,}"')

    # A failed link is under the problems of both its racks, so theirs cannot be summed.
    marked = [_over_parts("COUNTIFS", sheet, {"Status": '"problem"'}) for sheet in (mount, pull)]
    failed = _over_parts("SUMIFS", patch, {_RESULT: '"fail"'}, _PROBLEMS)
    unreadable = (_over_parts("COUNTIFS", patch, {_RESULT: f'"{result}"'}) for result in _UNREADABLE)
    return [
        ("Progress", ""),
        ("Devices mounted", done("Mounted", "Devices")),
        ("Cables pulled", done("Pulled", "Cables")),
        ("Ends patched", done("Patched", "Ends")),
        ("Problems", Formula(f"=ROUND({'+'.join(marked)}+SUM({','.join(patch.ranges(_PROBLEMS))}),0)", 0)),
        ("Losses over the limit", Formula(f"=ROUND({failed},0)", 0)),
        ("Readings to correct", Formula(f"={'+'.join(unreadable)}", 0)),
    ]


def _over_parts(function: str, sheet: Sheet, criteria: dict[str, str], summed: str = "") -> str:
    """COUNTIFS or SUMIFS, added up over the worksheets that a long table takes. `criteria` are by header."""
    arguments = [sheet.ranges(summed)] if summed else []
    arguments += [[f"{cells},{wanted}" for cells in sheet.ranges(header)] for header, wanted in criteria.items()]
    return "+".join(f"{function}({','.join(part)})" for part in zip(*arguments, strict=True))
