"""The `--bind` option of the commands that listen."""

import argparse
import socket
from dataclasses import dataclass

DEFAULT_BIND = "127.0.0.1:8000"


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.url_host}:{self.port}"

    @property
    def url_host(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    def listen(self) -> socket.socket:
        """Exits with a plain message if the address cannot be had."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            return socket.create_server((self.host, self.port), family=family, backlog=1024)
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
            raise SystemExit(f"adoptui: cannot listen on {self}: {cause}. Give another --bind.") from error


def parse_address(text: str) -> Address:
    host, _, port = text.rpartition(":")
    if not (port.isascii() and port.isdigit() and int(port) < 2**16):
        raise argparse.ArgumentTypeError(f'"{text}" is not HOST:PORT. Write it like {DEFAULT_BIND}.')
    return Address(host.strip("[]") or "127.0.0.1", int(port))


def add_bind_option(parser: argparse.ArgumentParser, default: str = DEFAULT_BIND) -> None:
    parser.add_argument(
        "--bind", type=parse_address, default=default, metavar="HOST:PORT", help=f"default: {default}"
    )
