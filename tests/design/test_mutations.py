"""However a design or a sheet is mangled, the result is a plan or a message, and never a traceback."""

import copy
import shutil
from contextlib import suppress
from functools import cache

import openpyxl
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import OSFP, SAMPLES, design, model, plan, run, save

import cableplan
from cableplan.core.yamlfile import read_yaml
from cableplan.sheets.design_prices import read_design_prices

mutating = settings(max_examples=40, phases=[Phase.generate])  # Shrinking whole plans takes minutes.

ODD = st.sampled_from(
    [
        *("", " ", "0", "-1", "1", "2.5", "48", "1e9", "99999999999999999999", "nan", "inf", "1,5", "5%", "U0", "U101"),
        *("x", "*", "[", "A[9-1]", "{n}", "=1+1", "a;b", '"', "NA", "#REF!", "2026-01-02", "1-4", "1,2", "10 ft"),
        *("rack", "Port", "U", "front", "PDU", "QM9700", "dgx01", "0101", "swp1", "400G", "é²٣", "a\nb", "x" * 300),
    ]
)
SHEETS = {
    "racks": "rack,x,y,front,power_kw,room\nA1,0,0,south,45,hall\nA2,0.6,0,south,45,hall\nB1,0,2.4,north,20,hall",
    "devices": "device,model,rack,u,top u,status\ndgx01,DGX H100,A1,3,10,new\nleaf,QM9700,A2,40,,\nspine,QM9700,B1,,9,",
    "links": "a_device,a_port,a_rack,a_u,z_device,z_port,z_model,speed,length,part\n"
    "dgx01,mlx5_0,A1,3,leaf,1/1/1,QM9700,400G,,\nleaf,1/30/1,A2,40,spine,1/1/1,QM9700,NDR,12 m,",
    "prices": "part,price,currency\nQM9700,100.50,USD\nDGX H100,2000,USD",
}
LISTED = """format: 1
name: listed
floor: {racks: racks.csv}
devices: devices.csv
fabrics: {f: {topology: listed, protocol: infiniband, speed: 400G, links: links.csv}}
parts: {prices: prices.csv}
"""
FLOOR = {
    "tiles": {"size": "0.6", "first": "A1"},
    "aisles": {"hot": "1.2", "cold": "1.8"},
    "rooms": {"east": {"x": "30", "y": "0"}},
    "rows": [
        {"racks": "A[1-2]", "tile": "B2", "room": "west", "blocked_u": "1-2"},
        {"racks": "B1", "along": "+x"},
        {"racks": "C1", "x": "0", "y": "0", "angle": "30", "room": "east", "width": "0.8"},
    ],
    "ties": [{"name": "duct", "from": "west", "to": "C1", "length": "40", "carries": ["fiber"]}],
    "keep_out": [{"name": "column", "outline": [["2", "1"], ["2.5", "2"]]}],
    "pass_through": "true",
}


def plans_or_refuses(path):
    with suppress(cableplan.InputError):
        assert len(cableplan.plan(cableplan.load_design(path)).links)


def paths_in(tree, path=()):
    children = tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else ()
    return [found for key, child in children for found in [(*path, key), *paths_in(child, (*path, key))]]


@st.composite
def mangled_rows(draw, rows):
    rows = copy.deepcopy(rows)
    for _ in range(draw(st.integers(1, 2))):
        row, column = draw(st.integers(0, len(rows) - 1)), draw(st.integers(0, len(rows[0]) - 1))
        match draw(st.sampled_from(["cell", "cell", "cell", "column", "repeat", "blank", "shift", "turn"])):
            case "cell":
                rows[row][column] = draw(ODD)
            case "column":
                value = draw(ODD)
                rows = [rows[0], *([*each[:column], value, *each[column + 1 :]] for each in rows[1:])]
            case "repeat":
                rows.append(list(rows[row]))
            case "blank":
                rows[row] = [""] * len(rows[0])
            case "shift":
                rows[row] = ["", *rows[row][:-1]]
            case "turn":
                rows = [list(each) for each in zip(*rows, strict=True)]
    return rows


@st.composite
def mangled_bytes(draw, data):
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.sampled_from([0, 1, 9, len(data)])) :]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("mangled")


def with_sheets(folder):
    for name, text in SHEETS.items():
        save(text, folder, f"{name}.csv")
    shutil.copy(SAMPLES / "colo-layout.xlsx", folder)
    return save(LISTED, folder)


def test_what_is_mangled_here_plans_as_it_is(folder):
    assert not cableplan.plan(cableplan.load_design(with_sheets(folder))).has_errors
    assert not cableplan.plan(cableplan.load_design(save(on_floor(), folder))).has_errors


def on_floor():
    return read_yaml(SAMPLES / "budget.yaml").tree | {
        "floor": copy.deepcopy(FLOOR),
        "hosts": {"gpu": {"model": "DGX H100", "count": "3", "racks": "A1,C1", "per_rack": "2"}},
    }


def with_mangled_sheet(folder, name, data):
    path = with_sheets(folder)
    rows = data.draw(mangled_rows([line.split(",") for line in SHEETS[name].splitlines()]))
    save("\n".join(map(",".join, rows)), folder, f"{name}.csv")
    return path


@pytest.mark.parametrize("name", ["racks", "devices", "links"])
@mutating
@given(data=st.data())
def test_a_mangled_sheet(folder, name, data):
    plans_or_refuses(with_mangled_sheet(folder, name, data))


@cache
def plans_with_prices(path, lines):
    """Most changes leave the same prices, which need planning only once."""
    plans_or_refuses(path)


@mutating
@given(data=st.data())
def test_mangled_prices(folder, data):
    path = with_mangled_sheet(folder, "prices", data)
    with suppress(cableplan.InputError):
        lines = read_design_prices(folder / "prices.csv").lines
        plans_with_prices(path, tuple(line._replace(place=None) for line in lines))


@settings(mutating, max_examples=20)
@given(data=st.data())
def test_a_mangled_list_is_imported_or_refused(folder, data):
    with_mangled_sheet(folder, "links", data)
    if run("import", folder / "links.csv", "-o", folder / "imported", "--force").exit_code == 0:
        plans_or_refuses(folder / "imported" / "design.yaml")


@settings(mutating, max_examples=15)
@given(data=st.data())
def test_a_mangled_workbook(folder, data):
    book = openpyxl.load_workbook(SAMPLES / "colo-layout.xlsx")
    sheet = book[data.draw(st.sampled_from(book.sheetnames))]
    filled = [cell.coordinate for row in sheet.iter_rows() for cell in row if cell.value is not None]
    sheet[data.draw(st.sampled_from(filled))] = data.draw(ODD | st.floats(-1e9, 1e9) | st.dates() | st.booleans())
    book.save(folder / "colo-layout.xlsx")
    plans_or_refuses(shutil.copy(SAMPLES / "colo.yaml", folder))


def mangled(tree, path, value):
    """A copy with the value at the path. None removes the key."""
    tree = node = copy.deepcopy(tree)
    for key in path[:-1]:
        node = node[key]
    if value is None:
        del node[path[-1]]
    else:
        node[path[-1]] = value
    return tree


@pytest.mark.parametrize("sample", ["colo", "floor"])
@mutating
@given(data=st.data())
def test_a_mangled_design(folder, sample, data):
    with_sheets(folder)
    tree = on_floor() if sample == "floor" else read_yaml(SAMPLES / "colo.yaml").tree
    path = data.draw(st.sampled_from(paths_in(tree)))
    value = data.draw(ODD | st.sampled_from([[], {}, [[]], ["x"], {"x": "1"}, None]))
    plans_or_refuses(save(mangled(tree, path, value), folder))


FULL = design(
    4,
    {"rails": 2, "planes": 1, "hosts_per_unit": 2, "leaf": {"racks": "N1", "uplinks": 8}, "spine": {"count": 2}},
    gpu={"racks": "A*", "per_rack": 2, "omit": "gpu-004"},
    floor={
        "rack": {"height_u": 42, "depth": 1.2, "power_kw": 40},
        "rows": [{"racks": "A[1-2],N1", "x": 0, "y": 0, "front": "-y"}],
        "trays": [{"name": "t", "path": [[0, 0.6], [2, 0.6]], "height": 3, "carries": ["fiber"]}],
    },
    lengths={"margin": "5%", "service_loop": 1},
    parts={"media": ["dac", "multimode"], "vendors": ["nvidia"], "spares": "1%"},
    models={"QM9700": model("switch", 8, OSFP)},
)


@settings(mutating, max_examples=300)
@given(
    st.sampled_from(paths_in(FULL)),
    st.sampled_from([None, "", "0", "-1", "1", "3", "999999", "x", "*", "{", [], {}, [[]]]),
)
def test_any_single_mistake_is_refused_with_its_line(path, value):
    try:
        assert len(plan(mangled(FULL, path, value)).links)
    except cableplan.InputError as error:
        assert all(problem.place.line for problem in error.problems)


@mutating
@given(data=st.data(), name=st.sampled_from(["design.yaml", "links.csv", "colo-layout.xlsx"]))
def test_a_damaged_file(folder, name, data):
    path = with_sheets(folder)
    (folder / name).write_bytes(data.draw(mangled_bytes((folder / name).read_bytes())))
    plans_or_refuses(shutil.copy(SAMPLES / "colo.yaml", folder) if name.endswith("xlsx") else path)
