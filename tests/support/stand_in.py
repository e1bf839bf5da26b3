"""A web server on loopback that answers as a test tells it to, and keeps what it was asked."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    body: object


@dataclass
class Reply:
    status: int
    body: object = None  # bytes, or else sent as JSON
    headers: dict = field(default_factory=dict)


class StandIn:
    """Replies in `queued` go first. Then `answer` is asked."""

    def __init__(self):
        self.requests, self.queued = [], []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        return Reply(404)


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        stand_in, parts = self.server.stand_in, urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query, body = dict(parse_qsl(parts.query)), json.loads(sent) if sent else None
        stand_in.requests.append(request := Request(self.command, parts.path, query, self.headers, body))
        reply = stand_in.queued.pop(0) if stand_in.queued else stand_in.answer(request)
        content = (
            reply.body or b"" if isinstance(reply.body, bytes | None) else json.dumps(reply.body).encode()
        )
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(content), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_PATCH = respond

    def log_message(self, *arguments):
        pass
