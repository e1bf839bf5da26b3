import os
import socket
import sys
import webbrowser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from adoptui.access.services import ensure_first_admin
from adoptui.audit.actors import Actor
from adoptui.core.loopback import is_loopback
from adoptui.server.address import Address, add_bind_option
from adoptui.server.database import migrate
from adoptui.server.serving import serve


class Command(BaseCommand):
    help = "Run the dashboard, the API, the worker, the scheduler and the watcher."
    requires_system_checks: list[str] = []  # they would load the web code into the worker's process

    def add_arguments(self, parser: CommandParser) -> None:
        add_bind_option(parser)
        parser.add_argument("--open", action="store_true", help="also open the dashboard in a browser")

    def handle(self, *args: Any, bind: Address, **options: Any) -> None:
        self.options = options
        with bind.listen() as listener:
            if not is_loopback(bind.host):
                self.stderr.write(
                    "adoptui is reachable from other machines, over plain HTTP. Put a TLS proxy in front, "
                    "set ADOPTUI_HTTPS=on, and list its host name in ADOPTUI_ALLOWED_HOSTS."
                )
            self.run(listener, bind)

    def run(self, listener: socket.socket, bind: Address) -> None:
        migrate()
        serve(listener, bind, self.announce)

    def announce(self, url: str) -> None:
        notes = self.closing_notes()
        # Made only now, so that a start that fails never swallows the password.
        if first_admin := ensure_first_admin(actor=Actor.system("command")):
            sign_in = "Sign in as {} with the password {}\nIt is shown only this once.".format(*first_admin)
        else:
            sign_in = "To reset a password, run: adoptui changepassword USER"
        self.stdout.write("\n".join([f"adoptui is running at {url}", sign_in, *notes]))
        self.stdout.flush()
        if self.options["open"] and _has_desktop():
            webbrowser.open(url)

    def closing_notes(self) -> list[str]:
        return [f"Its data is in {settings.DATA_DIR}"]


def _has_desktop() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform == "darwin" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
