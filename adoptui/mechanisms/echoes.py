"""Takes secret values out of messages. AWS, controllers and the API server quote what they refuse."""

import json
import re
from collections.abc import Iterable, Iterator

from adoptui.catalog.handover import marks_named
from adoptui.mechanisms.fields import REDACTED, secrets_in
from adoptui.mechanisms.kinds import KubeObject
from adoptui.mechanisms.secrecy import QUEUE_URL, is_secret_name

# Hiding shorter values, or parts of values, would garble the message's own words.
MIN_VALUE_LENGTH, MIN_WORD_LENGTH, MIN_PART_LENGTH = 4, 7, 8

QUOTED = r"""(?:"(?:[^"\\]|\\.)*")"""
URL = re.compile(
    r"(\b[a-z][a-z0-9+.-]{0,20}://)([^\s/\"'\\]*@)?([^\s/?#\"'\\]*)([^\s\"'\\]*[^\s\"'\\.,:;)])?"
)
# In each, what follows the first group is a value of a spec.
QUOTATIONS = [
    re.compile(rf"(\b(?:spec[\w.\[\]-]{{0,500}}|patch): (?:Invalid|Duplicate) value: )(?:{QUOTED}|[\[{{].*)"),
    re.compile(rf"(\bValue )'(?!{re.escape(REDACTED)}).*?'(?= at '[\w.]+' failed to satisfy)", re.DOTALL),
]
REPLACEMENT = re.compile(rf'(the argument "([^"]+)") from (?!""){QUOTED} to {QUOTED}')  # Crossplane's
WORD = re.compile(r"[A-Za-z][a-z]+([A-Z][a-z]+)*")
PART = re.compile(r"""arn:[^\s"']+|(?<=(["'`]))[^\s"'`][^"'`]*(?=\\?\1)|[^\s"'`,;:=(){}\[\]\\]*[^\W_]""")


def without_echoes(message: str, *objects: KubeObject) -> str:
    """Hides the secret values of these CRs, and whatever looks like one of any CR."""
    if values := {value for obj in objects for value in _secret_values(obj)} - {REDACTED}:
        message = _without_parts(_without_whole(message, values), "\0".join(values))
    for quotation in QUOTATIONS:
        message = quotation.sub(rf"\1{REDACTED}", message)
    message = REPLACEMENT.sub(lambda found: found[1] if is_secret_name(found[2]) else found[0], message)
    return URL.sub(_only_the_host, message)


def _secret_values(obj: KubeObject) -> Iterator[str]:
    group, spec = obj.get("apiVersion", "").partition("/")[0], obj.get("spec") or {}
    is_ack = group.endswith("k8s.aws")
    marks = marks_named(f"{'ack' if is_ack else 'crossplane'}:{group.partition('.')[0]}.{obj.get('kind')}")
    observed = (obj.get("status") or {}).get("atProvider")
    for state in [spec] if is_ack else [spec.get("forProvider"), spec.get("initProvider"), observed]:
        yield from (secret.value for secret in secrets_in(state or {}, marks))


def _without_whole(message: str, values: Iterable[str]) -> str:
    for value in sorted(values, key=len, reverse=True):
        if len(value) >= (MIN_WORD_LENGTH if value.isalpha() else MIN_VALUE_LENGTH):
            escaped = json.dumps(value)[1:-1]
            for spelling in (json.dumps(escaped)[1:-1], escaped, value):
                if spelling in message:
                    message = re.sub(rf"(?<![^\W_]){re.escape(spelling)}(?![^\W_])", REDACTED, message)
    return message


def _without_parts(message: str, secret_text: str) -> str:
    """A parser quotes only the word of a command or a definition that it stumbled on."""

    def hidden(found: re.Match[str]) -> str:
        part, is_quoted = found[0].rstrip("\\"), bool(found[1])
        if part.startswith("arn:"):
            return found[0]
        is_word = len(part) < 2 * MIN_PART_LENGTH and WORD.fullmatch(part)
        stands_out = (
            len(part) >= MIN_VALUE_LENGTH if is_quoted else len(part) >= MIN_PART_LENGTH and not is_word
        )
        if stands_out and part in secret_text:
            return REDACTED
        return PART.sub(hidden, found[0]) if is_quoted else found[0]

    return PART.sub(hidden, message)


def _only_the_host(found: re.Match[str]) -> str:
    scheme, user, host, rest = found.groups("")
    if QUEUE_URL.fullmatch(found[0]) or (not user and rest in ("", "/", f"/{REDACTED[:-1]}")):
        return found[0]
    return f"{scheme}{host}/{REDACTED}"
