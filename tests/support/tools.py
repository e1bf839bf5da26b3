"""The real kubectl and kustomize, and adoptui's own command."""

import json
import subprocess

from adoptui.sandbox.binaries import find_binary
from tests.support.served import MANAGE


def run(command, text):
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=120)


def adoptui(*arguments, text=""):
    return run([*MANAGE, *arguments], text)


def kustomize_build(folder):
    built = run([find_binary("kustomize"), "build", folder], "")
    assert built.returncode == 0, built.stderr
    return built.stdout


class Kubectl:
    def __init__(self, sandbox, namespace):
        cache = f"--cache-dir={sandbox.folder / 'kubectl'}"
        self._command = [find_binary("kubectl"), f"--kubeconfig={sandbox.kubeconfig}", cache, "-n", namespace]

    def __call__(self, *arguments, text=""):
        return run([*self._command, *arguments], text)

    def create(self, text, *options):
        """The objects as the API server keeps them, and kubectl's warnings."""
        created = self("create", "-o", "jsonpath={@}{'\\n'}", "-f", "-", *options, text=text)
        assert created.returncode == 0, created.stderr
        return [json.loads(line) for line in created.stdout.split("\n") if line], created.stderr
