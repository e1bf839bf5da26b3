"""A relay between Terraform's provider and moto, for the gaps that would keep a kind from being judged.

It never touches a call that writes a setting. The judge finds those in the provider's log.
"""

import re
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from adoptui.sandbox.server import LOOPBACK

# Where moto fails these, they succeed with an empty reply. The provider sets tags before anything else,
# so a failure there would hide its other writes.
EMPTY = re.compile(
    r"\w*(Tag|Untag)\w*|\w+ (/v2)?/tags/.*|POST /tagresource"
    r"|ListStateMachineVersions|GET .*/bootstrap-brokers|POST /listresourcesharepermissions"
)
# By call, what moto reports and what stands for AWS's reply. Some values are away from Terraform's defaults.
MENDS = {
    "DescribeConfigurationSet": (
        rb"(?=</DescribeConfigurationSetResult>)",
        b"<ReputationOptions><SendingEnabled>false</SendingEnabled>"
        b"<ReputationMetricsEnabled>true</ReputationMetricsEnabled></ReputationOptions>",
    ),
    "DescribeDBClusters": (rb"<ScalingConfigurationInfo(/>|></ScalingConfigurationInfo>)", b""),
    "DescribeServices": (
        rb'(?="serviceName":)',
        b'"deploymentConfiguration": {"minimumHealthyPercent": 0, "maximumPercent": 150}, ',
    ),
    r"GET /applications/\w+": (rb'(?="releaseLabel":)', b'"architecture": "ARM64", '),
}


def mended(call, status, body, *, is_xml):
    """`call` is the operation's name, or the method and path where the request has no name."""
    if status >= 400 and EMPTY.fullmatch(call):
        return 200, f"<{call}Response><{call}Result/></{call}Response>".encode() if is_xml else b"{}"
    for name, (pattern, replacement) in MENDS.items():
        if re.fullmatch(name, call):
            body = re.sub(pattern, replacement, body)
    return status, body


class Relay(BaseHTTPRequestHandler):
    def _forward(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with closing(HTTPConnection(self.server.moto)) as moto:
            moto.request(self.command, self.path, sent, dict(self.headers))
            reply = moto.getresponse()
            received = reply.read()
        action = re.search(r"(?:^|&)Action=(\w+)", sent.decode(errors="replace"))
        name = action[1] if action else self.headers.get("X-Amz-Target", "").rpartition(".")[2]
        call = name or f"{self.command} {urlsplit(self.path).path}"
        status, body = mended(call, reply.status, received, is_xml=bool(action))
        self.send_response_only(status)
        for header, value in reply.getheaders():
            if header.lower() not in ("content-length", "transfer-encoding", "x-amz-crc32"):
                self.send_header(header, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_DELETE = do_GET = do_HEAD = do_PATCH = do_POST = do_PUT = _forward

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 1024  # the provider reads every resource at once

    def handle_error(self, *_):
        """A provider that crashes drops its connections."""


@contextmanager
def mending_relay(moto_endpoint):
    """Its endpoint."""
    with Server((LOOPBACK, 0), Relay) as server:
        server.moto = urlsplit(moto_endpoint).netloc
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}"
        finally:
            server.shutdown()
