"""A real admission webhook through which a test sees, changes or refuses each write of a CR."""

import json
import ssl
import threading
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jsonpatch

from adoptui.kube.client import FIELD_MANAGER
from adoptui.sandbox.certificates import write_certificate
from tests.support.policies import in_force, namespace_selector


class Refuse(Exception):
    """Raised by a rule that denies the write."""


@dataclass
class Write:
    operation: str
    name: str
    obj: dict  # empty for a deletion
    is_dry_run: bool
    is_ours: bool
    is_status: bool

    @classmethod
    def of(cls, request):
        return cls(
            request["operation"],
            request["name"],
            json.loads(json.dumps(request["object"] or {})),
            request["dryRun"],
            request["options"].get("fieldManager") == FIELD_MANAGER,
            request.get("subResource") == "status",
        )


def _is_stale(request):
    """Webhooks are asked before versions are compared, so they also see tries that will not be stored."""
    objects = filter(None, (request["object"], request["oldObject"]))
    return len({obj["metadata"].get("resourceVersion") for obj in objects}) > 1


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["request"]
        response = {"uid": request["uid"], **self._decide(request)}
        review = {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}
        body = json.dumps(review).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _decide(self, request):
        if request["resource"]["resource"] == "configmaps":  # which shows that the webhook is in force
            return {"allowed": True, "warnings": ["in force"]}
        if not request["resource"]["group"].endswith(("services.k8s.aws", "upbound.io")):
            return {"allowed": True}
        if _is_stale(request):
            return {"allowed": True}
        write = Write.of(request)
        try:
            self.server.rule(write)
        except Refuse:
            return {"allowed": False, "status": {"code": 400, "message": "not this time"}}
        if not (patch := jsonpatch.make_patch(request["object"] or {}, write.obj)):
            return {"allowed": True}
        encoded = b64encode(patch.to_string().encode()).decode()
        return {"allowed": True, "patchType": "JSONPatch", "patch": encoded}

    def log_message(self, *details):
        pass


@contextmanager
def admitting(kube, namespace, folder, rule):
    """Calls `rule(write)` for each write in the namespace. It may edit `write.obj`, or raise Refuse."""
    certificate, key = folder / "tls.crt", folder / "tls.key"
    write_certificate(certificate, key)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.socket, server.rule = tls.wrap_socket(server.socket, server_side=True), rule
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        everything = {"apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*/*"], "scope": "Namespaced"}
        webhook = {
            "name": "test.example.com",
            "clientConfig": {
                "url": f"https://127.0.0.1:{server.server_port}",
                "caBundle": b64encode(certificate.read_bytes()).decode(),
            },
            "rules": [{**everything, "operations": ["CREATE", "UPDATE", "DELETE"]}],
            "namespaceSelector": namespace_selector(namespace),
            "sideEffects": "None",
            "admissionReviewVersions": ["v1"],
            "timeoutSeconds": 30,
        }
        try:
            with in_force(kube, namespace, mutatingwebhookconfigurations={"webhooks": [webhook]}):
                yield
        finally:
            server.shutdown()


def strip_annotations(write):
    if write.operation == "CREATE":
        write.obj["metadata"]["annotations"] = {}
