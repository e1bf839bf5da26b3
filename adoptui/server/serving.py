"""Runs the web server as a child, and the background work in this process, until told to stop."""

import signal
import socket
import subprocess
import threading
from collections.abc import Callable
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection

from django.conf import settings
from django.core.management import CommandError

from adoptui.core import processes
from adoptui.server.address import Address

POLL_SECONDS = 0.25
WILDCARDS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(listener: socket.socket, bind: Address, on_ready: Callable[[str], None]) -> None:
    """`on_ready` gets the dashboard's URL once it answers."""
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stop.set())
    address = Address(WILDCARDS.get(bind.host, bind.host), listener.getsockname()[1])
    web = _start_web(listener, address)
    try:
        from adoptui.server.background import Background  # while the web server starts

        background = Background()
        background.start()
        try:
            is_ready = False
            while not stop.wait(POLL_SECONDS):
                if web.poll() is not None or not background.is_alive():
                    raise CommandError("A part of adoptui stopped by itself. The log above says why.")
                if not is_ready and (is_ready := _answers(address)):
                    on_ready(f"http://{address}/")
        finally:
            web.terminate()
            background.stop()
    finally:
        processes.stop(web)


def _start_web(listener: socket.socket, address: Address) -> subprocess.Popen[bytes]:
    return processes.spawn_module(
        "adoptui.server.web_server",
        str(listener.fileno()),
        pass_fds=[listener.fileno()],
        env={"ADOPTUI_ALLOWED_HOSTS": ",".join([*settings.ALLOWED_HOSTS, address.url_host])},
    )


def _answers(address: Address) -> bool:
    try:
        with closing(HTTPConnection(address.host, address.port, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == HTTPStatus.OK
    except OSError:
        return False
