"""Decides whether somebody's own cluster is safe to fill with the sandbox's CRs."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import yaml
from kubernetes.config import ConfigException

from adoptui.core.loopback import is_loopback
from adoptui.sandbox.errors import SandboxError
from adoptui.sandbox.kube import Json, KubeClient, KubeError
from adoptui.sandbox.kubeconfig import write_kubeconfig

CONTROLLER_IMAGE = re.compile(r"aws-controllers-k8s/|crossplane|upbound|provider-(family-)?aws")
ACK_VARIABLE = "ACK_SYSTEM_NAMESPACE"  # gives a controller away even when its image is mirrored
PATH_FIELDS = ("certificate-authority", "client-certificate", "client-key", "tokenFile")


def copy_checked_context(source: Path, copy: Path) -> Path:
    """Write a kubeconfig of the current context alone, so that the user's other clusters are out of reach."""
    cluster, user = _current_context(source)
    server = str(cluster.get("server"))
    # Checked before a client is made, because loading a kubeconfig runs its credential plugin.
    if not is_loopback(urlsplit(server).hostname or ""):
        raise SandboxError(
            f"The cluster at {server} is not on this machine's loopback address. "
            "The sandbox only uses a throwaway local cluster, such as kind's."
        )
    write_kubeconfig(copy, cluster, user)
    try:
        with KubeClient(copy) as kube:
            deployments = kube.items("/apis/apps/v1/deployments")
    except (KubeError, ConfigException) as error:
        raise SandboxError(f"The cluster at {server} could not be read. {error}") from error
    if names := ["{namespace}/{name}".format_map(d["metadata"]) for d in deployments if _is_controller(d)]:
        raise SandboxError(
            f"The cluster runs {', '.join(names)}, which would act on the sandbox's CRs "
            "in a real AWS account. Use a cluster without ACK and Crossplane."
        )
    return copy


def _current_context(kubeconfig: Path) -> tuple[Json, Json]:
    try:
        document = yaml.safe_load(kubeconfig.read_bytes())
        context = _named(document["contexts"], document["current-context"])["context"]
        cluster = _named(document["clusters"], context["cluster"])["cluster"]
        user = _named(document["users"], context["user"])["user"]
        return _with_absolute_paths(cluster, kubeconfig), _with_absolute_paths(user, kubeconfig)
    except OSError as error:
        raise SandboxError(f"Could not read {kubeconfig}: {error.strerror}.") from error
    except (yaml.YAMLError, LookupError, TypeError) as error:
        raise SandboxError(f"{kubeconfig} is not a kubeconfig with a current context.") from error


def _with_absolute_paths(entry: Json, kubeconfig: Path) -> Json:
    folder = kubeconfig.absolute().parent
    return entry | {field: str(folder / entry[field]) for field in PATH_FIELDS if field in entry}


def _named(entries: list[Json], name: str) -> Json:
    return {entry["name"]: entry for entry in entries}[name]


def _is_controller(deployment: Json) -> bool:
    return any(
        CONTROLLER_IMAGE.search(container["image"])
        or any(variable["name"] == ACK_VARIABLE for variable in container.get("env", []))
        for container in deployment["spec"]["template"]["spec"]["containers"]
    )
