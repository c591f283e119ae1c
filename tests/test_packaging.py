import json
import re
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
def test_the_wheel_has_every_tracked_file_and_runs_elsewhere(tmp_path, backbones):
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
    follow_the_page_on_extending(Path("work").absolute(), tmp_path / "site", backbones["bert"])


def follow_the_page_on_extending(work, site, backbone):
    page = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    for name, content in re.findall(r"^`(\S+)`\n```\w+\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        (work / name).write_text(content)
    (work / "shop.log").write_text("".join(f"+ good {n}\n- bad {n}\n" for n in range(10)))
    [commands] = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    commands = commands.replace("run_dir=", f"model.backbone.name={backbone} logger=none run_dir=")
    code = "import sentilab.commands.main as m; assert '/site/' in m.__file__; m.main()"
    installed = f'sentilab() {{ PYTHONPATH={site}:$PYTHONPATH {sys.executable} -c "{code}" "$@"; }}'
    printed = subprocess.check_output(["bash", "-ec", f"{installed}\n{commands}"], cwd=work)
    assert json.loads(printed.splitlines()[-1])["prediction"] in ("negative", "positive")
    assert Run(work / "shop_run").config["model"]["smoothing"] == 0.1
