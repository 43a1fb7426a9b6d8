"""What a link list says of a cable is kept, and still checked."""

import pytest
from support import OSFP, QSFP112, counts, messages, model, save
from support.optics import TWIN, cage

import cableplan

JACK = cage("RJ45", 1, 1, "1x1G")


@pytest.fixture
def listed(tmp_path):
    def planned(rows, a=QSFP112, z=QSFP112, speed="400G", floor=False, baseline=None, **parts):
        """Each row is for the next port of z. Its cells are a's port, tag, media, ordered length and panels."""
        save("device,model,rack,u\na,A,R1,40\nz,Z,R2,40", tmp_path, "devices.csv")
        lines = [f"a,z,p{number},{row}" for number, row in enumerate(rows, 1)]
        save(
            "\n".join(["a_device,z_device,z_port,a_port,tag,media,ordered_length,panels", *lines]),
            tmp_path,
            "links.csv",
        )
        tree = {
            "format": 1,
            "name": "test",
            "devices": "devices.csv",
            "models": {"A": model("switch", 4, a), "Z": model("switch", 4, z)},
            "fabrics": {"f": {"topology": "listed", "protocol": "ethernet", "speed": speed, "links": "links.csv"}},
            "parts": parts,
        }
        if floor:
            tree["floor"] = {"rows": [{"racks": "R1", "x": 0, "y": 0}, {"racks": "R2", "x": 20, "y": 0}]}
        return cableplan.plan(cableplan.load_design(save(tree, tmp_path)), baseline=baseline)

    return planned


def test_medium_grade_length_and_tag_are_held(listed):
    rows = ["p1,V1,AOC,1", "p2,V2,OM3,12", "p3,V3,OS2,100 ft", "p4,V4,400GBASE-FR4,2"]
    result = listed(rows, media=["dac"])
    assert result.cables[["tag", "kind", "fiber", "length_m"]].values.tolist() == [
        ["V1", "aoc", "", 1],
        ["V2", "fiber", "OM3", 12],
        ["V3", "fiber", "OS2", 30.48],
        ["V4", "fiber", "OS2", 2],
    ]
    assert result.links.loss_db[1] == 12 * 3 / 1000
    assert set(result.modules.standard[result.modules.cage == "4"]) == {"400GBASE-FR4"}
    again = listed(rows, baseline=result, media=["dac"])
    assert again.cables[["cable", "part"]].equals(result.cables[["cable", "part"]])


@pytest.mark.parametrize(
    ("written", "ports", "speed", "standard"),
    [
        ("400G LR4", QSFP112, "400G", "400G-LR4-10"),
        ("400ZR", QSFP112, "400G", "400ZR"),
        ("800G 2xFR4", OSFP, "800G", "2x400GBASE-FR4"),
        ("100G FR", cage("QSFP28", 4, 25, "1x100G"), "100G", "100GBASE-FR1"),
        ("100G DR1", cage("QSFP28", 4, 25, "1x100G"), "100G", "100GBASE-DR"),
    ],
)
def test_a_class_may_be_named_as_the_trade_names_it(listed, written, ports, speed, standard):
    assert listed([f"p1,V1,{written},5"], ports, ports, speed).modules.standard.tolist() == [standard] * 2


def test_the_list_wins_over_a_baseline(listed):
    assert listed(["p1,V1,AOC,2"], baseline=listed(["p1,V1,DAC,2"])).links.media[0] == "aoc"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("DAC,12", "(aoc) would work if you change the cable that the list states"),
        ("OM3,40", "reaches 30 m on OM3, and the cord is 40 m"),
        ("OM3,40", "on OM4 with MPO-12 APC) would work"),
        ("OM4 MPO-12 APC,150", "it reaches 50 m"),
        ("OS2 MPO-16,9", "the list says MPO-16"),
        ("OS2 MPO-12 UPC,9", "it takes APC, and the list says UPC"),
    ],
)
def test_what_cannot_work_is_an_error(listed, row, cause):
    assert cause in messages(listed([f"p1,V1,{row}"]), "no-media")[0]


def test_a_cable_that_is_too_short_is_kept_and_spares_its_neighbor(listed):
    result = listed(["p1/1,V1,OS2,10", "p1/2,V2,OS2,30"], TWIN, floor=True)
    assert result.cables.length_m.tolist() == [10, 30]
    (message,) = messages(result, "too-short")
    assert message.startswith("V1 is 10 m long, and its route needs 2")


def test_a_breakout_has_the_tags_of_its_links(listed):
    assert listed(["p1/1,V1a,DAC,2", "p1/2,V1b,DAC,2"], TWIN).cables.tag.tolist() == ["V1a;V1b"]


def test_a_row_that_takes_two_cords_is_named(listed):
    result = listed(["p1,V1,OM4 MPO-12,12"], OSFP, OSFP, "800G")
    assert result.cables.tag.tolist() == ["V1", "V1"]
    assert "V1" in messages(result, "two-cords")[0]


def test_listed_panels_keep_their_names_and_only_the_cords_are_bought(listed):
    row = "p1,V1;V2;V3,OS2,2;140;3.5,east:F07:R07;west:R02:F02"
    result = listed([row])
    assert result.cables[["tag", "length_m", "status"]].values.tolist() == [
        ["V1", 2, "new"],
        ["V2", 140, "existing"],
        ["V3", 3.5, "new"],
    ]
    at_panels = result.ends[result.ends.device.isin(["east", "west"])]
    assert (at_panels.device + " " + at_panels.label).tolist() == ["east F07", "east R07", "west R02", "west F02"]
    assert result.links.loss_db[0] == pytest.approx(145.5 * 0.0004 + 2 * 0.35)
    assert listed([row], baseline=result).ends.equals(result.ends)


@pytest.mark.parametrize(
    ("lengths", "panels", "cables", "joints"),
    [("2;98", "x:F1:R1", 1, 1), ("2;40;1;55;2", "x:F1:R1;y:R1:F1;w:F1:R1;v:R1:F1", 3, 4)],
)
def test_every_panel_counts_in_the_loss(listed, lengths, panels, cables, joints):
    result = listed([f"p1,,OS2,{lengths},{panels}"])
    assert (len(result.cables), result.links.length_m[0]) == (cables, 100)
    assert result.links.loss_db[0] == pytest.approx(0.04 + joints * 0.35)
    assert len(messages(result, "one-panel")) == (joints == 1)


@pytest.mark.parametrize(("second_port", "cords"), [(1, 2), (2, 3)])
def test_a_splitter_is_where_the_listed_ports_put_it(listed, second_port, cords):
    rows = [f"p1/{n},,OS2,2;50;2,x:F{port}:R{port};y:R{port}:F{port}" for n, port in ((1, 1), (2, second_port))]
    result = listed(rows, cage("QSFP112", 4, 100, "2x200G"), cage("QSFP112", 2, 100, "1x200G"), "200G")
    assert counts(result.cables.kind) == {"fiber": cords, "trunk": cords - 1}


def test_a_listed_channel_must_be_as_long_as_its_route(listed):
    assert messages(listed(["p1,,OS2,2;5;2,x:F1:R1;y:R1:F1"], floor=True), "too-short")


def test_twisted_pair_goes_through_panels_within_100_m(listed, tmp_path):
    result = listed(["p1,,Cat6,2;90;3,x:1:1;y:1:1"], JACK, JACK, "1G")
    assert result.cables.part[result.cables.status == "new"].tolist() == ["GEN-CAT6-1G-2M", "GEN-CAT6-1G-3M"]
    assert cableplan.write(result, tmp_path / "out")
    too_long = listed(["p1,,Cat6,2;96;3,x:1:1;y:1:1"], JACK, JACK, "1G")
    assert "the channel is 101 m" in messages(too_long, "no-media")[0]
