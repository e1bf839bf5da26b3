"""gunicorn on a socket that is already listening, reading nothing from the current folder.

Run as a module, it is the web process of `serve`.
"""

import logging
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from gunicorn.app.base import BaseApplication

from adoptui.core import logs, processes

OPTIONS = {
    "worker_class": "gthread",
    "workers": 1,
    "threads": 24,
    "graceful_timeout": 3,
    "keepalive": 75,  # longer than a load balancer's, which would else send a request as we hang up
    "loglevel": "warning",
    "control_socket_disable": True,
    "limit_request_line": 8190,  # some identity providers send very long codes
    "on_starting": lambda arbiter: logs.reformat(logging.getLogger("gunicorn.error")),
}


class WebServer(BaseApplication):
    def __init__(self, descriptor: int, load_application: Callable[[], Any], **options: Any) -> None:
        self._options = {**OPTIONS, **options, "bind": f"fd://{descriptor}"}
        self._load_application = load_application
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        processes.tune_for_serving()
        return self._load_application()  # in the worker only, which keeps the arbiter small


if __name__ == "__main__":
    WebServer(int(sys.argv[1]), lambda: import_module("adoptui.wsgi").application).run()
