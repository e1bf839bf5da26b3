"""The log's two formats. Neither shows a secret, whichever library put one in its message."""

import json
import logging
import os
import re
from contextvars import ContextVar
from datetime import UTC, datetime

HIDDEN = "[hidden]"
MIN_SECRET_LENGTH = 8  # hiding a shorter value would garble ordinary words
SECRET_VARIABLE = re.compile(r"(SECRET|SECRET_KEY|SECRET_ACCESS_KEY|PASSWORD|TOKEN|NOTIFY_URL)$")
URL_START = re.compile(r"^https?://[^/?]*")
# In each, what follows the first group is the secret.
SECRET_SHAPES = [
    re.compile(r"(adoptui_)[\w-]{43}"),
    re.compile(r"()\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*"),  # a JSON web token
    re.compile(r"(k8s-aws-v1\.)[\w-]+"),
    re.compile(r"(\b(?:Bearer|Basic) )[\w.~+/=-]{16,}"),
    re.compile(r"(://[^\s:/@]*:)[^\s/]+(?=@)"),
    re.compile(r"(?i)((?:password|secret|token|signature|[?&]code|[?&]sig)=)[^\s&\"']+"),
    # In JSON, or in the repr of a dict or an object.
    re.compile(r"""(?i)((?:password|secret|token|secret_?(?:access)?_?key)(?:["']: ?|=)["'])[^"']+"""),
]

request_id: ContextVar[str | None] = ContextVar("adoptui.request_id", default=None)


def without_secrets(text: str) -> str:
    for name, value in list(os.environ.items()):
        if SECRET_VARIABLE.search(name) and len(secret := value.strip()) >= MIN_SECRET_LENGTH:
            text = text.replace(secret, HIDDEN)
            # HTTP libraries quote a URL's path without its host.
            if len(path := URL_START.sub("", secret)) >= MIN_SECRET_LENGTH:
                text = text.replace(path, HIDDEN)
    for shape in SECRET_SHAPES:
        text = shape.sub(rf"\1{HIDDEN}", text)
    return text


class TextFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


class JsonFormatter(logging.Formatter):
    """One object on each line. A record adds to it with `extra={"fields": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        # Django logs some failures only once the middleware has returned.
        request = getattr(record, "request", None)
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            "request_id": request_id.get() or getattr(request, "META", {}).get(request_id.name),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps({k: without_secrets(v) if isinstance(v, str) else v for k, v in line.items()})


def formatter() -> logging.Formatter:
    """Reads the environment, since gunicorn's arbiter and the webhook have no Django settings."""
    if os.environ.get("ADOPTUI_LOG_FORMAT", "").strip().lower() != "json":
        return TextFormatter()
    logging.captureWarnings(True)
    return JsonFormatter()


def reformat(logger: logging.Logger) -> None:
    """For a library that sets up handlers of its own."""
    for handler in logger.handlers:
        handler.setFormatter(formatter())
