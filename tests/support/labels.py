"""Reading labels back: as rows, as a PDF's text, and as pictures."""

import re
from contextlib import closing

import numpy as np
import pypdfium2

from support import design, run, save

DOTS_PER_M = 300 / 0.0254
FLOOR = {"rows": [{"racks": "A[1-2]", "x": 0, "y": 0}, {"racks": "N1", "x": 6, "y": 0}]}


def two_hosts(gpu=None, **top):
    """16 cords from racks A1 and A2 to one switch in N1, in two bundles."""
    hosts = {"racks": "A[1-2]", "per_rack": 1} | (gpu or {})
    return design(2, {"spine": None, "rails": 1, "leaf": {"racks": "N1"}}, gpu=hosts, floor=FLOOR, **top)


def planned(tree, folder, only="tables"):
    result = run("plan", save(tree, folder), "-o", folder / "out", "--only", only)
    assert result.exit_code == 0, result.output
    return folder / "out"


def printed(stored, file, *options):
    result = run("labels", stored, "-o", file, *options)
    assert result.exit_code == 0, result.output
    return file


def page_texts(file):
    with closing(pypdfium2.PdfDocument(file)) as pdf:
        return [re.sub(r"\s+", " ", page.get_textpage().get_text_range()) for page in pdf]


def page_images(file, grayscale=True):
    with closing(pypdfium2.PdfDocument(file)) as pdf:
        for page in pdf:
            yield np.array(page.render(scale=300 / 72, grayscale=grayscale, rev_byteorder=True).to_numpy()).squeeze()


def area(stock, position, origin=(0, 0), size=None, inset=0.0):
    """The pixels of a label, or of a part of it, as an index into its page."""
    row, column = divmod(position, stock.grid[0])
    corner = np.array(stock.origin or (0, 0)) + np.array([column, row]) * (stock.pitch or (0, 0)) + origin
    box = np.array([corner + inset, corner + (size or stock.label) - inset]) * DOTS_PER_M
    (left, top), (right, bottom) = box.round().astype(int)
    return np.s_[top:bottom, left:right]
