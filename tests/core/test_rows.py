import numpy as np

from cableplan.core.rows import group_ids, index_of, index_of_rows, match_rest, match_rows
from cableplan.core.tables import texts


def test_a_value_has_the_position_of_its_first_key_or_none():
    assert index_of(["b", "b", "a"], texts("abc")).tolist() == [2, 0, -1]
    assert index_of([], texts("a")).tolist() == [-1]
    assert index_of(np.array([7, 5]), np.array([5, 6])).tolist() == [1, -1]


def test_a_key_of_several_columns_must_match_in_all():
    keys, values = (texts("aab"), np.array([1, 2, 1])), (texts("bba"), np.array([1, 2, 2]))
    assert index_of_rows(keys, values).tolist() == [2, -1, 1]


def test_unknown_numbers_are_one_group():
    ids, first = group_ids(np.array([np.nan, 2, np.nan, 2]))
    assert (ids.tolist(), first.tolist()) == ([0, 1, 0, 1], [0, 1])


def test_no_row_is_matched_twice():
    assert match_rows([texts("aab")], [texts("ba")]).tolist() == [1, -1, 0]
    assert match_rest(np.array([0, -1, -1]), [texts("xaa")], [texts("aa")]).tolist() == [0, 1, -1]
