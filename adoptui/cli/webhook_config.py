"""Print the two configurations that register the webhook. Pipe them to `kubectl apply -f -`."""

import re
import ssl
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from adoptui.admission.names import is_namespace
from adoptui.cli.webhook_options import add_controller_users_option
from adoptui.mechanisms import to_yaml
from adoptui.webhook.configuration import configurations

CERTIFICATE = re.compile(rb"-----BEGIN CERTIFICATE-----.+?-----END CERTIFICATE-----", re.DOTALL)


def add_arguments(parser: ArgumentParser) -> None:
    address = parser.add_mutually_exclusive_group(required=True)
    address.add_argument("--url", type=_url, help="where the API server reaches the webhook")
    address.add_argument("--service", type=_service, metavar="NS/NAME", help="its Service, on port 443")
    parser.add_argument(
        "--ca-file", type=_certificates, required=True, metavar="FILE", help="what signed its certificate"
    )
    add_controller_users_option(parser)


def run(options: Namespace) -> None:
    documents = configurations(
        url=options.url,
        service=options.service,
        authority=options.ca_file,
        controller_users=options.controller_users.pattern,
    )
    print(to_yaml(*documents), end="")


def _url(text: str) -> str:
    if not re.fullmatch(r"https://[^/?#@\s]+[^?#\s]*", text):
        raise ArgumentTypeError(f'"{text}" will not do. Write it like https://webhook.example.com:8443.')
    return text.rstrip("/")


def _service(text: str) -> tuple[str, str]:
    namespace, _, name = text.partition("/")
    if not (is_namespace(namespace) and is_namespace(name)):
        raise ArgumentTypeError(f'"{text}" will not do. Write it like adoptui/adoptui-webhook.')
    return namespace, name


def _certificates(path: str) -> bytes:
    """Only the certificates, so that a key kept in the same file is never printed."""
    try:
        bundle = b"".join(block + b"\n" for block in CERTIFICATE.findall(Path(path).read_bytes()))
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=bundle.decode("ascii"))
    except (ssl.SSLError, ValueError) as error:
        raise ArgumentTypeError(f"{path} holds no PEM certificate.") from error
    except OSError as error:
        raise ArgumentTypeError(f"{path}: {error.strerror}.") from error
    return bundle
