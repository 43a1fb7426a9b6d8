import csv
import io
from hashlib import sha256

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from cableplan.core import csv_tables
from cableplan.core.csv_tables import table_digest, write_table

CELLS = st.text("a ,\"\n;é'", max_size=4)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(CELLS, CELLS), max_size=5))
def test_text_is_written_as_the_csv_module_writes_it(rows):
    expected = io.StringIO()
    csv.writer(expected, lineterminator="\n").writerows([("a,b", "c"), *rows])
    frame = pd.DataFrame(rows, columns=["a,b", "c"], dtype=object)
    assert table_digest(frame) == sha256(expected.getvalue().encode()).hexdigest()


def test_numbers_are_short_and_unknown_is_empty(tmp_path, monkeypatch):
    monkeypatch.setattr(csv_tables, "_ROWS_AT_ONCE", 2)
    frame = pd.DataFrame({"m": [0.1 + 0.2, np.nan, 3.0], "n": [1, 2, 3], "text": np.array(["a\rb", None, 7], object)})
    write_table(frame, tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_bytes() == b'm,n,text\n0.3,1,"a\rb"\n,2,\n3,3,7\n'


def test_columns_that_say_one_thing_are_written_in_every_row(tmp_path):
    columns = {"a": "x,y", "b": np.nan, "c": ["p", "q", "p"], "d": 2.0, "e": [1, np.nan, 1], "f": ""}
    write_table(pd.DataFrame(columns), tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text() == 'a,b,c,d,e,f\n"x,y",,p,2,1,\n"x,y",,q,2,,\n"x,y",,p,2,1,\n'
