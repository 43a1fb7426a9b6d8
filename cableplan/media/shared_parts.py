"""What a part that several links share takes from them."""

from collections import defaultdict

import numpy as np

from cableplan.core.rows import index_of
from cableplan.core.tables import Ints, Texts, texts

_STATUSES = texts(("existing", "supplied", "new"))


def least(part: Ints, values: Ints) -> Ints:
    """For each part, the least of the values given for it. Parts are numbered from 0, and each has a value."""
    found = np.full(part.max(initial=-1) + 1, np.iinfo(np.int64).max)
    np.minimum.at(found, part, values)
    return found


def greatest(part: Ints, values: Ints) -> Ints:
    return -least(part, -values)


def joined(part: Ints, names: Texts) -> Texts:
    """For each part, its distinct names in order, with semicolons between them."""
    distinct: dict[int, dict[str, None]] = defaultdict(dict)
    for number, name in zip(part.tolist(), names, strict=True):
        distinct[number][name] = None
    return texts(";".join(distinct[number]) for number in range(len(distinct)))


def earliest(part: Ints, statuses: Texts) -> Texts:
    """A part exists if any of its links does, and is bought only if all of them are new."""
    return np.asarray(_STATUSES[least(part, index_of(_STATUSES, statuses))])
