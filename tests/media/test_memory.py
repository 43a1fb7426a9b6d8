"""A process that plans many designs keeps nothing of those that it has let go."""

import gc
import weakref

import pytest
from support import OSFP, QSFP112, apart, save
from support.optics import through_panels

import cableplan

OURS = {
    "vendor": "Ours",
    "cables": {"Y": {"kind": "dac", "a": "OSFP finned 8x100G", "z": "QSFP112 4x100G", "legs": 2, "lengths": [2]}},
    "trunks": {
        "T-{fibers}": {
            "connector": "MPO-12 APC male",
            "base": 8,
            "fiber": "OS2",
            "fibers": [8, 24],
            "polarity": "B",
            "lengths": [50],
            "diameter_mm": {"24": 8},
        }
    },
}


@pytest.mark.parametrize(
    ("tree", "part"),
    [
        (apart(1, QSFP112, OSFP, hosts=2), "Y"),
        (through_panels(QSFP112, "400G", "single-mode", hosts=3), "T-24"),
    ],
)
def test_a_catalog_and_its_parts_are_freed_with_their_design(tree, part, tmp_path):
    save(OURS, tmp_path, "ours.yaml")
    parts = tree["parts"] | {"catalogs": ["ours.yaml"], "vendors": ["Ours", "generic"]}
    design = cableplan.load_design(save(tree | {"parts": parts}, tmp_path))
    result = cableplan.plan(design)
    assert result.cables.part.str.startswith(part).any()
    references = [weakref.ref(design.catalog), *(weakref.ref(p) for p in design.catalog.parts if p.vendor == "Ours")]
    del design
    gc.collect()
    assert [reference() for reference in references] == [None] * 3
