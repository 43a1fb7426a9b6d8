"""The catalogs and samples that ship with the package."""

from pathlib import Path
from typing import Literal


def shipped(folder: Literal["catalogs", "samples"]) -> Path:
    package = Path(__file__).parent.parent
    in_wheel = package / "data" / folder
    # An editable install has them beside the package instead.
    return in_wheel if in_wheel.is_dir() else package.parent / folder
