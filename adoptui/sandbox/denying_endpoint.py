"""An AWS endpoint that grants a role and denies it everything, for real controllers."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from adoptui.sandbox.moto_server import ACCOUNT_ID
from adoptui.sandbox.server import LOOPBACK

ROLE_ARN = f"arn:aws:iam::{ACCOUNT_ID}:role/ack-controller"
ROLE_GRANTED = (
    "<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>denied</AccessKeyId>"
    "<SecretAccessKey>denied</SecretAccessKey><SessionToken>denied</SessionToken>"
    "<Expiration>2099-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>"
)


def denial_message(action: str) -> str:
    caller = f"arn:aws:sts::{ACCOUNT_ID}:assumed-role/ack-controller/pod"
    return f"User: {caller} is not authorized to perform: {action}"


class DenyingEndpoint:
    def __enter__(self) -> "DenyingEndpoint":
        self._server = ThreadingHTTPServer((LOOPBACK, 0), _Denier)
        self.url = f"http://{LOOPBACK}:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.shutdown()
        self._server.server_close()


class _Denier(BaseHTTPRequestHandler):
    def answer(self) -> None:
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, body = (200, ROLE_GRANTED) if b"Action=AssumeRole" in request else self._denial()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = answer

    def _denial(self) -> tuple[int, str]:
        # The signature's scope ends in `/<service>/aws4_request`.
        service = self.headers.get("Authorization", "").partition("/aws4_request")[0].rpartition("/")[2]
        operation = self.headers.get("X-Amz-Target", "").rpartition(".")[2]
        message = denial_message(f"{service}:{operation or '*'}")
        if operation:
            return 400, json.dumps({"__type": "AccessDeniedException", "message": message})
        return 403, f"<Error><Code>AccessDenied</Code><Message>{message}</Message></Error>"

    def log_message(self, *details: object) -> None:
        """Denials are expected, so they stay out of stderr."""
