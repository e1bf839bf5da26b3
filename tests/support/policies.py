"""Real admission rules, limited to one namespace."""

import json
import ssl
import threading
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from adoptui.sandbox import KubeError
from adoptui.sandbox.certificates import write_certificate
from tests.support.waiting import eventually

API = "/apis/admissionregistration.k8s.io/v1"
MESSAGE = 'buckets need a "cost-centre" label'


def policy_on_buckets(kube, namespace, action="Deny", operation="CREATE"):
    policy = {
        "matchConstraints": {"resourceRules": _rules(operation), "namespaceSelector": _selector(namespace)},
        "validations": [{"expression": "false", "message": MESSAGE}],
    }
    binding = {"policyName": namespace, "validationActions": [action]}
    return _in_force(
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


def _selector(namespace):
    return {"matchLabels": {"kubernetes.io/metadata.name": namespace}}


@contextmanager
def _in_force(kube, namespace, **objects):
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


class GuardStripper(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["request"]
        patch = b64encode(b'[{"op": "add", "path": "/metadata/annotations", "value": {}}]').decode()
        response = {"uid": request["uid"], "allowed": True, "patchType": "JSONPatch", "patch": patch}
        review = {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview"}
        body = json.dumps({**review, "response": {**response, "warnings": ["stripped"]}}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def guards_stripped_from_buckets(kube, namespace, folder):
    """A mutating webhook that drops the annotations of each new ACK bucket."""
    certificate, key = folder / "tls.crt", folder / "tls.key"
    write_certificate(certificate, key)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with ThreadingHTTPServer(("127.0.0.1", 0), GuardStripper) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = {
            "url": f"https://127.0.0.1:{server.server_port}",
            "caBundle": b64encode(certificate.read_bytes()).decode(),
        }
        webhook = {
            "name": "strip.example.com",
            "clientConfig": address,
            "rules": _rules("CREATE"),
            "namespaceSelector": _selector(namespace),
            "sideEffects": "None",
            "admissionReviewVersions": ["v1"],
        }
        with _in_force(kube, namespace, mutatingwebhookconfigurations={"webhooks": [webhook]}):
            yield
        server.shutdown()
