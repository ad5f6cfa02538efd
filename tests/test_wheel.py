import shutil
import subprocess
import sys
import zipfile

from runs import ROOT

NOT_SHIPPED = (".*", "__pycache__", "*.egg-info", "build", "dist", "tests", "bench", "docs", "examples")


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
