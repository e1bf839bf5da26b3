"""Writes a kubeconfig with one context."""

from pathlib import Path

import yaml

from adoptui.sandbox.kube import Json

CONTEXT = "sandbox"


def write_kubeconfig(path: Path, cluster: Json, user: Json) -> None:
    document = {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": CONTEXT,
        "contexts": [{"name": CONTEXT, "context": {"cluster": CONTEXT, "user": CONTEXT}}],
        "clusters": [{"name": CONTEXT, "cluster": cluster}],
        "users": [{"name": CONTEXT, "user": user}],
    }
    path.touch(mode=0o600)
    path.write_text(yaml.safe_dump(document))
