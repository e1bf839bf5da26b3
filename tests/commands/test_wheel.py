import os
import re
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import requests

from tests.e2e.user import User, set_up
from tests.support.served import Served

CHECKOUT = Path(__file__).resolve().parents[2]


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_installed_wheel_serves_pages_and_runs_jobs_from_any_folder(tmp_path, sandbox, namespace):
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", CHECKOUT)
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    python = home / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", *tmp_path.glob("dist/*.whl"))
    packages = Path(sysconfig.get_path("purelib", vars={"base": home}))
    assert {path.name.partition("-")[0] for path in packages.iterdir()} == {"adoptui"}
    # The dependencies are borrowed, so that the test needs no network.
    (packages / "borrowed.pth").write_text(os.linesep.join(site.getsitepackages()))
    for stray in ("tasks.py", "adoptui.py", "gunicorn.conf.py"):
        (tmp_path / stray).write_text("raise SystemExit('a stray file was imported')")

    with Served(tmp_path, sandbox.child_environment(), program=[home / "bin" / "adoptui"]) as served:
        page = requests.get(served.url, timeout=30)
        assets = re.findall(r'(?:href|src)="/(static/[^"]+)"', page.text)
        assert assets
        assert {requests.get(served.url + asset, timeout=30).status_code for asset in assets} == {200}
        user = User(set_up(served.api(), "ecs.Cluster"), sandbox, namespace)
        user.adopt(resource=user.find("ecs.Cluster", "blue")["id"])
        user.release_all()
