import logging
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from adoptui.server.address import Address, add_bind_option
from adoptui.server.parts import prepare
from adoptui.server.serving import WILDCARDS
from adoptui.server.web_server import WebServer

GRACE_SECONDS = 20

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run only the dashboard and the API. Any number may run."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_bind_option(parser)
        parser.add_argument("--processes", type=int, default=1, metavar="N", help="default: 1")

    def handle(self, *args: Any, bind: Address, processes: int, **options: Any) -> None:
        if processes < 1:
            raise CommandError("--processes: Give 1 or more.")
        prepare()
        listener = bind.listen()
        address = Address(WILDCARDS.get(bind.host, bind.host), listener.getsockname()[1])
        settings.ALLOWED_HOSTS.append(address.url_host)
        WebServer(
            listener.detach(),
            lambda: import_module("adoptui.wsgi").application,
            workers=processes,
            graceful_timeout=GRACE_SECONDS,
            post_worker_init=lambda worker: logger.info("adoptui is running at http://%s/", address),
        ).run()
