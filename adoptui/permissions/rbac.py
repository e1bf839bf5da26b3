"""The ClusterRole that allows adoptui's requests to a cluster, and its binding."""

from collections import defaultdict
from collections.abc import Iterable

from adoptui.catalog import all_types
from adoptui.mechanisms import KubeObject, Mechanism
from adoptui.mechanisms.reach import PROVIDER_CONFIGS, ROLE_SELECTORS

NAME = "adoptui"
RBAC_GROUP = "rbac.authorization.k8s.io"
# The target of an AdoptedResource needs `create` too: RBAC does not tell a dry run from a write.
ADOPTING_VERBS = ("get", "list", "watch", "create", "patch", "delete")


def cluster_role(mechanisms: Iterable[Mechanism]) -> KubeObject:
    mechanisms = list(mechanisms)
    rules = [_rule("", ["namespaces"], ["get", "list"])]
    rules.append(_rule("apps", ["deployments"], ["list"]))
    if any(mechanism.gates for mechanism in mechanisms):
        rules.append(_rule("", ["serviceaccounts"], ["get"]))
        rules.append(_rule(ROLE_SELECTORS.group, [ROLE_SELECTORS.plural], ["list"]))
    if scopes := [mechanism.scope for mechanism in mechanisms if mechanism.uses_provider_config]:
        rules.append(_rule("apiextensions.k8s.io", ["customresourcedefinitions"], ["get"]))
        rules += [
            _rule(k.group, [k.plural], ["get"]) for (s, _), k in PROVIDER_CONFIGS.items() if s in scopes
        ]
    plurals: defaultdict[str, set[str]] = defaultdict(set)
    for kind in (kind for m in mechanisms for rtype in all_types() for kind in m.kinds(rtype)):
        plurals[kind.group].add(kind.plural)
    rules += [_rule(group, plurals[group], ADOPTING_VERBS) for group in sorted(plurals)]
    return {**_header("ClusterRole"), "rules": rules}


def binding(namespace: str, service_account: str) -> KubeObject:
    return {
        **_header("ClusterRoleBinding"),
        "roleRef": {"apiGroup": RBAC_GROUP, "kind": "ClusterRole", "name": NAME},
        "subjects": [{"kind": "ServiceAccount", "namespace": namespace, "name": service_account}],
    }


def _header(kind: str) -> KubeObject:
    return {"apiVersion": f"{RBAC_GROUP}/v1", "kind": kind, "metadata": {"name": NAME}}


def _rule(group: str, plurals: Iterable[str], verbs: Iterable[str]) -> KubeObject:
    return {"apiGroups": [group], "resources": sorted(plurals), "verbs": list(verbs)}
