"""Serve the admission webhook's /mutate and /validate over TLS."""

import ssl
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from adoptui.cli.webhook_options import add_controller_users_option
from adoptui.server.address import Address, add_bind_option
from adoptui.server.web_server import WebServer
from adoptui.webhook.app import Webhook
from adoptui.webhook.certificate import Certificate

KEEP_ALIVE_SECONDS = (
    120  # beyond the API server's own idle limit, so that it never reuses a closed connection
)


def add_arguments(parser: ArgumentParser) -> None:
    add_bind_option(parser, "127.0.0.1:8443")
    parser.add_argument(
        "--tls-cert", type=Path, required=True, metavar="FILE", help="PEM; reloaded on change"
    )
    parser.add_argument("--tls-key", type=Path, required=True, metavar="FILE")
    add_controller_users_option(parser)


def run(options: Namespace) -> None:
    try:
        certificate = Certificate(options.tls_cert, options.tls_key)
    except ssl.SSLError:
        sys.exit("adoptui: --tls-cert and --tls-key must be a PEM certificate and its unencrypted key.")
    except OSError as error:
        sys.exit(f"adoptui: {error.filename}: {error.strerror}. Check --tls-cert and --tls-key.")
    listener = options.bind.listen()
    url = f"https://{Address(options.bind.host, listener.getsockname()[1])}/"
    WebServer(
        listener.detach(),
        lambda: Webhook(options.controller_users),
        certfile=str(options.tls_cert),
        keyfile=str(options.tls_key),
        ssl_context=lambda config, default: certificate.context(),
        keepalive=KEEP_ALIVE_SECONDS,
        post_worker_init=lambda worker: print(f"The webhook is running at {url}", flush=True),
    ).run()
