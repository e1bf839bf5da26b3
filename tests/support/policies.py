"""Real admission policies, limited to one namespace."""

from contextlib import contextmanager

from adoptui.sandbox import KubeError
from tests.support.waiting import eventually

API = "/apis/admissionregistration.k8s.io/v1"
MESSAGE = 'buckets need a "cost-centre" label'


@contextmanager
def policy_on_buckets(kube, namespace, action="Deny", operation="CREATE"):
    """Objects to the operation on an ACK bucket, and to creating a config map, which shows it works."""
    rules = [
        {"apiGroups": [group], "apiVersions": ["*"], "operations": [verb], "resources": [plural]}
        for group, verb, plural in (
            ("s3.services.k8s.aws", operation, "buckets"),
            ("", "CREATE", "configmaps"),
        )
    ]
    selector = {"matchLabels": {"kubernetes.io/metadata.name": namespace}}
    spec = {
        "matchConstraints": {"resourceRules": rules, "namespaceSelector": selector},
        "validations": [{"expression": "false", "message": MESSAGE}],
    }
    binding = {"policyName": namespace, "validationActions": [action]}
    kube.create(f"{API}/validatingadmissionpolicies", {"metadata": {"name": namespace}, "spec": spec})
    kube.create(
        f"{API}/validatingadmissionpolicybindings", {"metadata": {"name": namespace}, "spec": binding}
    )
    eventually(lambda: _objects(kube, namespace), "the policy to take effect")
    try:
        yield
    finally:
        kube.delete(f"{API}/validatingadmissionpolicybindings/{namespace}")
        kube.delete(f"{API}/validatingadmissionpolicies/{namespace}")
        eventually(lambda: not _objects(kube, namespace), "the policy to be lifted")


def _objects(kube, namespace):
    path = f"/api/v1/namespaces/{namespace}/configmaps?dryRun=All"
    try:
        return "Warning" in kube._request("POST", path, {"metadata": {"name": "probe"}}).headers
    except KubeError:
        return True
