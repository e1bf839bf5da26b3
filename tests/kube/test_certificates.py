"""A server whose authority lacks key identifiers, as do those of EKS clusters made before Kubernetes 1.17."""

import json
import ssl
import threading
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address

import pytest
import urllib3
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from adoptui.kube import KubeClient, Unreachable

AUTHORITY = x509.BasicConstraints(ca=True, path_length=None)
LOOPBACK = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])


class Groups(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"groups": [{"name": "apps"}]}')


def certificate(name, key, signer, extension, days_left=1):
    subject, issuer = (x509.Name.from_rfc4514_string(f"CN={common}") for common in (name, "kubernetes"))
    end = datetime.now(UTC) + timedelta(days_left)
    builder = x509.CertificateBuilder(issuer, subject, key.public_key(), 1, end - timedelta(9), end)
    return builder.add_extension(extension, True).sign(signer, hashes.SHA256()).public_bytes(Encoding.PEM)


@pytest.fixture
def client_of(tmp_path, monkeypatch):
    # Python 3.13's default, for the versions before it.
    strict = partial(urllib3.util.create_urllib3_context, verify_flags=ssl.VERIFY_X509_STRICT)
    monkeypatch.setattr("urllib3.connection.create_urllib3_context", strict)
    server = HTTPServer(("127.0.0.1", 0), Groups)

    def start(*, is_trusted=True, names=LOOPBACK, days_left=1):
        authority, stranger, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(3))
        own = certificate("kube-apiserver", key, authority if is_trusted else stranger, names, days_left)
        private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        (tmp_path / "ca.pem").write_bytes(certificate("kubernetes", authority, authority, AUTHORITY))
        (tmp_path / "server.pem").write_bytes(own + private)
        (tmp_path / "user.pem").write_bytes(certificate("adoptui", key, authority, LOOPBACK) + private)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(tmp_path / "server.pem")
        context.load_verify_locations(tmp_path / "ca.pem")
        context.verify_mode = ssl.CERT_REQUIRED
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        cluster = {"server": f"https://127.0.0.1:{server.server_port}", "certificate-authority": "ca.pem"}
        kubeconfig = {
            "clusters": [{"name": "eks", "cluster": cluster}],
            "contexts": [{"name": "eks", "context": {"cluster": "eks", "user": "me"}}],
            "users": [{"name": "me", "user": {"client-certificate": "user.pem", "client-key": "user.pem"}}],
        }
        (tmp_path / "kubeconfig").write_text(json.dumps(kubeconfig))
        monkeypatch.setenv("KUBECONFIG", str(tmp_path / "kubeconfig"))
        return KubeClient("eks")

    yield start
    server.shutdown()
    server.server_close()


def test_an_old_authority_is_trusted_as_kubectl_trusts_it(client_of):
    assert "apps" in client_of().groups()


@pytest.mark.parametrize(
    "fault",
    [
        {"is_trusted": False},
        {"names": x509.SubjectAlternativeName([x509.DNSName("other")])},
        {"days_left": -1},
    ],
    ids=["signature", "name", "expiry"],
)
def test_the_certificate_is_still_verified(client_of, fault):
    with pytest.raises(Unreachable, match="certificate verify failed"):
        client_of(**fault).groups()
