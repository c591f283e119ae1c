import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from sentilab.runs import Run
from tests.tiny import ROOT

LINKED = ("conf", "callbacks", "datamodules", "lightning_modules")


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_the_wheel_has_every_tracked_file_and_runs_elsewhere(tmp_path, toy_arguments):
    tracked = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    files = [name for name in tracked if not (ROOT / name).is_symlink()]  # as where links fail
    for name in files:
        (tmp_path / "copy" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, tmp_path / "copy" / name)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", "dist", "copy"]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(Path("dist").glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
        wheel.extractall("site")
    expected = {name for name in files if name.startswith("sentilab/")}
    expected |= {f"sentilab/{name}" for name in files if name.split("/")[0] in LINKED}
    assert packed == expected

    for name in LINKED:  # a user's own folders must not shadow ours
        Path("work", name).mkdir(parents=True)
        Path("work", name, "__init__.py").write_text("raise SystemExit('shadowed')")
    code = "import sentilab.commands.main as m; assert '/site/' in m.__file__; m.main()"
    command = [sys.executable, "-c", code, "train", *toy_arguments("run_dir=run")]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run(command, cwd="work", env=environment, check=True)
    assert Run("work/run").finished
