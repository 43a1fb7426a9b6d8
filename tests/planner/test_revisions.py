"""Planning against a baseline."""

import json
from random import Random

import pytest
from support import QSFP112, SAMPLES, counts, design, ends, messages, model, plan, run, sample_plan, save
from support.revisions import HOST, PARTS, ROWS, STRUCTURED, SWITCH, changes, issued, link_ids, small

import cableplan
from cableplan.design.load import load_variant
from cableplan.result.difference.compare import difference


def sample(name, *changes, baseline=None):
    return cableplan.plan(load_variant(SAMPLES / f"{name}.yaml", changes), baseline=baseline)


def assert_only_additions(old, new):
    assert issued(old) <= issued(new)
    assert link_ids(old) <= link_ids(new)
    found = difference(old, new)
    assert counts(found.changes.change) == {"add": len(new.cables) - len(old.cables)}
    assert set(found.equipment.change) == {"add"}
    assert not new.has_errors


def test_the_compute_fabric_grows_from_96_to_128_hosts_by_additions_alone():
    hosts = ("hosts.gpu.names=dgx[001-128]", "hosts.gpu.omit=")
    old = sample("superpod-127", "hosts.gpu.names=dgx[001-096]", "hosts.gpu.omit=")
    new = sample("superpod-127", *hosts, baseline=old)
    assert_only_additions(old, new)
    summary = difference(old, new).summary()
    # 32 hosts of 8 links, and 8 leaves of 32 uplinks. A module serves two links.
    assert summary["cables"] == {"kept": 1536, "remove": 0, "move": 0, "add": 512, "relabel": 0}
    assert [summary["buy"][part] for part in ("QM9700", "MMA4Z00-NS", "MMA4Z00-NS-FLT")] == [8, 384, 128]
    assert summary["optics_max_w"]["change"] == 512 * 17
    assert (new.manifest.revision, new.cables.cable.max()) == (2, "C002048")


def test_all_four_fabrics_of_the_superpod_grow_by_additions_alone():
    old = sample("superpod", "hosts.gpu.names=dgx[001-096]", "hosts.gpu.omit=dgx096")
    new = sample("superpod", baseline=old)
    assert_only_additions(old, new)
    assert counts(new.devices.model)["DGX H100"] == 127


@pytest.mark.parametrize("name", ["superpod", "two-halls", "dragonfly-plus", "gb200-nvl72", "enterprise-tor", "budget"])
def test_an_unchanged_design_keeps_everything(name):
    old = sample_plan(name)
    new = sample(name, baseline=old)
    for table in ("racks", "devices", "links", "cables", "ends", "modules", "fittings", "bom", "slots"):
        now, before = (getattr(plan, table).drop(columns="choice", errors="ignore") for plan in (new, old))
        assert now.equals(before), table


@pytest.mark.parametrize("rails", [1, 2])
@pytest.mark.parametrize("parts", PARTS, ids=["any", "multimode", "single-mode", "panels"])
def test_random_growth_and_removal_disturbs_only_what_a_new_link_forces(rails, parts):
    random = Random(f"{rails} {PARTS.index(parts)}")
    revisions = [random.sample(range(1, 25), random.randint(1, 16)) for _ in range(3)]
    old = plan(small(sorted(revisions[0]), rails, parts=parts))
    assert not old.has_errors
    used = set(old.cables.cable)
    for names in revisions[1:]:
        new = plan(small(sorted(names), rails, parts=parts), old)
        assert not new.has_errors
        staying = old.links[old.links.a_device.isin(new.devices.device) & old.links.z_device.isin(new.devices.device)]
        assert {link for link in link_ids(old) if link[0] in set(staying.link)} <= link_ids(new)
        needed = set(old.hops.cable[old.hops.link.isin(staying.link)])
        forced = needed - set(new.cables.cable)
        assert bool(forced) <= bool(messages(new, "shared-part-changed"))
        assert not messages(new, "cables-moved") + messages(new, "cables-replaced") + messages(new, "devices-moved")
        assert not forced or not parts  # A cord never has to go for a neighbor.
        kept_ends = {(cable, end) for cable, end, *_ in issued(old)} & {(cable, end) for cable, end, *_ in issued(new)}
        assert {end for end in issued(old) if end[:2] in kept_ends and end[4] in set(new.devices.device)} <= issued(new)
        assert used.isdisjoint(set(new.cables.cable) - set(old.cables.cable))
        used |= set(new.cables.cable)
        old = new


def test_a_spare_leg_comes_into_use_under_the_same_id():
    one_rack = {"gpu": {"racks": "N01"}, "f": {"spine": None, "leaf": {"racks": "N01"}}, "parts": {"media": ["aoc"]}}

    def tree(names):
        built = small(names, 1, **one_rack)
        built["models"]["H"] = model("server", 1, QSFP112)
        return built

    old = plan(tree([1]))
    new = plan(tree([1, 2]), old)
    assert list(old.ends.device) == ["h01", "", "f-leaf-001"]
    assert (list(new.cables.cable), list(new.ends.device)) == (["C000001"], ["h01", "h02", "f-leaf-001"])
    assert changes(old, new) == {"relabel": 1}


def test_a_new_link_that_forces_a_shared_module_to_change_is_reported():
    def tree(names):
        floor = {"rows": [*ROWS, {"racks": "FAR", "x": 90, "y": 0}]}
        places = {"h02": "FAR"} if 2 in names else {}
        built = small(names, 1, floor=floor, places=places, parts={"media": ["multimode", "single-mode"]})
        built["models"]["H"] = model("server", 1, QSFP112)
        return built

    old = plan(tree([1]))
    new = plan(tree([1, 2]), old)
    assert [plan.links.media[0] for plan in (old, new)] == ["multimode", "single-mode"]
    (message,) = messages(new, "shared-part-changed")
    assert "1 issued cable (C000001) and 2 modules (h01 1, f-leaf-001 1) must be replaced" in message


def test_more_spines_move_only_the_uplinks_that_must_and_say_how_to_avoid_it():
    # 2 leaves of 8 uplinks fit 1 spine, and 4 need 2: half of the 16 issued uplinks go to the new spine.
    old = plan(small(range(1, 9), spines=0, parts=PARTS[1]))
    new = plan(small(range(1, 17), spines=0, parts=PARTS[1]), old)
    assert len(link_ids(old) - link_ids(new)) == 8
    assert len({(device, port) for a, p, z, q in ends(new.links) for device, port in ((a, p), (z, q))}) == 2 * 64
    assert set(new.links[new.links.tier == "spine"].groupby(["a_device", "z_device"]).size()) == {4}
    (message,) = messages(new, "cables-moved")
    assert "4 issued cables" in message and "spines go from 1 to 2" in message and "`count`" in message
    assert changes(old, new) == {"move": 4, "add": 16 + 8}  # One MPO-16 cord serves two uplinks.
    assert changes(new, plan(small(range(1, 17), spines=0, parts=PARTS[1]), new)) == {}


def test_spines_stay_when_hosts_go():
    old = plan(small(range(1, 17), spines=0))
    new = plan(small(range(1, 9), spines=0), old)
    assert counts(new.devices.role) == {"host": 8, "leaf": 2, "spine": 2}
    assert set(changes(old, new)) == {"remove"}


def test_an_assumed_floor_keeps_its_racks_where_they_were():
    old = plan(design(32, {"spine": {"count": 8}}))
    assert_only_additions(old, plan(design(64, {"spine": {"count": 8}}), old))


def test_three_tiers_grow_by_whole_pods():
    def tree(count):
        keys = {"core": {"count": 16}, "units_per_pod": 2}
        return design(count, keys, "H", "S", models={"H": HOST, "S": SWITCH}, parts=PARTS[1])

    old = plan(tree(32))
    assert_only_additions(old, plan(tree(64), old))


def test_trunks_keep_their_panels_and_new_links_take_their_spare_legs():
    old = plan(small(range(1, 4), parts=STRUCTURED))
    new = plan(small(range(1, 13), parts=STRUCTURED), old)
    assert_only_additions(old, new)
    trunks = old.cables.cable[old.cables.kind == "trunk"]
    assert len(trunks) and issued(old, trunks) == issued(new, trunks)


def test_a_cable_stays_while_it_is_long_enough():
    old = plan(small([1], parts=PARTS[1], lengths={"service_loop": 8}))
    shorter = plan(small([1], parts=PARTS[1], lengths={"service_loop": 0}), old)
    assert changes(old, shorter) == {} and (shorter.cables.routed_m[:2] < old.cables.routed_m[:2]).all()
    longer = plan(small([1], parts=PARTS[1], lengths={"service_loop": 20}), old)
    assert changes(old, longer) == {"remove": 2, "add": 2}  # the host's; the uplinks stay in their rack
    assert "2 issued cables (C000001, C000002) must be replaced" in messages(longer, "cables-replaced")[0]


def test_the_baselines_parts_stay_when_the_rules_change():
    old = plan(small([1, 2], parts=PARTS[1]))
    new = plan(small(range(1, 10), parts=PARTS[2]), old)
    assert_only_additions(old, new)
    assert counts(new.links.media) == {"multimode": 4 + 16, "single-mode": 14 + 16}
    assert "20 links keep their multimode parts" in messages(new, "kept-parts")[0]
    assert "baseline" in set(new.rejections.rule)


def test_a_stated_place_moves_a_device_and_its_cables():
    old = plan(small([1], parts=PARTS[1]))
    new = plan(small([1], parts=PARTS[1], places={"h01": "A02"}), old)
    assert changes(old, new) == {"move": 2} and set(new.cables.cable) == set(old.cables.cable)
    assert "(h01)" in messages(new, "devices-moved")[0]


def test_the_key_and_the_flag_name_the_baseline(tmp_path):
    first = save(small([1, 2]), tmp_path, "a.yaml")
    run("plan", first, "-o", tmp_path / "a", "--only", "tables")
    by_key = save(small([2, 3], baseline="a"), tmp_path, "b.yaml")
    by_flag = save(small([2, 3]), tmp_path, "c.yaml")
    assert run("plan", by_key, "-o", tmp_path / "b", "--only", "tables").exit_code == 0
    assert run("plan", by_flag, "-o", tmp_path / "c", "--baseline", tmp_path / "a", "--only", "tables").exit_code == 0
    a, b, c = (json.loads((tmp_path / name / "plan.json").read_text()) for name in "abc")
    assert (b["hash"], b["revision"], b["parent"]) == (c["hash"], 2, a["hash"])
    assert "--baseline" in run("plan", by_flag, "-o", tmp_path / "a").stderr
    assert run("plan", by_flag, "-o", tmp_path / "a", "--baseline", tmp_path / "a", "--only", "tables").exit_code == 0
    missing = run("check", save(small([1], baseline="nowhere"), tmp_path))
    assert missing.exit_code == 2 and "baseline: there is no plan.json" in missing.stderr


def test_stated_units_move_issued_hosts():
    old = plan(small([1, 2]))
    new = plan(small([1, 2], gpu={"u": "5,20"}), old)
    assert list(new.devices.u[new.devices.role == "host"]) == [20, 5]  # h02 was at U5 already
    assert "(h01)" in messages(new, "devices-moved")[0]


def test_issued_switches_stay_over_a_new_limit_with_a_warning():
    new = plan(small([1], floor={"rows": ROWS, "rack": {"max_switches": 2}}), plan(small([1])))
    assert "N01 holds 6 switches" in messages(new, "too-many-switches")[0]


def test_fewer_uplinks_never_call_for_more_spines():
    # 4 leaves of 8 uplinks have 2 spines. With 3 uplinks, 1 will do, and the next divisor would be 3.
    old = plan(small(range(1, 17), spines=0))
    new = plan(small(range(1, 17), spines=0, f={"leaf": {"racks": "N*", "uplinks": 3}}), old)
    assert counts(new.devices.role)["spine"] == 1


def test_another_dragonfly_group_says_why_global_links_move():
    def tree(count):
        keys = {"topology": "dragonfly+", "units_per_pod": 1, "global_links": 6}
        return design(count, keys, "H", "S", models={"H": HOST, "S": SWITCH}, parts=PARTS[1])

    assert "groups go from 2 to 3" in messages(plan(tree(24), plan(tree(16))), "cables-moved")[0]


def test_other_rails_are_named_as_the_cause_rather_than_the_spines_that_they_bring():
    old = plan(small(range(1, 5), 1, spines=0))
    new = plan(small(range(1, 17), 2, spines=0), old)
    assert "`rails`" in messages(new, "cables-moved")[0]


def test_issued_hosts_stay_over_a_lower_per_rack_with_a_warning():
    old = plan(small([1, 2, 3, 4, 5]))
    new = plan(small([1, 2, 3, 4, 5], gpu={"per_rack": 2}), old)
    assert changes(old, new) == {}
    assert "up to 4 to a rack in A01, over its `per_rack` of 2" in messages(new, "over-per-rack")[0]


def test_a_stated_rack_overrides_per_rack_with_no_warning():
    places = {name: {"rack": "A01"} for name in ("h01", "h02")}
    assert not messages(plan(small([1, 2], gpu={"per_rack": 1}, places=places)), "over-per-rack")
