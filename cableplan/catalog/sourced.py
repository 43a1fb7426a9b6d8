"""The keys that say what a catalog entry's figures rest on."""

from cableplan.catalog.forms import EvidenceField
from cableplan.core.fields import Listed, Text
from cableplan.core.schema import Schema


class Sourced(Schema):
    evidence: EvidenceField = "user"
    """What its figures rest on: vendor, secondhand, unconfirmed, generic or user."""
    unconfirmed: Listed[Text] | None = None
    """The keys whose values have no source."""
    source: Text | None = None
    """Where its figures come from."""
    note: Text | None = None
    """Anything else worth knowing."""
