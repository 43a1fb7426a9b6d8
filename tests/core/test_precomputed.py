import pytest

from cableplan.catalog.library import Catalog, extend, shipped_catalog
from cableplan.core.precomputed import precomputed
from cableplan.core.shipped import shipped


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source").write_text("one")
    return tmp_path / "source"


def test_it_is_computed_again_only_when_a_source_changes(source, tmp_path):
    saved = tmp_path / "cache" / "saved"
    assert precomputed(saved, [source], source.read_text) == "one"
    assert precomputed(saved, [source], pytest.fail) == "one"
    source.write_text("two")
    assert precomputed(saved, [source], source.read_text) == "two"


@pytest.mark.parametrize("kept", [0, 10, -1])
def test_a_half_written_file_is_passed_over(kept, source, tmp_path):
    saved = tmp_path / "saved"
    precomputed(saved, [source], lambda: "first")
    saved.write_bytes(saved.read_bytes()[:kept])
    assert precomputed(saved, [source], lambda: "again") == "again"


def test_where_nothing_can_be_saved_it_is_computed(source):
    assert precomputed(source / "under a file", [source], source.read_text) == "one"


def test_the_saved_catalog_equals_its_files():
    read = extend(Catalog(), sorted(shipped("catalogs").glob("*.yaml")))
    shipped_catalog.__wrapped__()
    saved = shipped_catalog.__wrapped__()
    for name in ("standards", "models", "stocks", "incomplete"):
        assert getattr(saved, name) == getattr(read, name)
    assert list(map(repr, saved.parts)) == list(map(repr, read.parts))
