"""What the commands that run one part of `serve` have in common."""

import signal
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any, Protocol

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from adoptui.server.address import Address, parse_address
from adoptui.server.database import migrate
from adoptui.server.serving import POLL_SECONDS


class Part(Protocol):
    def start(self) -> None: ...

    def is_alive(self) -> bool: ...

    def stop(self) -> None: ...


def prepare() -> None:
    """With SQLite or the broker's files, processes on different machines would silently share nothing."""
    if connection.vendor != "postgresql" or not settings.BROKER_URL:
        raise CommandError(
            "Separate processes need PostgreSQL and Redis. Set DATABASE_URL and CELERY_BROKER_URL, "
            "or run: adoptui serve"
        )
    migrate()


class PartCommand(BaseCommand):
    requires_system_checks: list[str] = []  # they would load the web code

    def part(self) -> Part:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bind", type=parse_address, metavar="HOST:PORT", help="answer /healthz here")

    def handle(self, *args: Any, bind: Address | None, **options: Any) -> None:
        prepare()
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: stop.set())
        probes = _probe_server(bind) if bind else None
        part = self.part()
        part.start()
        try:
            while not stop.wait(0 if probes else POLL_SECONDS):
                if not part.is_alive():
                    raise CommandError("This part of adoptui stopped by itself. The log above says why.")
                if probes:
                    probes.handle_request()
        finally:
            part.stop()


class _Probe(BaseHTTPRequestHandler):
    timeout = 1

    def do_GET(self) -> None:
        self.send_response(HTTPStatus.OK if self.path == "/healthz" else HTTPStatus.NOT_FOUND)
        self.end_headers()

    def log_message(self, *args: Any) -> None:
        """Probes are not worth a line."""


def _probe_server(bind: Address) -> HTTPServer:
    server = HTTPServer((bind.host, bind.port), _Probe, bind_and_activate=False)
    server.socket.close()
    server.socket, server.timeout = bind.listen(), POLL_SECONDS
    return server
