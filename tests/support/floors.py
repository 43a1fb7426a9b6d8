"""One link on a floor of the test's own."""

from support import OSFP, design, model

ROW = {"racks": "A[1-5]", "x": 0, "y": 0}


SECOND_ROW = {"racks": "B[1-5]", "x": 0, "y": 3}


def one_link(switch_rack, floor, media="multimode", side="rear"):
    """A host at the bottom of A1, and a switch at the top of its rack."""
    return design(
        1,
        {"speed": "800G", "leaf": {"racks": switch_rack}, "spine": None},
        "H",
        "S",
        gpu={"racks": "A1"},
        models={"H": model("server", 1, OSFP | {"side": side}), "S": model("switch", 1, OSFP)},
        floor={"rows": [ROW]} | floor,
        parts={"media": [media]},
    )


def tray(name, *path, **keys):
    return {"name": name, "path": path} | keys


OVER_A, OVER_B = tray("a", [0, 0.6], [3, 0.6]), tray("b", [0, 3.6], [3, 3.6])
