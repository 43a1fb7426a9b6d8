"""The many spellings of one port's name."""

import re
from functools import lru_cache

_INFINIBAND_ADAPTER = re.compile(r"mlx\d|ib(?!\d+/)")
LONG_FORMS = {
    **dict.fromkeys(("e", "et", "eth"), "ethernet"),
    **dict.fromkeys(("ma", "mgmt"), "management"),
    **dict.fromkeys(("gi", "gig", "gige"), "gigabitethernet"),
    **dict.fromkeys(("te", "tengige"), "tengigabitethernet"),
    "fa": "fastethernet",
    "ge": "gigabitethernet",  # this and the next four are Comware's
    "xge": "ten-gigabitethernet",
    "wge": "twenty-fivegige",
    "fge": "fortygigabitethernet",
    "hge": "hundredgigabitethernet",
    "twe": "twentyfivegige",
    **dict.fromkeys(("fo", "fortygige"), "fortygigabitethernet"),
    **dict.fromkeys(("hu", "hundredgige"), "hundredgigabitethernet"),
    **dict.fromkeys(("p", "port"), ""),
}


@lru_cache(maxsize=20_000)  # Models share most of their port names.
def port_key(name: str) -> str:
    """The same for `Et1/1` and `Ethernet1/1`, `Port 07` and `7`, and `HCA-1` and `mlx5_0`."""
    if re.fullmatch(r"eth\d+", name):  # Linux's own, which a switch may have beside Ethernet0
        return name
    key = "".join(name.casefold().split())
    if blade := re.fullmatch(r"blade(\d+)_?port(\d+)/(\d+)", key):
        key = "l{}/u{}/{}".format(*blade.groups())
    if adapter := re.fullmatch(r"hca-?(\d{1,4})(/.*)?", key):
        key = f"mlx5_{int(adapter[1]) - 1}{adapter[2] or ''}"
    if _INFINIBAND_ADAPTER.match(key):
        return re.sub(r"/p?(\d+)$", lambda port: "" if port[1] == "1" else f"/{port[1]}", key)
    key = re.sub(r"(?<=\d)[-_/:.]?p(?:ort)?(?=\d)", "p", key)  # OSFP1-P2 and OSFP1 port 2 are OSFP1P2
    key = re.sub(r"^[a-z]+(?=\d)", lambda start: LONG_FORMS.get(start[0], start[0]), key)
    return re.sub(r"(?<!\d)0+(?=\d)|\.0$", "", key)  # .0 is the logical unit of a Junos port


def is_infiniband_adapter(name: str) -> bool:
    return bool(_INFINIBAND_ADAPTER.match(port_key(name)))
