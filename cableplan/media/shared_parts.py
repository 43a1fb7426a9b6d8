"""What a part that several links share takes from them."""

import numpy as np

from cableplan.core.rows import index_of
from cableplan.core.tables import Ints, Texts, texts

_STATUSES = texts(("existing", "supplied", "new"))


def least(part: Ints, values: Ints) -> Ints:
    """For each part, the least of the values given for it. Parts are numbered from 0, and each has a value."""
    found = np.full(part.max(initial=-1) + 1, np.iinfo(np.int64).max)
    np.minimum.at(found, part, values)
    return found


def earliest(part: Ints, statuses: Texts) -> Texts:
    """A part exists if any of its links does, and is bought only if all of them are new."""
    return np.asarray(_STATUSES[least(part, index_of(_STATUSES, statuses))])
