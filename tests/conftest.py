import gc

import pytest
from hypothesis import settings
from support import sample_plan

gc.set_threshold(100_000)  # as the command does: looking for cycles less often saves a fifth of the time
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def superpod():
    return sample_plan("superpod-127")
