"""A command imports only what its job needs. benchmarks/ has the times."""

import subprocess
import sys

from support import SAMPLES

REPORT_IMPORTS = """
import sys
from cableplan.cli.main import main
try:
    main()
finally:
    print(*(name for name, module in sys.modules.items() if module))
"""


def test_planning_tables_leaves_the_slow_imports_out_and_warns_of_nothing(tmp_path):
    arguments = ["plan", SAMPLES / "starter.yaml", "-o", tmp_path, "--only", "tables"]
    result = subprocess.run([sys.executable, "-c", REPORT_IMPORTS, *arguments], capture_output=True, text=True)
    imported = set(result.stdout.splitlines()[-1].split())
    assert (result.returncode, result.stderr, "pandas" in imported) == (0, "", True)
    slow = {"scipy", "reportlab", "xlsxwriter", "jinja2", "rich", "soupsieve", "multiprocessing", "cableplan.sheets"}
    assert imported & {*slow, "lxml"} == set()
    unneeded = ("planner.revision", "planner.site", "planner.phases", "planner.addressing", "result.fiber_tests")
    assert imported & {f"cableplan.{name}" for name in unneeded} == set()


def test_the_package_and_the_help_load_no_heavy_library():
    script = "import sys, cableplan.cli.main; dir(cableplan); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"pandas", "scipy", "openpyxl", "pydantic"}.isdisjoint(imported)
