"""The names, labels and annotations that the API server accepts."""

import re
from collections.abc import Iterator

from adoptui.admission.findings import Finding, Path, Write, show
from adoptui.admission.tree import Tree, dig, mapping_at, text_at
from adoptui.admission.values import is_null
from adoptui.mechanisms.names import MAX_LABEL_LENGTH, slug

DNS_LABEL = re.compile(r"[a-z0-9]([-a-z0-9]*[a-z0-9])?")
LABEL_TEXT = re.compile(r"[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?")
MAX_NAME_LENGTH = 253


def check_metadata(metadata: Tree, path: Path) -> Iterator[Finding]:
    if name := text_at(metadata, ("name",)):
        yield from check_name(name, (*path, "name"))
    namespace = "" if is_null(metadata.get("namespace")) else text_at(metadata, ("namespace",))
    if namespace and not is_namespace(namespace):
        yield _invalid_name((*path, "namespace"), namespace, "digits and '-'", MAX_LABEL_LENGTH)
    for section in ("labels", "annotations"):
        yield from check_text_map(metadata.get(section), (*path, section))
        for key in mapping_at(metadata, (section,)):
            prefix, slash, last = key.rpartition("/")
            if not LABEL_TEXT.fullmatch(last) or (slash and not _is_subdomain(prefix.lower())):
                fix = 'Write it like "team" or "example.com/team".'
                yield Finding("invalid_value", (*path, section, key), f"{show(key)} is not a valid key.", fix)
    for key, value in mapping_at(metadata, ("labels",)).items():
        if isinstance(value, str) and value and not LABEL_TEXT.fullmatch(value):
            yield Finding(
                "invalid_value",
                (*path, "labels", key),
                f"{show(value)} is not a valid label value.",
                'Use at most 63 letters, digits, "-", "_" and ".", starting and ending with a letter or '
                "digit, or make it an annotation.",
            )


def check_has_name(obj: Tree) -> Iterator[Finding]:
    if not text_at(obj, ("metadata", "name")) and not dig(obj, ("metadata", "generateName")):
        yield Finding("missing_key", ("metadata", "name"), "The object has no name.", "Give it one.")


def check_name(name: str, path: Path) -> Iterator[Finding]:
    if not _is_subdomain(name):
        yield _invalid_name(path, name, "digits, '-' and '.'", MAX_NAME_LENGTH)


def check_text_map(mapping: object, path: Path) -> Iterator[Finding]:
    if not isinstance(mapping, dict):
        if not is_null(mapping):
            yield Finding("invalid_value", path, f"This is {show(mapping)}.", "Write it as key: value pairs.")
        return
    for key, value in mapping.items():
        if isinstance(value, dict | list):
            yield Finding(
                "invalid_value", (*path, key), f"This is {show(value)}, not text.", "Put it in quotes."
            )


def is_namespace(text: str) -> bool:
    return len(text) <= MAX_LABEL_LENGTH and bool(DNS_LABEL.fullmatch(text))


def _is_subdomain(text: str) -> bool:
    return len(text) <= MAX_NAME_LENGTH and all(DNS_LABEL.fullmatch(part) for part in text.split("."))


def _invalid_name(path: Path, text: str, allowed: str, limit: int) -> Finding:
    rule = f"Use lower-case letters, {allowed}, at most {limit}, starting and ending with a letter or digit."
    fix = f'{rule} Try "{suggestion}".' if (suggestion := slug(text, limit)) else rule
    # A namespace decides the AWS account, so no more than its case is guessed.
    is_safe = suggestion and (path[-1:] != ("namespace",) or suggestion == text.lower())
    remedy = Write(suggestion) if is_safe else None
    return Finding("invalid_name", path, f"{show(text)} is not a valid name.", fix, remedy=remedy)
