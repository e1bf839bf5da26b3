"""Finds the programs that the sandbox runs, installing them once if the machine has none."""

import asyncio
import fcntl
import logging
import os
import shutil
from pathlib import Path

from platformdirs import user_cache_path

from adoptui.sandbox.errors import SandboxError

CHANNEL = "conda-forge"
# Each set of programs is installed together, with the package that holds each.
BUNDLES = {
    "control-plane": {"etcd": "etcd", "kube-apiserver": "kubernetes-server"},
    "clients": {"kubectl": "kubernetes-client", "kustomize": "kustomize"},
    "forge": {"gitea": "gitea"},
}

logger = logging.getLogger(__name__)


def find_binary(name: str) -> Path:
    assets = os.environ.get("KUBEBUILDER_ASSETS")
    found = (assets and shutil.which(name, path=assets)) or shutil.which(name)
    if found:
        return Path(found).absolute()
    bundle = next(bundle for bundle, programs in BUNDLES.items() if name in programs)
    return _installed_prefix(user_cache_path("adoptui"), bundle) / "bin" / name


def _installed_prefix(cache: Path, bundle: str) -> Path:
    prefix, programs = cache / bundle, " and ".join(BUNDLES[bundle])
    complete = prefix / "complete"  # written last, so an interrupted install is started again
    if complete.exists():
        return prefix
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / f"{bundle}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not complete.exists():
                logger.warning("Installing %s into %s. This happens once.", programs, prefix)
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_install(prefix, list(BUNDLES[bundle].values())))
                complete.touch()
    except Exception as error:  # rattler's errors share no base class
        raise SandboxError(
            f"Could not install {programs} from {CHANNEL}: {error}\n"
            f"Put {programs} on PATH, or in a folder named by KUBEBUILDER_ASSETS."
        ) from error
    return prefix


async def _install(prefix: Path, packages: list[str]) -> None:
    import rattler  # slow to import, and needed once

    records = await rattler.solve([CHANNEL], packages, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, show_progress=False)
