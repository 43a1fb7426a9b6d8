"""A notebook may make hundreds of plans in one process."""

import gc
import sys
import weakref

from support import FLAT_OSFP, OSFP, apart

import cableplan


def revised(number, folder):
    """Each is new to any cache, in its names, lengths, watts and catalog. Some have panels or breakouts."""
    parts = {"structured": {"over": 10, "fibers": 24 + 8 * number}} if number % 2 else {}
    switch = OSFP | {"max_w": 20 + number / 100}
    tree = apart(3 + number * 0.7, FLAT_OSFP, switch, "200G" if number % 3 else "400G", hosts=2, **parts)
    del tree["floor"]["rows"][1]["height_u"]
    tree["hosts"]["gpu"]["names"] = f"host{number}-[1-2]"
    design = cableplan.design_from_dict(tree)
    first = cableplan.plan(design)
    second = cableplan.plan(design, baseline=first)
    assert not second.has_errors and cableplan.diff(first, second).changes.empty
    assert cableplan.summarize(second)["links"] == 2
    if number % 12 == 0:
        cableplan.write(second, folder, force=True)
    return weakref.ref(design), weakref.ref(second)


def allocated_blocks():
    """Without dead weak references: pandas keeps a few hundred for each shared frame before it drops them."""
    gc.collect()
    sys._clear_type_cache()
    dead = sum(type(each) is weakref.ref and each() is None for each in gc.get_objects())
    return sys.getallocatedblocks() - dead


def test_memory_does_not_grow_from_plan_to_plan(tmp_path):
    for number in range(10):
        references = revised(number, tmp_path)
    before = allocated_blocks()
    for number in range(10, 18):
        revised(number, tmp_path)
    # The smallest plan holds over 5,000 blocks, so this allows under 1% of each to stay.
    assert allocated_blocks() - before < 2 * 8 * 50
    assert [reference() for reference in references] == [None, None]
