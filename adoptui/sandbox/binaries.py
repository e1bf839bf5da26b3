"""Finds etcd and kube-apiserver, installing them once if the machine has none."""

import asyncio
import fcntl
import logging
import os
import shutil
from pathlib import Path

from platformdirs import user_cache_path

from adoptui.sandbox.errors import SandboxError

CHANNEL = "conda-forge"
PACKAGES = ("kubernetes-server", "etcd")

logger = logging.getLogger(__name__)


def find_binary(name: str) -> Path:
    assets = os.environ.get("KUBEBUILDER_ASSETS")
    found = (assets and shutil.which(name, path=assets)) or shutil.which(name)
    if found:
        return Path(found).absolute()
    return _installed_prefix(user_cache_path("adoptui")) / "bin" / name


def _installed_prefix(cache: Path) -> Path:
    prefix = cache / "control-plane"
    complete = prefix / "complete"  # written last, so an interrupted install is started again
    if complete.exists():
        return prefix
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / "control-plane.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not complete.exists():
                logger.warning("Installing etcd and kube-apiserver into %s. This happens once.", prefix)
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_install(prefix))
                complete.touch()
    except Exception as error:  # rattler's errors share no base class
        raise SandboxError(
            f"Could not install etcd and kube-apiserver from {CHANNEL}: {error}\n"
            "Put both programs on PATH, or in a folder named by KUBEBUILDER_ASSETS."
        ) from error
    return prefix


async def _install(prefix: Path) -> None:
    import rattler  # slow to import, and needed once

    records = await rattler.solve([CHANNEL], PACKAGES, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)
