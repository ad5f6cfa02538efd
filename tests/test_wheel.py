import os
import shutil
import subprocess
import sys
import zipfile

from runs import EXAMPLES, ROOT

NOT_SHIPPED = (
    ".*",
    "__pycache__",
    "*.egg-info",
    "build",
    "dist",
    "tests",
    "bench",
    "docs",
    "examples",
    "training",
)
IN_A_PROJECT = """
import sys, api, evaldesk
from evaldesk.api.app import create_app
client = create_app().test_client()
print("/site/" in evaldesk.__file__, api.OURS, evaldesk.score(sys.argv[1])["gate"]["decision"])
print(client.get("/").status_code)
print(client.post("/v1/score?format=html", data=open(sys.argv[1], "rb")).status_code)
"""


def test_the_wheel_installs_one_name_and_drops_no_file(tmp_path):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(*NOT_SHIPPED))
    files = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
    wanted = {
        f"evaldesk/{path.as_posix()}"
        for path in files
        if len(path.parts) > 1 or path.suffix in (".py", ".typed")
    }
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True, cwd=tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted
        wheel.extractall(tmp_path / "site")

    # From the wheel's own files, in a project that has packages with the names of our folders.
    for name in ("api", "core", "reports"):
        (tmp_path / "project" / name).mkdir(parents=True)
        (tmp_path / "project" / name / "__init__.py").write_text("OURS = False")
    path = {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run(
        [sys.executable, "-c", IN_A_PROJECT, EXAMPLES / "routing.csv"],
        cwd=tmp_path / "project",
        env=os.environ | path,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == ["True", "False", "hold", "200", "200"], done.stderr
