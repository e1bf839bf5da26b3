"""Turns AWS's replies into settings that can be stored and compared. No secret is left in them."""

import hmac
import json
import math
from base64 import b64encode
from datetime import datetime
from fnmatch import fnmatchcase
from functools import cache, partial
from io import IOBase
from typing import Any

from adoptui.aws.shapes import settings_shape
from adoptui.catalog import ResourceType, get_type
from adoptui.catalog.configuration import DIGEST, TAGS, Settings
from adoptui.catalog.field_types import ANY_KEY, Shape
from adoptui.catalog.handover import Marks
from adoptui.catalog.settings_schema import SettingsEntry, settings_of
from adoptui.mechanisms.secrecy import with_secrets_replaced


def normalised(rtype: ResourceType, replies: Settings, key: bytes) -> Settings:
    entry, marks = settings_of(rtype), _marks(rtype.name)
    lasting = _lasting(replies, marks.shape, "", entry) or {}
    hidden = with_secrets_replaced(lasting, marks, partial(_digest, key))
    return {name: _in_order(value, name, entry) for name, value in hidden.items()}


def normalised_tags(tags: dict[str, str], key: bytes) -> Settings:
    return with_secrets_replaced({TAGS: tags}, Marks(), partial(_digest, key)) if tags else {}


@cache
def _marks(type_name: str) -> Marks:
    """At the top level, even the entries of a map are settings with names of their own."""
    entry = settings_of(get_type(type_name))
    shape = {name: inner for name, inner in settings_shape(type_name).items() if name != ANY_KEY}
    return Marks(secrets=entry.secrets, plain=entry.plain, shape=shape)


def _lasting(node: Any, shape: Shape | None, path: str, entry: SettingsEntry) -> Any:
    """Without what changes by itself. None for what is empty, which AWS leaves out as often as not."""
    if path in entry.volatile:
        return None
    if isinstance(node, dict):
        return _lasting_fields(node, shape if isinstance(shape, dict) else {}, path, entry)
    if isinstance(node, list):
        return [kept for item in node if (kept := _lasting(item, shape, path, entry)) is not None] or None
    if isinstance(node, datetime):
        return node.isoformat() if path in entry.steady else None
    if isinstance(node, bytes | IOBase):
        return b64encode(node if isinstance(node, bytes) else node.read()).decode() or None
    if isinstance(node, str) and (document := _document_in(node)):
        return json.dumps(document, sort_keys=True)  # so that a digest does not depend on its layout
    return None if node == "" else node


def _lasting_fields(node: Settings, shape: dict[str, Shape], path: str, entry: SettingsEntry) -> Any:
    if not node:  # an empty structure can be a choice, as WAF's `Allow` is
        return None if ANY_KEY in shape else {}
    kept, prefix = {}, path and f"{path}."
    for name, inner in node.items():
        step = ANY_KEY if ANY_KEY in shape and prefix + name not in entry.volatile else name
        value = _lasting(inner, shape.get(step), prefix + step, entry)
        if name != "ResponseMetadata" and (value is not None or (step == ANY_KEY and inner == "")):
            kept[name] = "" if value is None else value
    return kept or None


def _in_order(node: Any, path: str, entry: SettingsEntry) -> Any:
    """With documents parsed, and with only what both databases can store."""
    if isinstance(node, str):
        document = _document_in(node)
        return _in_order(document, path, entry) if document else _storable(node)
    if isinstance(node, dict):
        return {_storable(name): _in_order(inner, f"{path}.{name}", entry) for name, inner in node.items()}
    if isinstance(node, list):
        items = [_in_order(item, path, entry) for item in node]
        is_command = any(isinstance(item, str) and DIGEST.fullmatch(item) for item in items)
        return items if is_command or _is_ordered(path, entry) else sorted(items, key=_sort_key)
    return str(node) if isinstance(node, float) and not math.isfinite(node) else node


def _is_ordered(path: str, entry: SettingsEntry) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in entry.ordered)


def _sort_key(item: Any) -> tuple[str, str]:
    """Digests come second, so that a new key does not change the order."""
    text = json.dumps(item, sort_keys=True)
    return DIGEST.sub("", text), text


def _document_in(text: str) -> Any:
    if text.lstrip()[:1] not in ("{", "["):
        return None
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _storable(text: str) -> str:
    return text if text.isprintable() else text.encode(errors="replace").decode().replace("\0", "?")


def _digest(key: bytes, path: str, value: str) -> str:
    """Keyed, since a value can be short enough to guess. Equal values in two fields do not show as equal."""
    digest = hmac.digest(key, f"{path}\n{value}".encode(errors="replace"), "sha256")
    return f"(secret {hmac.digest(key, b'', 'sha256').hex()[:4]}:{digest.hex()[:16]})"
