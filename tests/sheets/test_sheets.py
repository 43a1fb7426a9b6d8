"""Sheets as people save and type them give the clean sheet's result, or a message that names the cell and the cause."""

import csv
import datetime
import io
import subprocess
import zipfile

import openpyxl
import pytest
from support.deliverables import needs_libreoffice

from cableplan import InputError
from cableplan.core.notices import listening
from cableplan.core.units import parse_length
from cableplan.sheets.devices import read_devices
from cableplan.sheets.links import read_links
from cableplan.sheets.rows import place_of

HEADER = ["a_device", "a_port", "z_device", "z_port", "length"]
ROWS = [["gpü1", "p1", "leaf1", "1/1", "2.5"], ["gpü1", "p2", "leaf2", "1/1", "10"], ["NA", "010", "leaf2", "1/2", ""]]
LINKS = [("gpü1", "p1", "leaf1", "1/1", 2.5), ("gpü1", "p2", "leaf2", "1/1", 10), ("NA", "010", "leaf2", "1/2", 0)]
PLACED = [("other", "DGX H100", "010", 3), ("sw1", "QM9700", "NA", 12), ("tall", "DGX H100", "NA", 1)]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(content, name="sheet.csv"):
        text = content if isinstance(content, str | bytes) else as_csv(content)
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return save


def workbook(path, merges=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cells in merges:
        book.worksheets[0].merge_cells(cells)
    book.save(path)
    return path


def tuples(frame, *columns):
    return list(frame[list(columns)].fillna(0).itertuples(index=False, name=None))


def links(path, **options):
    return tuples(read_links(path, **options), *HEADER[:4], "length_m")


def placed(path):
    return tuples(read_devices(path), "device", "model", "rack", "u")


def complaint(read, path, **options):
    with pytest.raises(InputError) as caught:
        read(path, **options)
    return str(caught.value)


CLEAN = as_csv([HEADER, *ROWS])
SAME_LINKS = {
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.encode("cp1252"),
    "unicode text": as_csv([HEADER, *ROWS], "\t").encode("utf-16"),
    "old mac line ends": CLEAN.replace("\r\n", "\r"),
    "semicolons and decimal commas": "Hall A, rev. 2, draft\n" + as_csv([HEADER, *ROWS], ";").replace("2.5", "2,5"),
    "stated separator": "sep=|\n" + as_csv([HEADER, *ROWS], "|"),
    "stray spaces": CLEAN.replace(",", " \N{NO-BREAK SPACE}, "),
    "mid-sheet": [["Cabling"], [], *(["", "", *row] for row in [HEADER, ROWS[0], [], *ROWS[1:], ["Total", "3"]])],
    "repeated header": [HEADER, ROWS[0], ["Page 2"], HEADER, *ROWS[1:]],
    "second table": [HEADER, ROWS[0], [], *(row[::-1] for row in [HEADER, *ROWS[1:]])],
    "two rows": [["Source", "", "Destination", "", "Length"], ["Device", "Port", "Device", "Port", ""], *ROWS],
    "two rows, z first": [["To", "", "From", "", ""], ["Name", "Port", "Name", "Port", "Length"]]
    + [[*row[2:4], *row[:2], row[4]] for row in ROWS],
    "row of units": [HEADER, ["", "", "", "", "(cm)"], [*ROWS[0][:4], 250], [*ROWS[1][:4], "10 m"], ROWS[2]],
    "filled down": [HEADER, ROWS[0], ["", *ROWS[1][1:]], ["NA", "010", "", "1/2", "n/a"]],
    "ditto": [HEADER, ROWS[0], ['"', *ROWS[1][1:]], ROWS[2]],
    "both directions": [HEADER, [*ROWS[0][:4], ""], *ROWS[1:], ["LEAF1", "1/1", "GPÜ1", "P1", "2.5"]],
    "unused ports": [HEADER, *ROWS, ["leaf2", "1/3"], ["leaf2", "1/4", "spare", "-"]],
    "kept as text": CLEAN.replace("010", '="010"'),
    "ends in one cell": [["From", "To", "Length"], *([f"{r[0]}:{r[1]}", f"{r[2]}:{r[3]}", r[4]] for r in ROWS)],
    "host before its port": CLEAN.replace(",p", ",gpü1 p"),
}


@pytest.mark.parametrize("content", SAME_LINKS.values(), ids=SAME_LINKS)
def test_a_link_list_reads_the_same_however_it_is_written(saved, content):
    assert links(saved(content)) == LINKS


@pytest.mark.parametrize(
    "header",
    [
        "#Fields:StartDevice,StartPort,EndDevice,EndPort,Cable Length",
        "STARTDEVICE,STARTPORT,ENDDEVICE,ENDPORT,LENGTH (M)",
        "Node,Node Interface,Peer Node,Peer Interface,length_m",
        "Source,Port,Destination,Port,Length",
        "A-End Device,A-End Port,B-End Device,B-End Port,Length",
        "Device A,Termination A,Device B,Termination B,Length",
        "side_a_device,side_a_name,side_b_device,side_b_name,length",
        "Server,Server Port,Switch,Switch Port,Len",
        "Local Host Name,Local Port #,Remote Host Name,Remote Port #,Distance",
        "Device 1,Port 1,Device 2,Port 2,Length",
        "A-Node Name,A-Port,Z-Node Name,Z-Port,Length",
    ],
)
def test_columns_go_by_their_usual_names(saved, header):
    assert links(saved([header.split(","), *ROWS])) == LINKS


def test_data_that_reads_like_a_header_is_data(saved):
    rows = [["node1", "port1", "node2", "port2"], ["host1", "port2", "leaf2", "port1"]]
    assert tuples(read_links(saved([HEADER[:4], *rows])), *HEADER[:4]) == list(map(tuple, rows))


def test_a_netbox_cable_export(saved):
    text = (
        "ID,Label,Termination A,Termination B,Device A,Device B,Rack A,Rack B,Location A,Location B,"
        "Status,Type,Length\n"
        "7,,eth0 (front),swp1,gpu1 (A-100),leaf1,R1,R2,Hall 1,Hall 1,Connected,CAT6,10 ft\n"
        "8,,PSU1,Outlet 4,gpu1 (A-100),pdu1,R1,R1,Hall 1,Hall 1,Connected,Power,\n"
    )
    found = read_links(saved(text))
    assert tuples(found, *HEADER[:4], "length_m", "z_rack", "z_room", "status") == [
        ("gpu1", "eth0", "leaf1", "swp1", 3.048, "R2", "Hall 1", "")
    ]
    assert "cell D2: holds several ports" in complaint(read_links, saved(text.replace("swp1", '"swp1,swp2"')))


@pytest.mark.parametrize(
    ("heading", "cell", "gbps"),
    [
        ("Speed", "400", 400),
        ("BandWidth", "40000", 40),
        ("Speed", "1000", 1),
        ("Speed", "1600", 1600),
        ("Speed (Mb/s)", "200,000", 200),
        ("Speed", "25000000", 25),
        ("Speed", "NDR", 400),
        ("Speed", "100GBASE-SR4", 100),
        ("Speed", "1.6 Tb/s", 1600),
    ],
)
def test_speeds(saved, heading, cell, gbps):
    assert read_links(saved([[*HEADER, heading], [*ROWS[0], cell]])).speed_gbps.item() == gbps


@pytest.mark.parametrize(
    ("text", "meters"),
    [
        ("9' 6\"", 2.8956),
        ("9 ft 6 in", 2.8956),
        ("-1'-6\"", -0.4572),
        ("1.200,5", 1200.5),
        ("1 200 mm", 1.2),
        ("3E+01", 30),
    ],
)
def test_lengths(text, meters):
    assert parse_length(text) == pytest.approx(meters)


@pytest.mark.parametrize(
    "port", ["2-Jan", "Jan-32", "1/2/2026", "01.02.2026", "2026-01-02", "02. Jan", "46024", "1:02:00"]
)
def test_a_port_that_became_a_date_is_named(saved, port):
    path = saved([HEADER, ROWS[0], [*ROWS[1][:3], port]])
    assert f'sheet.csv:3: cell D3: "{port}" is a date or time: Excel' in complaint(read_links, path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([HEADER, *ROWS, ["a", "1", "", "1/9"]], "cell C5: names no device"),
        ([HEADER, *ROWS, ["a", "1", "b", ""]], "cell D5: names no port"),
        ([HEADER, ["a", "1", "A", "1"]], "cell D2: joins a port to itself"),
        ([HEADER, ROWS[0], [*ROWS[0][:4], "3"]], "cell E3: lists the link of row 2 again with another length"),
        ([HEADER, [*ROWS[0][:4], "1,250"]], "could mean 1250 or 1.250"),
        ([HEADER, ["=cmd()", *ROWS[0][1:]]], "cell A2: '=cmd()' may not begin with ="),
        ([[*HEADER, "status"], [*ROWS[0], "exsting"]], 'cell F2: "exsting" is no status'),
        (
            [[*HEADER, "A interface"], [*ROWS[0], "x"]],
            'columns B ("a_port") and F ("A interface") could each be a_port',
        ),
        ([["Notes"], HEADER[:3], ROWS[0][:3]], "sheet.csv:2: has no column for z_port"),
        (CLEAN.replace("2.5", "2,5"), "sheet.csv:2: has more cells than the header"),
        (CLEAN.replace("p2", '"p2'), 'sheet.csv:3: a quote (") opens here'),
        ("<html><table>", "is a web page"),
        (b"PK\x03\x04 cut off", "is damaged"),
        (b"\xd0\xcf\x11\xe0 cut off", "is damaged"),
    ],
)
def test_what_cannot_be_read_safely_is_refused(saved, content, cause):
    assert cause in complaint(read_links, saved(content))


def test_a_mapping_settles_columns_by_heading_or_letter(saved):
    rows = [["Gerät", "Anschluss", "Gegenstelle", "Dort", "Länge"], *ROWS]
    by_heading = dict(zip(HEADER, rows[0], strict=True))
    assert links(saved(rows), mapping=by_heading) == LINKS
    for content in (rows, ROWS):
        assert links(saved(content), mapping=dict(zip(HEADER, "ABCDE", strict=True))) == LINKS


def test_a_workbook_gives_the_links_of_all_its_sheets_with_their_cells(tmp_path):
    first = [["Hall"], HEADER, ROWS[0], [None, *ROWS[1][1:4], 10]]
    path = workbook(tmp_path / "b.xlsx", ["A1:E1", "A3:A4"], One=first, Notes=[["Ask Ops"]], Two=[HEADER, ROWS[2]])
    assert links(path) == LINKS
    assert str(place_of(read_links(path), 2, "z_port")) == f'{path}:2: sheet "Two", cell D2'
    assert links(path, sheet="two") == LINKS[2:]
    assert "did you mean Two" in complaint(read_links, path, sheet="Twoo")


@pytest.mark.parametrize(
    ("cell", "cause"),
    [(datetime.date(2026, 1, 2), "is a date"), ("#REF!", "a formula that failed"), ("=B2", "never worked out")],
)
def test_what_excel_made_of_a_cell_is_named(tmp_path, cell, cause):
    path = workbook(tmp_path / "b.xlsx", Links=[HEADER, [*ROWS[0][:3], cell, 2]])
    assert 'sheet "Links", cell D2' in complaint(read_links, path) and cause in complaint(read_links, path)


def test_a_workbook_past_a_limit_is_refused_before_it_is_read(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(tmp_path / "far.xlsx")
    assert "row 1,048,576 and column XFD, over the limit" in complaint(read_links, tmp_path / "far.xlsx")
    monkeypatch.setattr("cableplan.sheets.workbooks.MAX_UNPACKED_BYTES", 10_000)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 20_000)
    assert "unpacks to 20,000 bytes" in complaint(read_links, tmp_path / "packed.xlsx")


def test_a_file_past_a_limit_is_refused(saved, monkeypatch):
    with (path := saved("")).open("wb") as file:
        file.truncate(200_000_001)
    assert "over the limit of 200,000,000 bytes" in complaint(read_links, path)
    monkeypatch.setattr("cableplan.sheets.links.MAX_LINKS", 2)
    assert "over 2 links" in complaint(read_links, saved(CLEAN))


@pytest.mark.parametrize(
    "text",
    [
        "device,model,rack,u\nsw1,QM9700,NA,12\ntall,DGX H100,NA,1\nother,DGX H100,010,3",
        "Rack;RU;Host name;Model\nNA;U12;sw1;QM9700\n;11;;\n;U01-U08;tall;DGX H100\nSecond row\n010;3 U;other;",
        "ID,Name,Status,Rack,Role,Type,U Height,Position (U),Parent Device\n1,sw1,Active,NA,Leaf,QM9700,1,12.0,\n"
        "2,tall,Active,NA,GPU Server,DGX H100,8,U1,\n"
        "3,other,Active,010,,DGX H100,8,3.0,\n4,blade,Active,010,,B,0,,other",
    ],
)
def test_a_list_of_devices(saved, text):
    assert sorted(placed(saved(text))) == PLACED


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a,X,R1,1\nA,X,R1,2", "cell A3: A is also at cell A2"),
        ("a,X,R1,1\nb,X,R1,2\nc,X,,3", "cell C4: gives a unit and no rack"),
        ("a,X,R1,8-Jan", 'cell D2: "8-Jan" is a date'),
        ("a,X,R1,12.5", 'cell D2: cannot read "12.5" as rack units'),
        ("", "has no devices under this header"),
    ],
)
def test_a_bad_list_of_devices(saved, rows, cause):
    assert cause in complaint(read_devices, saved(f"device,model,rack,u\n{rows}"))


@pytest.fixture
def elevation(tmp_path):
    """Two racks that share a scale; the model of one device is in a list on another sheet."""
    rows = [["Row 1"], ["U", "Rack NA", None, "010"], *([u] for u in range(12, 0, -1))]
    rows[2] += ["sw1 (QM9700)"]
    rows[3] += ["blank"]
    rows[4] += [None, None, "other"]
    rows[6] += ["tall\nDGX H100"]
    racks = [["rack", "x", "y"], *([n, n, 0] for n in range(6, 0, -1))]
    listed = [["device", "model"], ["other", "DGX H100"]]
    return workbook(tmp_path / "racks.xlsx", ["B7:B14", "D5:D12"], Elevation=rows, Racks=racks, Models=listed)


def test_an_elevation_with_merged_cells(elevation):
    assert placed(elevation) == PLACED
    assert read_devices(elevation).height_u.tolist() == [8, 1, 8]
    assert place_of(read_devices(elevation), 2, "u").key == 'sheet "Elevation", cell B7'


def converted(path, kind):
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, path.name]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True, timeout=120)
    return path.with_suffix(f".{kind}")


@needs_libreoffice
def test_an_elevation_in_other_formats(elevation):
    for kind in ("ods", "xls"):  # in one test, as making the profile takes most of the time
        assert placed(converted(elevation, kind)) == PLACED


@needs_libreoffice
def test_a_failed_formula_in_an_old_workbook_is_read_as_empty_with_a_warning(tmp_path):
    path = converted(workbook(tmp_path / "old.xlsx", Links=[HEADER, [*ROWS[0][:4], "=1/0"]]), "xls")
    with listening() as heard:
        assert links(path) == [(*LINKS[0][:4], 0)]
    [warning] = heard
    assert 'sheet "Links", cell E2' in warning.message and "read as empty" in warning.message


def test_a_count_of_models_under_an_elevation_is_no_price_list(saved):
    text = "U,A1\n4,a\n3,\n2,\n1,\n\nModel,Total\nQM9700,1"
    assert tuples(read_devices(saved(text)), "device", "rack", "u") == [("a", "A1", 4)]


def test_elevations_in_bands_with_their_own_scales_and_both_faces(saved):
    text = ",A1,,,\n,Front,Rear,,A2\nU4,a,a,U4,\nU3,a,a,U3,c\nU2,,b,U2,\nU1,,,U1,\n\nRU,B1 (rear)\n1,d\n2,\n3,\n4,e\n"
    assert tuples(read_devices(saved(text)), "device", "rack", "u", "face") == [
        ("a", "A1", 3, "front"),
        ("b", "A1", 2, "rear"),
        ("c", "A2", 3, ""),
        ("d", "B1", 1, ""),
        ("e", "B1", 4, ""),
    ]
