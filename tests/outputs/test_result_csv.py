import pandas as pd

from cableplan.outputs.result_csv import write_result_csv


def test_text_of_any_type_is_guarded_and_an_empty_cell_stays_empty(tmp_path):
    table = pd.DataFrame({"part": ["=1+1", "plain"], "why": pd.Series([None, "@A1"], dtype=object), "db": [-1.5, None]})
    write_result_csv(table, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().splitlines() == ["part,why,db", "'=1+1,,-1.5", "plain,'@A1,"]
