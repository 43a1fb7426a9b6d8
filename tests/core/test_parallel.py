import multiprocessing
import os
import signal
import sys
import time

import pytest

from cableplan.core.errors import InputError, Place, refusal
from cableplan.core.parallel import run_all

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="jobs only fork on Linux")


def test_every_job_runs_in_a_process_of_its_own(tmp_path):
    jobs = {name: lambda name=name: (tmp_path / name).write_text(str(os.getpid())) for name in "abc"}
    assert sorted(run_all(jobs, side_by_side=True)) == ["a", "b", "c"]
    assert len({str(os.getpid()), *(path.read_text() for path in tmp_path.iterdir())}) == 4


def refuse():
    raise refusal(Place("labels"), "does not fit")


@pytest.mark.parametrize(
    ("job", "error", "message"),
    [(refuse, InputError, "labels: does not fit"), (lambda: os.kill(os.getpid(), signal.SIGKILL), OSError, "memory")],
)
def test_a_failure_reaches_the_caller_and_stops_the_other_jobs(job, error, message):
    before = multiprocessing.active_children()
    with pytest.raises(error, match=message):
        list(run_all({"slow": lambda: time.sleep(600), "failing": job}, side_by_side=True))
    assert multiprocessing.active_children() == before
