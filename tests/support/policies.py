"""Real admission rules, limited to one namespace."""

from contextlib import contextmanager

from adoptui.sandbox import KubeError
from tests.support.waiting import eventually

API = "/apis/admissionregistration.k8s.io/v1"
MESSAGE = 'buckets need a "cost-centre" label'


def policy_on_buckets(kube, namespace, action="Deny", operation="CREATE"):
    policy = {
        "matchConstraints": {
            "resourceRules": _rules(operation),
            "namespaceSelector": namespace_selector(namespace),
        },
        "validations": [{"expression": "false", "message": MESSAGE}],
    }
    binding = {"policyName": namespace, "validationActions": [action]}
    return in_force(
        kube,
        namespace,
        validatingadmissionpolicies={"spec": policy},
        validatingadmissionpolicybindings={"spec": binding},
    )


def _rules(operation):
    """The operation on an ACK bucket, and creating a config map, which shows that the rule works."""
    return [
        {"apiGroups": [group], "apiVersions": ["*"], "operations": [verb], "resources": [plural]}
        for group, verb, plural in (
            ("s3.services.k8s.aws", operation, "buckets"),
            ("", "CREATE", "configmaps"),
        )
    ]


def namespace_selector(namespace):
    return {"matchLabels": {"kubernetes.io/metadata.name": namespace}}


@contextmanager
def in_force(kube, namespace, **objects):
    for plural, body in objects.items():
        kube.create(f"{API}/{plural}", {"metadata": {"name": namespace}, **body})
    try:
        eventually(lambda: _objects(kube, namespace), "the rule to take effect")
        yield
    finally:
        for plural in reversed(objects):
            kube.delete(f"{API}/{plural}/{namespace}")
        eventually(lambda: not _objects(kube, namespace), "the rule to be lifted")


def _objects(kube, namespace):
    path = f"/api/v1/namespaces/{namespace}/configmaps?dryRun=All"
    try:
        return "Warning" in kube._request("POST", path, {"metadata": {"name": "probe"}}).headers
    except KubeError:
        return True
