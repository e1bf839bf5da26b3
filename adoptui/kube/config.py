"""Finds a cluster's address and credentials in the kubeconfig or the pod's service account."""

import os
import ssl
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from adoptui.core.loopback import is_loopback
from adoptui.core.problems import did_you_mean
from adoptui.kube.errors import SignInFailed

IN_CLUSTER = ""  # the context of the pod's own service account
POOL_SIZE = 64  # worker threads plus watches


@dataclass(frozen=True)
class Contexts:
    names: list[str]
    current: str | None
    in_cluster: bool


def available_contexts() -> Contexts:
    in_cluster = "KUBERNETES_SERVICE_HOST" in os.environ
    from kubernetes.config.kube_config import KubeConfigMerger  # a third of a second, so not at start-up

    try:
        merged = KubeConfigMerger(_kubeconfig_paths()).config
        if merged is None:
            return Contexts([], None, in_cluster)
        names = [str(context["name"]) for context in merged["contexts"]]
    except Exception as error:  # the client lets whatever a malformed file causes escape
        raise SignInFailed(_unreadable(error)) from error
    current = merged.safe_get("current-context")
    return Contexts(names, current if current in names else None, in_cluster)


def build_api_client(context: str) -> Any:
    from kubernetes import client, config

    if context != IN_CLUSTER and context not in (names := available_contexts().names):
        raise SignInFailed(f'The kubeconfig has no context "{context}".{did_you_mean(context, names)}')
    configuration = client.Configuration()
    try:
        if context == IN_CLUSTER:
            config.load_incluster_config(configuration)
        else:
            config.load_kube_config(_kubeconfig_paths(), context, configuration, persist_config=False)
        configuration.retries = False
        configuration.connection_pool_maxsize = POOL_SIZE
        if is_loopback(urlsplit(configuration.host).hostname or ""):
            configuration.proxy = None
        api = client.ApiClient(configuration)
        if configuration.verify_ssl and configuration.ssl_ca_cert:
            _verify_as_kubectl_does(api.rest_client.pool_manager.connection_pool_kw)
        return api
    except Exception as error:
        raise SignInFailed(_unreadable(error)) from error


def _verify_as_kubectl_does(pool_options: dict[str, Any]) -> None:
    """The signature, name and dates are checked, but not the strict profile that Python 3.13 adds.

    That demands key identifiers, which the authority of an EKS cluster made before 1.17 lacks.
    """
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    # Loaded once, or urllib3 would load them for each connection, while other threads use the context.
    context.load_verify_locations(pool_options.pop("ca_certs"))
    if certificate := pool_options.pop("cert_file"):
        context.load_cert_chain(certificate, pool_options.pop("key_file"))
    pool_options["ssl_context"] = context


def _kubeconfig_paths() -> str:
    return os.environ.get("KUBECONFIG") or "~/.kube/config"


def _unreadable(error: Exception) -> str:
    # A YAML error quotes the offending line, which may hold a token.
    mark = getattr(error, "problem_mark", None)
    cause = f"it is not valid YAML at line {mark.line + 1}" if mark else str(error).rstrip(".")
    return f"The kubeconfig cannot be used: {cause}. Check it with `kubectl config view`."
