import pytest

from cableplan.planner.ids import serial


@pytest.mark.parametrize(
    ("kind", "first", "expected"),
    [
        ("cable", 1, ["C000001", "C000002"]),
        ("cable", 7, []),
        ("link", 999, ["L000999", "L001000", "L001001"]),
        ("link", 999_999, ["L999999", "L1000000"]),
        ("bundle", 12, ["B0012"]),
        ("bundle", 9_999, ["B9999", "B10000"]),
    ],
)
def test_ids_count_on_and_grow_past_their_usual_width(kind, first, expected):
    assert serial(kind, first, len(expected)).tolist() == expected
