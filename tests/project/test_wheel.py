import os
import subprocess
import sys
import zipfile

from support import ROOT


def test_the_wheel_runs_the_job_away_from_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert [name for name in wheel.namelist() if "__pycache__" in name] == []

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    assert python("-c", "import cableplan; print(cableplan.__file__)").startswith(str(tmp_path))
    python("-m", "cableplan", "new", "pod", "--from", "superpod-127")
    assert "34,748 W maximum" in python("-m", "cableplan", "check", "pod.yaml")
