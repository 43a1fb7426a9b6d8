import json
import re
from collections import Counter

import pytest
from support import ROOT, run, save
from support.optics import cage, wired

from cableplan.catalog.library import extend, model_faults, shipped_catalog
from cableplan.catalog.listing import listings
from cableplan.core.yamlfile import parse_yaml

CATALOG = shipped_catalog()
CABLES = {cable.name: cable for cable in CATALOG.cables}


def test_every_entry_states_its_evidence():
    for entry in (*CATALOG.parts, *CATALOG.standards.values(), *CATALOG.models.values()):
        assert entry.evidence != "user"
        assert entry.source or entry.evidence in ("generic", "unconfirmed")


def test_generic_parts_and_only_they_begin_with_gen():
    for part in CATALOG.parts:
        assert part.name.startswith("GEN-") == (part.vendor == "generic") == (part.evidence == "generic")


def test_every_generic_plug_has_watts_to_estimate_from():
    parts = [part for part in (*CATALOG.modules, *CATALOG.cables) if part.vendor == "generic"]
    assert all(plug.max_w is not None for part in parts for plug in part.plugs)


def test_every_cord_joins_both_fibers_of_a_lane_crosswise():
    for cord in (cable for cable in CATALOG.cables if cable.polarity == "B"):
        for path in cord.paths:
            for near, far in zip(path.near, path.far, strict=True):
                assert cord.trace(0, [cord.ends[0].facing(near)]) == ((path.end, cord.ends[1].facing(far)),)
                assert (near < cord.ends[0].facing(near)) != (far < cord.ends[1].facing(far))


def test_a_base_8_cord_has_no_middle_strands():
    assert CABLES["MFP7E10"].trace(0, [1, 4, 9]) == ((1, 12), (1, 9), (1, 4))
    assert CABLES["MFP7E10"].trace(0, [5]) is None


def test_a_wavelength_multiplexed_module_cannot_be_split():
    module = next(module for module in CATALOG.modules if module.name == "MMS4X50-NM")
    assert module.trace(0, [5, 6, 7, 8]) == ((2, 1),)
    assert module.trace(0, [5, 6]) is None


def test_list_keeps_entries_that_hold_every_word():
    listed = json.loads(run("catalog", "list", "model", "dgx", "--json").stdout)
    assert [entry["name"] for entry in listed] == ["DGX H100", "DGX H200", "DGX B200", "DGX B300"]


@pytest.mark.parametrize(
    ("name", "status", "text"),
    [
        ("dgx h100", 0, "ibp24s0"),
        ("MCP4Y10-N01A", 0, "980-9IA0Q-00N01A"),
        ("MMS4A20-XM800", 0, "max_w: unknown"),
        ("MQM9700", 0, "name: QM9700"),
        ("nvidia qm9700", 0, "name: QM9700"),
        ("740-085351", 0, "vendor: Juniper"),
        ("Arista QDD-400G-DR4", 0, "same_name_by: Juniper"),
        ("QM3400", 2, "did you mean"),
    ],
)
def test_show(name, status, text):
    result = run("catalog", "show", name)
    assert result.exit_code == status
    assert text in result.output


def test_check_explains_every_fault_of_a_file(tmp_path):
    path = save(
        """modules:
  A: {plug: OSFP finned 8x100G, standard: 800GBASE-DR9, connector: MPO-16 APC}
  B: {plug: OSFP finned 8x100G, standard: 800GBASE-DR8, connector: MPO-12 APC}
cables:
  C: {kind: dac, a: QSFP112 4x100G, z: QSFP-DD 8x50G, lengths: [1]}
""",
        tmp_path,
    )
    result = run("catalog", "check", path)
    assert result.exit_code == 2
    for cause, line in zip(
        ("did you mean 800GBASE-DR8", "8 fibers", "no gearbox"), result.stderr.splitlines(), strict=True
    ):
        assert cause in line
    assert run("catalog", "check").exit_code == 0


MODULE = "modules: {A: {plug: QSFP112 4x100G, standard: 400GBASE-DR4, connector: MPO-12 APC%s}}"
CORD = "cables: {A: {kind: fiber, fiber: OS2, lengths: [1], %s}}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MODULE % ", max_w: 5, typical_w: 9", "`typical_w` is above `max_w`"),
        (MODULE % ", max_w: 0", "leave out a figure that you do not know"),
        (MODULE % " female", "a module's MPO has pins"),
        (MODULE % ", reach: {OM4: 50}", "is single-mode, and its reach is given on another fiber"),
        (MODULE % ", watts: 4", "watts: unknown key"),
        (MODULE.replace("QSFP112", "SFP28") % "", "more lanes than the 1 of SFP28"),
        (MODULE.replace("QSFP112", "OSFP") % "", 'write it like "OSFP finned 8x100G"'),
        (CORD % "a: MPO-12 APC, polarity: B", "needs its gender"),
        (CORD % "a: LC-duplex UPC, polarity: C", "a duplex cord is type A"),
        (CORD % "a: MPO-12 APC female, polarity: B, strands: [{1: 1}]", "does not follow type B"),
        (CORD % "a: MPO-12 APC female, polarity: B, legs: 2, strands: [{1: 12}, {}]", "one map for each leg"),
        (CORD % "a: MPO-12 APC female, polarity: B, legs: 2, strands: [{1: 12}, {1: 12}]", "uses a position twice"),
        ("cables: {A: {kind: dac, a: QSFP112 4x100G, lengths: [1], fiber: OM4}}", "only `kind: fiber`"),
        ("cables: {A: {kind: twisted-pair, a: SFP 1x1G, lengths: [1]}}", "twisted pair has RJ45 plugs"),
        ("standards: {S: {light: multimode, lanes: 1, lane_gbps: 1, wavelengths: 850, reach: {}}}", "at least 1"),
        (
            "models: {M: {kind: switch, height_u: 1, slots: {f: {card: X, count: 2}}}}",
            'no line card or NIC is called "X"',
        ),
    ],
)
def test_check_names_the_line_and_the_cause(text, cause, tmp_path):
    result = run("catalog", "check", save(f"vendor: Acme\n{text}", tmp_path, "ours.yaml"))
    assert result.exit_code == 2
    assert "ours.yaml:2:" in result.stderr
    assert cause in result.stderr


def test_your_entry_replaces_the_shipped_one_however_you_spell_its_maker(tmp_path):
    text = "vendor: nvidia\n" + MODULE.replace("{A:", "{MMS1X00-NS400:") % ", max_w: 8"
    modules = extend(CATALOG, [save(text, tmp_path)]).modules
    assert [(m.vendor, m.plug.max_w) for m in modules if m.name == "MMS1X00-NS400"] == [("NVIDIA", 8)]


def test_every_cage_has_no_more_lanes_than_its_form():
    groups = [group for model in CATALOG.models.values() for group in model.ports.values() if group.form]
    assert all(group.lanes <= CATALOG.mating.forms[group.form].lanes for group in groups)


def test_no_makers_module_outreaches_its_class():
    for module in CATALOG.modules:
        standard = CATALOG.standards.get(module.standard) or CATALOG.standards[module.standard.partition("x")[2]]
        assert module.longest_reach_m <= max(standard.reach.values()), module.name


@pytest.mark.parametrize("vendor", CATALOG.vendors)
def test_every_module_links_with_itself_at_its_full_reach(vendor):
    """So each has a cord that mates with it, is long enough, and stays within its loss budget."""
    for protocol in ("ethernet", "infiniband"):
        modules = [m for m in CATALOG.modules if m.vendor == vendor and m.protocols[-1] == protocol]
        cages, rows = {}, []
        for n, module in enumerate(modules):
            plug, gbps = module.plug, module.plug.lanes * module.plug.lane_gbps
            ports = cage(f"{plug.form} {plug.top or ''}", plug.lanes, plug.lane_gbps, f"1x{gbps}G")
            cages |= {f"a{n}": ports, f"z{n}": ports}
            meters = min(module.longest_reach_m, 10_000)  # the longest cord; further is a span
            rows.append(f"a{n},p1,z{n},p1,{meters},{module.name},{gbps}G")
        if modules:
            result = wired(cages, rows, protocol=protocol, fiber="OM5")
            assert result.modules.part.value_counts().to_dict() == {module.name: 2 for module in modules}


def evidence_table():
    groups = {"model": "Models", "module": "Modules", "cable": "Cables and trunks", "incomplete": "Incomplete"}
    kinds = ("vendor", "secondhand", "unconfirmed", "generic")
    found = Counter((groups.get(entry.category, "Other"), entry.evidence) for entry in listings(CATALOG))
    rows = [("Entries", *(f"`{kind}`" for kind in kinds)), ("---",) * 5]
    rows += [(group, *(found[group, kind] for kind in kinds)) for group in (*groups.values(), "Other")]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)


def test_the_docs_count_the_entries_by_evidence():
    assert evidence_table() in (ROOT / "docs" / "catalogs.md").read_text(encoding="utf-8")


def test_the_catalogs_that_the_docs_show_have_no_faults(tmp_path):
    page = (ROOT / "docs" / "catalogs.md").read_text(encoding="utf-8")
    for text in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL):
        extend(CATALOG, [save(text, tmp_path)])


def test_the_shipped_models_have_distinct_port_names_and_name_cards_racks_and_optics_that_exist():
    assert list(model_faults(CATALOG, parse_yaml("models: {}", "shipped"), CATALOG.models)) == []
