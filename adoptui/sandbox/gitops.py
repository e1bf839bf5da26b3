"""Stands in Flux's place: it builds a folder of a branch, applies it on the server's side, and prunes."""

import subprocess
from pathlib import Path

import yaml

from adoptui.sandbox import Sandbox, SandboxError
from adoptui.sandbox.binaries import find_binary

FIELD_MANAGER = "kustomize-controller"


class Applier:
    def __init__(self, sandbox: Sandbox, url: str, path: str, checkout: Path) -> None:
        self._url, self._path, self.checkout = url, path, checkout
        cache = f"--cache-dir={sandbox.folder / 'kubectl'}"
        self._kubectl = [str(find_binary("kubectl")), f"--kubeconfig={sandbox.kubeconfig}", cache]
        self._applied: dict[tuple[str, str, str | None, str], str] = {}
        self._commit = ""

    def sync(self) -> None:
        """Does nothing unless the branch has moved."""
        if self.checkout.exists():
            _run(["git", "-C", str(self.checkout), "pull", "--quiet", "--ff-only"])
        else:
            _run(["git", "clone", "--quiet", self._url, str(self.checkout)])
        commit = _run(["git", "-C", str(self.checkout), "rev-parse", "HEAD"])
        if commit != self._commit and (self.checkout / self._path).exists():
            self._apply(_run([*self._kubectl, "kustomize", str(self.checkout / self._path)]))
        self._commit = commit

    def _apply(self, built: str) -> None:
        wanted = {
            (
                obj["apiVersion"],
                obj["kind"],
                obj["metadata"].get("namespace"),
                obj["metadata"]["name"],
            ): yaml.safe_dump(obj)
            for obj in yaml.safe_load_all(built)
        }
        if wanted:
            options = ["--server-side", "--force-conflicts", f"--field-manager={FIELD_MANAGER}"]
            _run([*self._kubectl, "apply", *options, "--filename=-"], built)
        if gone := [text for key, text in self._applied.items() if key not in wanted]:
            _run(
                [*self._kubectl, "delete", "--ignore-not-found", "--wait=false", "--filename=-"],
                "---\n".join(gone),
            )
        self._applied = wanted


def _run(command: list[str], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=120)
    if done.returncode:
        raise SandboxError(f"{Path(command[0]).name} failed: {done.stderr}")
    return done.stdout
