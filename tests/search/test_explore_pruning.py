"""`explore`'s candidates, and the bounds by which it prunes them."""

from pathlib import Path

import pytest

from cableplan.core.prices import Ware
from cableplan.result.exploration import Option
from cableplan.search.exploring import search
from cableplan.search.exploring.space import Space
from cableplan.search.exploring.start import INDICATIVE_PRICES, Request, start_from

SWITCHES = "switch=Generic 51.2T switch,Generic 51.2T CPO switch,Q3400-RA"
PRICES = "part,price\n51.2T switch,20000\nCPO switch,60000\nQ3400-RA,300000\nmodule,600\ncable,90\nAOC,1500\n"


def sized(*settings, **request):
    start = start_from(Request(Path("out"), settings=settings, **request))
    return start, search.size_all(Space(start))[0]


def marked(options):
    return {each.shape for each in options if not any(other.score.beats(each.score) for other in options)}


def firsts(options):
    return {each.shape.optics: each.score for each in sorted(options, key=lambda each: each.rank, reverse=True)}


@pytest.mark.parametrize("prices", ["", PRICES], ids=["by watts", "by cost"])
def test_pruning_loses_no_option_that_planning_every_candidate_marks(tmp_path, prices):
    (tmp_path / "prices.csv").write_text(prices)
    settings = SWITCHES, "oversubscription=1,3", "tiers=2", "rails=8", "placement=with-hosts"
    start, candidates = sized(*settings, gpus=160, prices=tmp_path / "prices.csv" if prices else None)
    pruning = search.Search(start, candidates)
    outcomes = {id(candidate): pruning.job(candidate) for candidate in candidates}
    pruning.job, pruning.workers = lambda candidate: outcomes[id(candidate)], 1
    pruning.plan_contenders(lambda step: None)

    every = [outcome for outcome in outcomes.values() if isinstance(outcome, Option)]
    assert pruning.effort.pruned >= 4 and not pruning.effort.passed_over
    assert marked(pruning.options) == marked(every)
    assert firsts(pruning.options) == firsts(every) and len(firsts(every)) == 3
    for candidate in candidates:
        if isinstance(option := outcomes[id(candidate)], Option):
            assert candidate.bound.cost <= option.score.cost and candidate.bound.watts <= option.score.watts
            assert candidate.bound.lost_gbps == option.score.lost_gbps


def test_a_search_that_ends_at_its_limit_says_so(monkeypatch):
    monkeypatch.setattr(search, "_MOST_LINKS", 1)
    monkeypatch.setattr(search, "_CHEAP_LINKS", 1)
    start = start_from(Request(Path("out"), gpus=64, settings=["switch=Generic 51.2T switch", "tiers=1"]))
    effort = search.explore(start).exploration.effort
    assert (effort.sized, effort.planned, effort.pruned, effort.passed_over) == (2, 1, 0, 1)


def test_4096_gpus_have_candidates_of_every_kind():
    shapes = [candidate.shape for candidate in sized(f"{SWITCHES},QM9700", gpus=4096)[1]]
    assert len(shapes) > 60 and {shape.optics for shape in shapes} == {"dsp", "lpo", "cpo"}
    assert {shape.oversubscription for shape in shapes} == {1, 2, 3}
    # Two tiers of 64 ports reach 64 x 32 = 2,048 GPUs at 1:1, so it takes a second plane or a third tier.
    assert {(s.tiers, s.planes) for s in shapes if (s.switch, s.oversubscription) == ("QM9700", 1)} == {(2, 2), (3, 1)}


def test_an_800g_port_is_also_split_over_two_planes():
    _, candidates = sized("switch=Q3400-RA,SN5610", "fabrics.compute.workload=training", gpus=1024, host="DGX B300")
    shapes = {(each.shape.switch, each.shape.speed_gbps, each.shape.planes) for each in candidates}
    assert {("Q3400-RA", 800, 1), ("SN5610", 400, 2)} <= shapes
    assert {each.shape.oversubscription for each in candidates} == {1}


@pytest.mark.parametrize(("gpus", "tiers", "speed"), [(12_000, 3, "800G"), (1024, 2, None)])
def test_the_links_of_one_receptacle_become_one_if_they_would_go_to_different_switches(gpus, tiers, speed):
    """A 4x400G cage has two receptacles. Only a large fabric has a single link from one switch to another."""
    shape = "oversubscription=1", "rails=8", "planes=1", "placement=network-racks", "optics=dsp", f"tiers={tiers}"
    _, (candidate,) = sized("switch=Generic 102.4T switch", *shape, gpus=gpus)
    assert candidate.file.tree["fabrics"]["compute"]["leaf"].get("uplink_speed") == speed


def test_the_indicative_sheet_dates_every_price():
    prices = start_from(Request(Path("out"), gpus=8, prices=INDICATIVE_PRICES)).design.price_list
    assert prices.currencies == ["USD"]
    assert all(any(word in line.description for word in ("2026", "undated", "this sheet")) for line in prices.lines)
    dac = Ware("generic", ("any",), ("800G DAC",), 0.5)
    assert prices.levels(dac)[0][0].offer(dac).price == 161  # as listed
