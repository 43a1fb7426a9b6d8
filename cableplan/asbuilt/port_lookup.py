"""Finding the planned port that a capture means by a name or a number."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from cableplan.asbuilt.names import port_family
from cableplan.asbuilt.planned import Planned, PlannedPorts
from cableplan.catalog.port_spelling import port_key
from cableplan.core.rows import each, group_ids
from cableplan.core.tables import Bools, Ints, Texts, arrays


class PortNames:
    """Finds a planned port by its number, name or alias. An exact spelling wins, and an ambiguous one finds none."""

    def __init__(self, planned: Planned, numbers: Ints, renamed: Mapping[str, str]) -> None:
        port = arrays(planned.ports)
        self._device, self._numbers, self._renamed = port[PlannedPorts.device], numbers, renamed
        aliases = pd.Series(port[PlannedPorts.aliases], dtype=object).str.split(";").explode()
        aliases = aliases[aliases != ""]
        # The ports' own names, and then their aliases, each as (rows of the ports, texts).
        self._spellings = [
            (np.arange(len(numbers)), port[PlannedPorts.port]),
            (aliases.index.to_numpy(), aliases.to_numpy()),
        ]

    def find(self, device: Ints, names: Texts, is_infiniband: Bools | bool = False) -> Ints:
        """The row of each named port of each device, or -1."""
        names = each(names, self._rename)
        # InfiniBand tools call a switch's port by its flat number, so that is tried first.
        numbered = np.flatnonzero(self._numbers)
        flat_numbers = self._numbers[numbered].astype(str).astype(object)
        rows = self._among(numbered, flat_numbers, np.where(is_infiniband, device, -1), names)
        # Then names and aliases as they are written, and last their looser keys.
        for normalize in (str.casefold, port_key):
            for ports, spellings in self._spellings:
                unfound = np.flatnonzero((rows < 0) & (device >= 0))
                if len(unfound):
                    keys, asked = each(spellings, normalize), each(names[unfound], normalize)
                    rows[unfound] = self._among(ports, keys, device[unfound], asked)
        return rows

    def has_family(self, device: Ints, names: Texts, is_infiniband: Bools | bool = False) -> Bools:
        """Whether the device has ports that are named in the same way."""
        asked = pd.MultiIndex.from_arrays([device, each(each(names, self._rename), port_family)])
        ports, spellings = (np.concatenate(column) for column in zip(*self._spellings, strict=True))
        families = each(spellings, port_family)
        distinct = group_ids(self._device[ports], families)[1]
        is_known = asked.isin(list(zip(self._device[ports][distinct], families[distinct], strict=True)))
        is_number = is_infiniband & each(names, str.isdigit, bool)
        return np.asarray(is_known | (is_number & np.isin(device, self._device[self._numbers > 0])))

    def _rename(self, name: str) -> str:
        return self._renamed.get(name.casefold(), name)

    def _among(self, rows: Ints, keys: Texts, device: Ints, names: Texts) -> Ints:
        """For each device and name, the one of `rows` that is on that device and has that key, or -1."""
        ids, _ = group_ids(np.r_[self._device[rows], device], np.r_[keys, names])
        known, asked = ids[: len(rows)], ids[len(rows) :]
        row_of_id = np.full(len(ids) + 1, -1)
        row_of_id[known] = rows
        is_ambiguous = row_of_id[known] != rows  # another port has the same key, and overwrote this one
        row_of_id[known[is_ambiguous]] = -1
        return row_of_id[asked]
