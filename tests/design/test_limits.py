"""Input past a limit is refused before it expands; each of these would otherwise take minutes or gigabytes."""

import pytest
from support import OSFP, QSFP112, design, model, refusal, refusal_with

ALIASES = "a0: &a0 [1, 1]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
WIDE = {"H": model("server", 4096, QSFP112), "S": model("switch", 4096, OSFP)}


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        (design(600, {"rails": 1024}, host="H", switch="S", models=WIDE), "2,000,000"),
        (design(4, floor={"rows": [{"racks": "A[1-20001]", "x": 0, "y": 0}]}), "over 20,000 racks"),
        (design(4, gpu={"names": "a[1-1000]b[1-1000]c[1-1000]"}), "over the limit of 1,000,000"),
        (design(4, phases={n: f"p{n}-[1-999999]" for n in range(1, 200)}), "over 4,000,000 names"),
        ("a: &a 'x[1-999999]'\nb: [*a, *a, *a, *a]", "over 4,000,000 names"),
        ("# a comment\n" * 200_000, "over the limit of 2,000,000 bytes"),
        ("a: " + "[" * 1000, "deeper than 32 levels"),
        (ALIASES, "over 500,000 values"),
    ],
    ids=["links", "racks", "range", "ranges", "aliased ranges", "bytes", "nesting", "aliases"],
)
def test_a_design_past_a_limit(tree, cause):
    assert cause in refusal(tree)


def test_ranges_in_a_sheet_of_racks_count_toward_the_limit():
    racks = "rack,x,y\n" + "".join(f"r{n}-[1-999999],0,{n}\n" for n in range(500))
    assert "over 20,000 racks" in refusal_with(design(4, floor={"racks": "racks.csv"}), racks=racks)
