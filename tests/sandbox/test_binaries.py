import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from adoptui.sandbox import ControlPlane, Sandbox, SandboxError, binaries


def program(folder, name, script=""):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return folder / name


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """A machine without the programs, and a record of each download."""
    calls = []

    async def install(prefix, packages):
        calls.append(prefix)
        await asyncio.sleep(0.05)  # lets a rival in, if the lock does not keep it out
        program(prefix / "bin", "etcd")

    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    monkeypatch.setenv("KUBEBUILDER_ASSETS", str(tmp_path / "assets"))
    monkeypatch.setattr(binaries, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr(binaries, "_install", install)
    return calls


def test_assets_come_before_path_and_path_before_a_download(tmp_path, installs):
    on_path = program(tmp_path / "path", "etcd")
    assert binaries.find_binary("etcd") == on_path
    in_assets = program(tmp_path / "assets", "etcd")
    assert binaries.find_binary("etcd") == in_assets
    assert installs == []


def test_concurrent_starts_download_once(installs):
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda _: binaries.find_binary("etcd").exists(), range(4)))
    assert len(installs) == 1


def test_an_interrupted_install_is_explained_and_then_started_again(installs, monkeypatch):
    async def break_off(prefix, packages):
        program(prefix / "bin", "half-written")
        raise ConnectionError("connection reset")

    with monkeypatch.context() as patch:
        patch.setattr(binaries, "_install", break_off)
        with pytest.raises(SandboxError, match=r"(?s)connection reset.*KUBEBUILDER_ASSETS"):
            binaries.find_binary("etcd")
    assert [path.name for path in binaries.find_binary("etcd").parent.iterdir()] == ["etcd"]


@pytest.mark.usefixtures("installs")
def test_a_program_that_exits_is_reported_with_its_last_words(tmp_path):
    program(tmp_path / "assets", "etcd", "echo no space left; exit 1")
    with (
        pytest.raises(SandboxError, match=r"(?s)etcd exited.*no space left"),
        ControlPlane(tmp_path / "plane"),
    ):
        pass


def test_a_folder_without_controllers_is_refused(tmp_path):
    with pytest.raises(SandboxError, match="holds no ACK controller"):
        Sandbox(tmp_path, controller_binaries=tmp_path)
