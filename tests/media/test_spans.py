"""A tie with `fiber` is a span: an existing trunk, with a jumper at each end."""

from tempfile import TemporaryDirectory

import pytest
from support import counts, messages, save

import cableplan

ONE = ["a,Ethernet1/1,b,Ethernet1/1"]


def campus(links=ONE, baseline=None, top=None, columns="", **tie):
    rows = [{"racks": "A[1-2]", "x": 0, "y": 0, "room": "a"}, {"racks": "B[1-2]", "x": 100, "y": 0, "room": "b"}]
    tree = {
        "format": 1,
        "name": "campus",
        "floor": {"rows": rows, "ties": [{"name": "campus", "from": "a", "to": "b", "length": 3000} | tie]},
        "devices": "devices.csv",
        "fabrics": {"dci": {"protocol": "ethernet", "speed": "400G", "topology": "listed", "links": "links.csv"}},
    }
    with TemporaryDirectory() as folder:
        places = ("a,A1,40", "b,B1,40", "c,B2,40", "d,A2,40")
        save("\n".join(["device,rack,u,model", *(f"{at},7060DX5-64S" for at in places)]), folder, "devices.csv")
        save("\n".join([f"a_device,a_port,z_device,z_port{columns}", *links]), folder, "links.csv")
        return cableplan.plan(cableplan.load_design(save(tree | (top or {}), folder)), baseline=baseline)


def test_only_two_jumpers_are_bought():
    result = campus(length=9600, fiber="OS2", loss=4.1)
    first, span, last = result.cables.itertuples()
    assert (span.kind, span.status, span.length_m, span.loss_db) == ("trunk", "existing", 9600, 4.1)
    assert max(first.length_m, last.length_m) <= 10
    assert set(result.modules.part) == {"QDD-400G-LR4"}
    assert result.links.loss_db[0] == pytest.approx(4.1 + 2 * 0.35 + (first.length_m + last.length_m) * 0.0004)
    bought = result.bom[result.bom.quantity > 0]
    assert bought.groupby("category").quantity.sum().to_dict() == {"device": 4, "module": 2, "cable": 2}
    assert not result.has_errors


@pytest.mark.parametrize(
    ("length", "loss", "standard"),
    [(400, 0.3, "FR4"), (9600, 6, "ER"), (25_000, 7, "ER"), (79_000, None, None), (60_000, 10, "ZR")],
)
def test_the_class_follows_length_and_loss(length, loss, standard):
    result = campus(length=length, fiber="OS2", **({"loss": loss} if loss else {}))
    if standard:
        assert all(standard in name for name in result.modules.standard) and len(result.modules) == 2
    else:  # 79 km at 0.4 dB/km
        assert "loses 32.3" in messages(result, "no-media")[0]
        assert "structured" not in messages(result, "no-media")[0]


def test_links_in_both_directions_share_the_span_and_keep_their_ports():
    links = ["c,Ethernet1/1,d,Ethernet1/1", *ONE, "a,Ethernet2/1,b,Ethernet2/1"]
    issued = campus(links, fiber="OS2")
    assert counts(issued.cables.kind) == {"fiber": 6, "trunk": 1}
    assert issued.cables.length_m[issued.cables.kind == "fiber"].max() <= 10

    def jumpers(result):
        return set(result.ends[result.ends.receptacle == "front"][["cable", "device", "cage"]].itertuples(False))

    revised = campus(links[1:], issued, fiber="OS2")
    assert jumpers(revised) < jumpers(issued)
    assert set(revised.cables.cable) < set(issued.cables.cable)


def test_a_span_stands_beside_new_trunks():
    links = [*ONE, "a,Ethernet2/1,d,Ethernet2/1"]
    result = campus(links, top={"parts": {"media": "single-mode", "structured": {"over": 1}}}, fiber="OS2")
    assert sorted(result.cables.status[result.cables.kind == "trunk"]) == ["existing", "new"]
    assert not result.has_errors


@pytest.mark.parametrize(("length", "loss"), [(3000, "1.20"), (9600, "3.84")])  # at 0.4 dB/km
def test_a_tie_of_over_a_kilometer_is_taken_as_a_span(length, loss):
    result = campus(length=length, carries="fiber")  # At A, the span ends in the next rack.
    assert result.cables[["length_m", "status"]].values.tolist() == [[7, "new"], [length, "existing"], [2, "new"]]
    assert set(result.modules.part) == {"QDD-400G-LR4"}
    (message,) = messages(result, "assumed-span")
    assert f"estimated loss of {loss} dB" in message and "its `fiber` and its measured `loss`" in message


def test_a_shorter_tie_takes_a_cord_with_a_warning():
    result = campus(length=1000)
    assert result.cables.kind.tolist() == ["fiber"]
    assert "give the tie `fiber` and `loss`" in messages(result, "long-cord")[0]
    assert not messages(result, "assumed-span")


def test_a_cord_that_was_listed_or_issued_stays_beside_an_assumed_span():
    issued = campus([f"{ONE[0]},GEN-OS2-B-LCUPC-4000M"], columns=",part")
    assert issued.cables.length_m.tolist() == [4000]
    revised = campus([*ONE, "a,Ethernet2/1,b,Ethernet2/1"], issued)
    assert revised.cables.length_m.tolist() == [4000, 7, 3000, 2]
    assert set(cableplan.diff(issued, revised).changes.change) == {"add"}


def test_an_issued_trunk_stays_in_a_tie_that_would_be_a_span():
    structured = {"parts": {"structured": {"over": 1}}}
    issued = campus(top=structured, length=1000)  # With its margin, the trunk is 1,250 m.
    revised = campus(baseline=issued, top=structured, length=1100)
    assert revised.cables[["cable", "part"]].equals(issued.cables[["cable", "part"]])


def test_every_output_is_written_and_the_loss_adds_up(tmp_path):
    result = campus(fiber="OS2", loss=2)
    assert cableplan.write(result, tmp_path / "out")
    (path,) = cableplan.explain(result, "L1")["links"][0]["paths"]
    assert sum(term["db"] for term in path["loss"]) == pytest.approx(result.links.loss_db[0], abs=0.001)


def test_a_span_that_is_measured_again_is_the_same_cable():
    first = campus(length=3000, fiber="OS2", loss=1.5)
    second = campus(baseline=first, length=3120, fiber="OS2", loss=1.6)
    assert second.cables.cable.tolist() == first.cables.cable.tolist()
    assert second.cables.length_m[1] == 3120
    work = cableplan.diff(first, second)
    assert work.changes.change.tolist() == ["relabel"]  # its labels give its length
    assert work.orders.empty


def test_a_spans_length_is_corrected_in_its_tie(tmp_path):
    site = save("subject,event,value\nC000002,length,3120", tmp_path, "site.csv")
    with pytest.raises(cableplan.InputError, match="C000002 is a span; correct the tie campus"):
        campus(baseline=campus(fiber="OS2"), top={"site": str(site)}, fiber="OS2")
