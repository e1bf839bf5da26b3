"""The default name of an adoption's CR."""

import re
import unicodedata

from adoptui.catalog import AwsResource, get_type

MAX_LABEL_LENGTH = 63
SUFFIX_LENGTH = 8


def slug(text: str, limit: int) -> str:
    ascii_text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", ascii_text.lower()).strip("-")[:limit].rstrip("-")


def default_name(resource: AwsResource) -> str:
    """The suffix keeps names apart without depending on which resource was adopted first."""
    readable = slug(resource.name, MAX_LABEL_LENGTH - SUFFIX_LENGTH - 1)
    return f"{readable or get_type(resource.type).kind.lower()}-{resource.fingerprint[:SUFFIX_LENGTH]}"
