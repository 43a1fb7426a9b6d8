"""The QR and Data Matrix codes of cable ids."""

from typing import Any

import numpy as np
import zxingcpp

from cableplan.core.label_fields import LabelCode
from cableplan.core.tables import Bools

QUIET_MODULES = {"qr": 4, "datamatrix": 2}
_FORMATS = {"qr": zxingcpp.BarcodeFormat.QRCode, "datamatrix": zxingcpp.BarcodeFormat.DataMatrix}
# Any of QR's eight masks is valid, and trying them all takes four fifths of the time.
_OPTIONS: dict[str, dict[str, Any]] = {"qr": {"ec_level": "Q", "data_mask": 2}, "datamatrix": {"force_square": True}}


def light_modules(content: str, code: LabelCode) -> Bools:
    """The square symbol, without its quiet zone."""
    symbol = zxingcpp.create_barcode(content, _FORMATS[code], **_OPTIONS[code])
    return np.asarray(symbol.to_image(add_quiet_zones=False)) > 0
