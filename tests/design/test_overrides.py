"""`--set`."""

import pytest
from support import SAMPLES, run, save

from cableplan.design.load import load_variant

END_OF_ROW = SAMPLES / "end-of-row.yaml"


def test_settings_reach_lists_dotted_names_and_one_side_of_an_alias(tmp_path):
    text = END_OF_ROW.read_text().replace("  compute:", "  be.1:").replace("leaf: {", "leaf: &same {")
    path = save(text.replace('spine: {model: QM9700, racks: "N02,N04", per_rack: 8}', "spine: *same"), tmp_path)
    changes = ["floor.rows.2.x=12", "Fabrics.be.1.spine.per_rack=4", "lengths=", "hosts.gpu.names=dgx[01-08]"]
    keys = load_variant(path, changes).keys
    assert (keys.floor.rows[1].x, keys.lengths.service_loop.copper, len(keys.hosts["gpu"].names)) == (12, 0, 8)
    assert [tier.per_rack for tier in keys.fabrics["be.1"].tiers.values()] == [16, 4]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("rails", "write KEY=VALUE"),
        ("parts..media=dac", "write KEY=VALUE"),
        ("parts.medium=dac", "--set: parts.medium: unknown key; did you mean media"),
        ("fabrics.compte.rails=1", 'no "compte"; did you mean compute'),
        ("floor.rows.9.x=1", "is a list of 4"),
        ("name.first=x", "is the single value"),
        ("labels=", "no key"),
        ("parts={media: [}", "not valid YAML"),
        ("x." * 5000 + "x=1", "write KEY=VALUE"),
    ],
)
def test_a_bad_setting_is_named(setting, message):
    result = run("check", END_OF_ROW, "--set", setting)
    assert result.exit_code == 2 and message in result.stderr


def test_a_name_is_set_as_it_is_typed():
    name = "cafe\N{COMBINING ACUTE ACCENT}\N{NO-BREAK SPACE}1"
    assert load_variant(END_OF_ROW, [f"name={name}"]).name == name
