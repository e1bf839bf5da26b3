"""Servers and tools that only the tests need, installed once from conda-forge or npm."""

import asyncio
import fcntl
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

from platformdirs import site_cache_path, user_cache_path

from adoptui.sandbox.binaries import _install

PACKAGES = {
    "curl": "curl",
    "helm": "kubernetes-helm",
    "jq": "jq",
    "nginx": "nginx",
    "npm": "nodejs",
    "postgres": "postgresql",
    "redis-server": "redis-server",
}


def program(name):
    """Its path. The other programs of its package stand beside it."""
    prefix = _cached(PACKAGES[name], lambda folder: asyncio.run(_install(folder, [PACKAGES[name]])))
    return next(path for folder in ("bin", "sbin") if (path := prefix / folder / name).exists())


def npm_file(package, version, name):
    """The text of one file of a package, from whichever registry npm is set to. No script of it runs."""

    def download(folder):
        npm = Path(shutil.which("npm") or program("npm"))
        folder.mkdir()
        packed = subprocess.run(
            [npm, "pack", "--ignore-scripts", f"{package}@{version}"],
            cwd=folder,
            env={**os.environ, "PATH": f"{npm.parent}{os.pathsep}{os.environ['PATH']}"},  # to find its node
            capture_output=True,
            text=True,
        )
        assert packed.returncode == 0, packed.stderr

    folder = _cached(f"{package.replace('/', '-')}-{version}", download)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        return archive.extractfile(f"package/{name}").read().decode()


def _cached(name, install):
    # PostgreSQL will not run as root, and no other user can enter root's home.
    cache = (site_cache_path if os.geteuid() == 0 else user_cache_path)("adoptui-tests", ensure_exists=True)
    folder = cache / name
    with (cache / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            install(folder)
            (folder / "complete").touch()
    return folder
