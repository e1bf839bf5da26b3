"""The web process of `serve`: gunicorn on an inherited socket, reading nothing from the current folder."""

import sys
from typing import Any

from gunicorn.app.base import BaseApplication

OPTIONS = {
    "worker_class": "gthread",
    "workers": 1,
    "threads": 24,
    "graceful_timeout": 3,
    "loglevel": "warning",
    "control_socket_disable": True,
}


class WebServer(BaseApplication):
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        super().__init__()

    def load_config(self) -> None:
        for name, value in {**OPTIONS, "bind": f"fd://{self.descriptor}"}.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from adoptui.wsgi import application  # in the worker only, which keeps the arbiter small

        return application


if __name__ == "__main__":
    WebServer(int(sys.argv[1])).run()
