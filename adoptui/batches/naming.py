"""A batch keeps the filter that chose it as a query string. This says it in words."""

from urllib.parse import parse_qs

from django.utils.text import Truncator, capfirst

from adoptui.catalog import find_type
from adoptui.inventory.filters import OWNERS
from adoptui.inventory.models import Resource

FILTER = "filter "
MAX_LENGTH = 120
# In the order in which they are said.
PHRASES = {
    "q": "matching “{}”",
    "tag": "tagged {}",
    "part_of": "that are parts of {}",
    "related_to": "related to {}",
    "batch": "from an earlier batch",
    "stack": "of {}",
    "owner": "(owner: {})",
    "account": "in {}",
    "region": "in {}",
    "appeared_in": "new in scan {}",
    "disappeared_in": "gone in scan {}",
}
ADJECTIVES = {
    ("triage", "left"): "remaining",
    ("triage", "will_not_adopt"): "excluded",
    ("aws_owned", "true"): "default",
    ("aws_owned", "false"): "non-default",
}


def name_of(source: str) -> str:
    words = _in_words(parse_qs(source.removeprefix(FILTER))) if source.startswith(FILTER) else source
    return Truncator(capfirst(words)).chars(MAX_LENGTH)


def _in_words(query: dict[str, list[str]]) -> str:
    first = {name: values[0] for name, values in query.items()}
    rtype = find_type(first.get("type", ""))
    words = [
        *(adjective for (name, value), adjective in ADJECTIVES.items() if first.get(name) == value),
        first.get("state", "").replace("_", " "),
        rtype.title if rtype else first.get("service", ""),
        "resources",
        *(
            phrase.format(" and ".join(_readable(name, value) for value in query[name]))
            for name, phrase in PHRASES.items()
            if name in query
        ),
    ]
    return " ".join(filter(None, words))


def _readable(name: str, value: str) -> str:
    if name in ("part_of", "related_to"):
        names = Resource.objects.filter(pk=int(value) if value.isdecimal() else 0).values_list(
            "name", flat=True
        )
        return names.first() or "another resource"
    return str(OWNERS.get(value, value)) if name == "owner" else value
