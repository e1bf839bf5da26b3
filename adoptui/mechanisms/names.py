"""Kubernetes names, labels and annotations: the defaults, and what the API server accepts."""

import re
import unicodedata
from collections.abc import Mapping

from adoptui.catalog import AwsResource, get_type
from adoptui.problems import Problem

DNS_LABEL = re.compile(r"[a-z0-9]([-a-z0-9]*[a-z0-9])?")
LABEL_TEXT = re.compile(r"[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?")
MAX_LABEL_LENGTH = 63
MAX_NAME_LENGTH = 253
SUFFIX_LENGTH = 8
# These decide what is adopted and whether it is safe, so a request may not set them.
RESERVED_PREFIXES = ("adoptui/", "services.k8s.aws/", "crossplane.io/")


def slug(text: str, limit: int) -> str:
    ascii_text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", ascii_text.lower()).strip("-")[:limit].rstrip("-")


def default_name(resource: AwsResource) -> str:
    """The suffix keeps names apart without depending on which resource was adopted first."""
    readable = slug(resource.name, MAX_LABEL_LENGTH - SUFFIX_LENGTH - 1)
    return f"{readable or get_type(resource.type).kind.lower()}-{resource.fingerprint[:SUFFIX_LENGTH]}"


def is_subdomain(text: str) -> bool:
    return len(text) <= MAX_NAME_LENGTH and all(DNS_LABEL.fullmatch(part) for part in text.split("."))


def name_errors(name: str, field: str = "name") -> list[Problem]:
    if is_subdomain(name):
        return []
    rule = f"lower-case letters, digits, '-' and '.', at most {MAX_NAME_LENGTH}"
    return [_invalid_name(field, name, rule, slug(name, MAX_NAME_LENGTH))]


def namespace_errors(namespace: str, field: str = "namespace") -> list[Problem]:
    if len(namespace) <= MAX_LABEL_LENGTH and DNS_LABEL.fullmatch(namespace):
        return []
    rule = f"lower-case letters, digits and '-', at most {MAX_LABEL_LENGTH}"
    return [_invalid_name(field, namespace, rule, slug(namespace, MAX_LABEL_LENGTH))]


def label_errors(labels: Mapping[str, str]) -> list[Problem]:
    return _key_errors("labels", labels) + [
        Problem(
            "invalid_value",
            f"labels.{key}",
            f'"{value}" is not a valid label value. Use at most 63 letters, digits, "-", "_" and ".", '
            "starting and ending with a letter or digit, or make it an annotation.",
        )
        for key, value in labels.items()
        if value and not LABEL_TEXT.fullmatch(value)
    ]


def annotation_errors(annotations: Mapping[str, str]) -> list[Problem]:
    return _key_errors("annotations", annotations)


def _invalid_name(field: str, text: str, rule: str, suggestion: str) -> Problem:
    message = f'"{text}" is not a valid name. Use {rule}, starting and ending with a letter or digit.'
    return Problem("invalid_name", field, f'{message} Try "{suggestion}".' if suggestion else message)


def _key_errors(field: str, pairs: Mapping[str, str]) -> list[Problem]:
    errors = []
    for key in pairs:
        prefix, slash, name = key.rpartition("/")
        if key.startswith(RESERVED_PREFIXES):
            message = f'"{key}" is reserved: adoptui sets what keeps an adoption safe. Remove it.'
        elif not LABEL_TEXT.fullmatch(name) or (slash and not is_subdomain(prefix)):
            message = f'"{key}" is not a valid key. Write it like "team" or "example.com/team".'
        else:
            continue
        errors.append(Problem("invalid_value", f"{field}.{key}", message))
    return errors
