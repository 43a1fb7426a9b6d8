"""The library, through its public names alone."""

import json
import multiprocessing
import pickle
import sys
from functools import cache
from importlib import import_module

import pandas as pd
import pytest
from support import OSFP, QSFP112, SAMPLES, apart, csv_rows, design, run, save
from support.optics import through_panels

import cableplan

PUBLIC = "Design InputError Plan __version__ design_from_dict diff explain export load_design load_plan plan summarize"
PUBLIC += " verify write"
OUTPUTS = {"cut-sheets.xlsx", "cut-sheets.pdf", "labels.pdf", "handoff.xlsx", "procurement.xlsx", "report.html"}
PANELS = through_panels(QSFP112, "400G", "single-mode", hosts=3, switch=OSFP)


def hall(hosts, **top):
    """DGX H100s, of 8 ports in 4 cages each, on one QM9700 in the next rack."""
    floor = {"rows": [{"racks": "A,N", "x": 0, "y": 0}]}
    fabric = {"rails": 1, "leaf": {"racks": "N"}, "spine": None}
    return design(hosts, fabric, gpu={"racks": "A"}, floor=floor, **{"parts": {"media": ["multimode"]}} | top)


def planned(tree, **options):
    return cableplan.plan(cableplan.design_from_dict(tree), **options)


@cache
def shared(hosts):
    """A plan of `hall` that no test changes."""
    return planned(hall(hosts))


def printed(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def manifest(folder):
    return json.loads((folder / "plan.json").read_text())


def test_from_a_dict_to_a_plan_a_revision_a_diff_and_written_outputs(tmp_path):
    first = shared(2)
    second = planned(hall(3), baseline=first)
    found = cableplan.diff(first, second)

    # The third host brings 8 links on a cord each, with 4 twin-port modules at each end.
    assert found.changes.change.tolist() == ["add"] * 8
    assert found.changes.cable.tolist() == [f"C{number:06}" for number in range(17, 25)]
    bought = dict(zip(found.orders.part, found.orders.buy, strict=True))
    assert (bought.pop("DGX H100"), bought.pop("MMA4Z00-NS"), bought.pop("MMA4Z00-NS-FLT")) == (1, 4, 4)
    assert sum(bought.values()) == 8

    paths = cableplan.write(second, tmp_path / "rev-2")
    assert set(paths) == {path for path in (tmp_path / "rev-2").rglob("*") if path.is_file()}
    assert {path.name for path in paths} > OUTPUTS
    cableplan.write(first, str(tmp_path / "rev-1"), only=["tables"])
    assert manifest(tmp_path / "rev-2")["revision"] == 2
    assert manifest(tmp_path / "rev-2")["parent"] == manifest(tmp_path / "rev-1")["hash"] != ""

    order = cableplan.write(found, tmp_path / "order")
    assert [path.name for path in order] == ["work-order.xlsx", "changes.csv", "orders.csv", "labels.pdf"]
    assert [row["cable"] for row in csv_rows(order[1])] == found.changes.cable.tolist()


@pytest.mark.parametrize(
    ("source", "change", "phase"),
    [
        pytest.param(PANELS, {"lengths.margin": "30%"}, None, id="panels"),
        pytest.param(SAMPLES / "colo.yaml", {"lengths.dressing": 3}, None, id="feet and statuses"),
        pytest.param(apart(1.9, QSFP112, OSFP, hosts=3), {"lengths.margin": "60%"}, None, id="breakouts"),
        pytest.param(design(4), {"hosts.gpu.count": 9}, None, id="an assumed floor"),
        pytest.param(hall(2, phases={1: "gpu-001", 2: "gpu-002"}), {}, 1, id="phases"),
    ],
)
def test_a_baseline_in_memory_gives_the_same_revision_as_on_disk(source, change, phase, tmp_path):
    path = save(source, tmp_path) if isinstance(source, dict) else source
    old, new = cableplan.load_design(path), cableplan.load_design(path, change)
    issued = cableplan.plan(old, phase=phase)
    cableplan.write(issued, tmp_path / "issued", only="tables")
    for name, baseline in (("memory", issued), ("disk", cableplan.load_plan(tmp_path / "issued"))):
        cableplan.write(cableplan.plan(new, baseline=baseline), tmp_path / name, only="tables")
    assert manifest(tmp_path / "memory") == manifest(tmp_path / "disk")


def test_orders_count_what_is_reused_supplied_and_spare():
    def orders(old, new):
        first = planned(old)
        table = cableplan.diff(first, planned(new, baseline=first)).orders
        assert list(table.columns) == ["vendor", "part", "needed", "reused", "supplied", "buy", "freed"]
        return table.set_index("part").loc["MMA4Z00-NS"].tolist()

    # 8 modules in the switch call for 2 spares, and 12 for 3.
    spares = {"parts": {"media": "multimode", "spares": "25%"}}
    assert orders(hall(2, **spares), hall(3, **spares)) == ["NVIDIA", 4 + 1, 0, 0, 4 + 1, 0]
    supplied = {"parts": {"media": "multimode", "status": "supplied"}}
    assert orders(hall(2, **supplied), hall(3, **supplied)) == ["NVIDIA", 4, 0, 4, 0, 0]
    assert orders(hall(3), hall(2)) == ["NVIDIA", 0, 0, 0, 0, 4]

    # The switch is replaced by one of another name in another rack, and gets the old one's 8 modules.
    moved = hall(2)
    moved["fabrics"]["f"]["leaf"] |= {"names": "other", "racks": "A"}
    table = cableplan.diff(shared(2), planned(moved)).orders.set_index("part")
    assert table.loc["MMA4Z00-NS"].tolist() == ["NVIDIA", 8, 8, 0, 0, 0]


def test_summarize_and_explain_give_what_the_commands_print(tmp_path):
    plan = cableplan.plan(cableplan.load_design(path := save(PANELS, tmp_path)))
    assert cableplan.summarize(plan) == printed("check", path)
    cableplan.write(plan, tmp_path, only=[])
    link = plan.links.iloc[-1]
    for subject in (link.link, plan.cables.cable.iloc[-1], f"{link.a_device}:{link.a_port}"):
        assert json.loads(json.dumps(cableplan.explain(plan, subject))) == cableplan.explain(plan, subject)
        assert cableplan.explain(plan, subject) == printed("explain", tmp_path, subject)
    with pytest.raises(cableplan.InputError, match="no cable C999999"):
        cableplan.explain(plan, "C999999")


def test_changing_a_summary_changes_no_later_one():
    plan = planned(hall(2))
    cableplan.summarize(plan)["fabrics"]["f"]["switches"].clear()
    assert cableplan.summarize(plan)["fabrics"]["f"]["switches"] == {"leaf": 1}


@pytest.fixture(scope="module")
def two_protocols(tmp_path_factory):
    """A plan with InfiniBand and Ethernet, and its directory."""
    tree = design(2, {"rails": 1, "spine": None})
    storage = {"protocol": "ethernet", "attach": {"gpu": "storage"}, "leaf": {"model": "SN5600"}}
    tree["fabrics"]["storage"] = tree["fabrics"]["f"] | storage
    plan, folder = planned(tree), tmp_path_factory.mktemp("plan")
    cableplan.write(plan, folder, only="tables")
    return plan, folder


@pytest.mark.parametrize("target", ["netbox", "cvt", "ptm", "topo", "port-config"])
def test_export_writes_what_the_command_writes(two_protocols, target, tmp_path):
    plan, folder = two_protocols
    files = printed("export", folder, "--to", target, "-o", tmp_path / "command")["files"]
    paths = cableplan.export(plan, target.upper(), tmp_path / "library")
    assert paths == [tmp_path / "library" / name for name in files] != []
    for path in (path for path in paths if path.suffix != ".xlsx"):
        assert path.read_bytes() == (tmp_path / "command" / path.name).read_bytes()


def test_export_logs_its_notes_and_refuses_what_it_lacks(tmp_path, caplog):
    plan = planned(design(2, {"spine": None}))
    cableplan.export(plan, "netbox", tmp_path, site="Hall A")
    assert "DRAFT: lengths rest on an assumed floor" in caplog.messages
    with pytest.raises(cableplan.InputError, match="did you mean netbox"):
        cableplan.export(plan, "netbx", tmp_path)
    with pytest.raises(cableplan.InputError, match="choose from cumulus, eos, sonic"):
        cableplan.export(plan, "port-config", tmp_path, os="junipr")


def test_verify_gives_the_table_that_the_command_writes(tmp_path, caplog):
    plan = cableplan.plan(cableplan.load_design(SAMPLES / "gb200-nvl72.yaml"))
    cableplan.write(plan, tmp_path / "plan", only="tables")
    run("verify", tmp_path / "plan", SAMPLES / "captures", "--fabric", "oob", "-o", tmp_path / "links.csv")
    found, rows = cableplan.verify(plan, [SAMPLES / "captures"], fabrics="oob"), csv_rows(tmp_path / "links.csv")
    assert list(found.columns) == list(rows[0]) and list(found.index) == list(range(len(rows)))
    assert found.status.tolist() == [row["status"] for row in rows] and "ok" in set(found.status)
    assert any("no capture covers" in message for message in caplog.messages)
    pd.testing.assert_frame_equal(
        cableplan.verify(tmp_path / "plan", str(SAMPLES / "captures"), fabrics=["oob"]), found
    )
    with pytest.raises(cableplan.InputError, match="holds no capture"):
        cableplan.verify(plan, [])


def test_write_keeps_the_commands_guards(tmp_path, caplog):
    cableplan.write(shared(2), tmp_path, only=["Procurement"])
    cableplan.write(shared(3), tmp_path, only="tables")
    assert caplog.messages == ["Not rewritten, so still showing an earlier plan: procurement.xlsx"]
    (tmp_path / "procurement.xlsx").write_text("a buyer's prices")
    with pytest.raises(cableplan.InputError, match="has been edited"):
        cableplan.write(shared(3), tmp_path, only="procurement")
    assert (tmp_path / "procurement.xlsx").read_text() == "a buyer's prices"
    assert tmp_path / "procurement.xlsx" in cableplan.write(shared(3), tmp_path, "procurement", force=True)
    with pytest.raises(cableplan.InputError, match="did you mean tables or labels"):
        cableplan.write(shared(3), tmp_path, only=["lables"])


def test_a_column_added_to_a_dataframe_is_not_stored(tmp_path):
    plan = planned(hall(2))
    plan.bom["mine"] = True
    cableplan.write(plan, tmp_path, only="tables")
    assert "mine" not in csv_rows(tmp_path / "tables" / "bom.csv")[0]


def in_feet(plan):
    plan.cables["length_m"] = plan.cables.length_m / 0.3048


def without_a_column(plan):
    del plan.bom["spares"]


@pytest.mark.parametrize("is_loaded", [False, True])
@pytest.mark.parametrize("change", [in_feet, without_a_column])
def test_a_plan_with_a_changed_table_is_not_written_or_revised(change, is_loaded, tmp_path):
    cableplan.write(shared(2), tmp_path, only="tables")
    plan = cableplan.load_plan(tmp_path) if is_loaded else planned(hall(2))
    change(plan)
    for use in (
        lambda: cableplan.write(plan, tmp_path, force=True),
        lambda: cableplan.export(plan, "netbox", tmp_path / "netbox"),
        lambda: planned(hall(3), baseline=plan),
    ):
        with pytest.raises(cableplan.InputError, match="a table of this plan has been changed"):
            use()
    assert len(cableplan.load_plan(tmp_path).cables) == 2 * 8


def test_a_draft_and_a_forgotten_baseline_are_logged(tmp_path, caplog):
    first, unserved = shared(2), planned(hall(2, parts={"media": "twisted-pair"}))
    cableplan.diff(first, planned(hall(3), baseline=first))
    assert caplog.messages == []
    cableplan.diff(first, unserved)
    draft, unrelated = caplog.messages
    assert draft.startswith("DRAFT: the plan has") and "was not planned against the old one" in unrelated
    cableplan.write(unserved, tmp_path, only="tables")
    assert caplog.messages[2:] == [draft]


@pytest.mark.parametrize("keys", [{"name": "renamed"}, {"paper": "a4"}, {"power": {"pue": 1.4}}])
def test_an_output_is_outdated_by_settings_that_change_no_table(keys, tmp_path, caplog):
    cableplan.write(shared(2), tmp_path, only="procurement")
    cableplan.write(shared(2), tmp_path, only="tables")
    assert caplog.messages == []
    cableplan.write(planned(hall(2) | keys), tmp_path, only="tables")
    assert caplog.messages == ["Not rewritten, so still showing an earlier plan: procurement.xlsx"]


def test_a_designs_baseline_does_not_follow_the_current_directory(tmp_path, monkeypatch):
    for site, hosts in (("a", 2), ("b", 1)):
        cableplan.write(planned(hall(hosts)), tmp_path / site / "issued", only="tables")
    monkeypatch.chdir(tmp_path / "a")
    loaded = cableplan.design_from_dict(hall(3, baseline="issued"))
    monkeypatch.chdir(tmp_path / "b")
    cableplan.write(cableplan.plan(loaded), "revised", only="tables")
    assert manifest(tmp_path / "b" / "revised")["parent"] == manifest(tmp_path / "a" / "issued")["hash"]


def test_a_phase_may_come_from_a_dataframe():
    tree = hall(2, phases={1: "gpu-001", 2: "gpu-002"})
    assert cableplan.summarize(planned(tree, phase=1.0)) == cableplan.summarize(planned(tree, phase=1))


@pytest.mark.skipif(sys.platform != "linux", reason="forks a worker")
def test_a_pools_worker_can_take_a_large_plan_and_write_it(tmp_path):
    plan = cableplan.plan(cableplan.load_design(SAMPLES / "budget.yaml"))
    with multiprocessing.get_context("fork").Pool(1) as pool:
        pool.apply(cableplan.write, (plan, tmp_path, "tables"))
    assert len(cableplan.load_plan(tmp_path).links) == 128 * 8 * 2


def test_plans_and_errors_can_be_pickled():
    plan = shared(2)
    assert cableplan.summarize(pickle.loads(pickle.dumps(plan))) == cableplan.summarize(plan)
    with pytest.raises(cableplan.InputError) as caught:
        planned(hall(-2))
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    "call",
    [
        lambda given: cableplan.summarize(given),
        lambda given: cableplan.explain(given, "C1"),
        lambda given: cableplan.diff(given, given),
        lambda given: cableplan.write(given, "never"),
        lambda given: cableplan.export(given, "netbox", "never"),
        lambda given: cableplan.verify(given, "never"),
    ],
)
def test_a_design_in_place_of_a_plan_is_a_type_error(call):
    with pytest.raises(TypeError, match="takes a Plan"):
        call(cableplan.design_from_dict(hall(1)))


def test_jupyter_shows_the_summary_with_the_users_text_as_text():
    page = planned(design(2, {"spine": None}, name="<b>$a & b$"))._repr_html_()
    assert "&lt;b&gt;$a &amp; b$" in page and "<b>" not in page
    assert "2 with 16 GPUs" in page and "Fabric f" in page and "DRAFT: lengths rest on an assumed floor" in page


def test_dir_shows_the_public_names_and_no_package_takes_one():
    for name in ("outputs", "result", "planner", "api.exporting", "api.verifying", "api.writing"):
        import_module(f"cableplan.{name}")
    assert dir(cableplan) == sorted(cableplan.__all__) == PUBLIC.split()
    for name in set(PUBLIC.split()) - {"__version__"}:
        assert callable(getattr(cableplan, name)) and getattr(cableplan, name).__doc__
    assert not hasattr(cableplan, "summarise")


def test_the_public_names_are_still_where_release_0_1_had_them(tmp_path):
    homes = {"plan": "planning.pipeline", "Plan": "planning.result", "load_plan": "planning.storage"}
    for name, home in (homes | {"load_design": "design.load", "Design": "design.resolved"}).items():
        assert getattr(import_module(f"cableplan.{home}"), name) is getattr(cableplan, name)
    assert cableplan.load_design(path=save(hall(1), tmp_path)).name == "test"
