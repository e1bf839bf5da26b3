"""Which values of a spec or of settings can hold a secret. docs/exports.md states the rule.

It goes mostly by the words in a field's name, so it also covers fields that the catalog has not seen.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from adoptui.catalog.field_types import ANY_KEY, Shape
from adoptui.catalog.handover import Marks
from adoptui.mechanisms.credentials import holds_credential

Replace = Callable[[str, str], Any]  # is given a secret's dotted path and its value
SENSITIVE = "sensitive"  # the shape of what botocore's model calls so


def _ending(*phrases: str) -> re.Pattern[str]:
    """Matches a name, spelt as by `words`, that ends with one of these or its plural."""
    return re.compile(rf"(^|_)({'|'.join(' '.join(phrases).split())})s?$")


SECRET = _ending(
    # A program
    "command cmd entry_?point script code zip_file sql query query_string statement definition",
    "template prompt instruction rule rules_string user_data on_create on_start",
    # Its arguments
    "argument arg parameter param environment env variable var option opt properties override",
    "configuration configuration_value path_parameter_value docker_label",
    # A payload
    "payload body bodies input content data metadata blob json yaml base64 detail document",
    r"search_string regex_string header_value secret_string insecure_value",
    # A URL
    r"\w*url uri endpoint webhook issuer api_base resource_path connection_string dsn",
    # A credential
    "password pass_?phrase secret token credential (private|api|access|secret)_key wo mfa platform_principal",
)
# These end like a secret, and name a thing or choose between AWS's own words.
LOOKALIKE = _ending(
    "(status|country|continent|subdivision|response|http|grpc|redirect|error)_code",
    "(task|job|address)_definition (mfa|launch)_configuration (listener|routing)_rule",
    r"routing_http_response\w+ full_document scram_secret (missing|execution)_data include_detail",
    "(encryption|email|loading|output|acl|frame|security)_option cache_key_parameter",
    "class_override conflicts_on_create namespace_template (allowed|include)_query_parameter",
    "(image|container|s3)_uri queue_url http_endpoint (http|creation|client|request|update)_token",
)
# Nothing under these is secret. Scans store tags and descriptions, and policies are there to be reviewed.
PUBLIC = _ending("tag tags_all tag_set tagging policy policies policy_(document|template|text)")
PROSE = _ending("description comment")  # as a text. AWS also names whole structures so
# Any other map of texts is taken for arguments.
SETTINGS = _ending(
    r"dimension encryption_context\w* model permission weight claim log_destination (backup|advanced)_option"
)
# These say nothing by themselves, so they are judged by the field that holds them.
HOLDER = re.compile(r"((default|parameter|attribute|regex)_)?values?|text")
PAIRS = _ending(
    r"(?<!host_)header(_config)? query_string_config common_attribute parameter_(list|value) \w*_prompt"
)
# As a text, such a field is a document. As an object, it only groups other fields.
GROUPING = _ending("configuration rule endpoint statement")
REFERENCE = _ending("ref selector")

HARMLESS = re.compile(
    r"arn:aws[\w-]*:[\w-]+:[\w-]*:\w*:[\w+=,.@/:*$-]+"
    r"|s3://[a-z0-9.-]+(/[\w./=+-]*)?"
    r"|http://acs\.amazonaws\.com/groups/\w+/\w+"  # the grantees of S3's ACLs
    r"|\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)"
    r"|#\{query\}|"  # a load balancer's default, and no text at all
)
URL_BEYOND_ITS_HOST = re.compile(r"[a-z]://[^\s/?#@]*[/?#@]\S", re.IGNORECASE)
QUEUE_URL = re.compile(r"https?://[\w.:-]+/\d{12}/[\w.-]+")


@lru_cache(maxsize=8192)
def words(name: str) -> str:
    """`preSignedURL` gives `pre_signed_url`. ACK spells a leading URI as `uRI`."""
    name = re.sub(r"^[a-z][A-Z]+$", lambda found: found[0].lower(), name)
    return "_".join(re.findall(r"[A-Z]+s?(?![a-z])\d*|[A-Z]?[a-z]+\d*", name)).lower()


@lru_cache(maxsize=8192)
def is_secret_name(name: str, parent: str = "") -> bool:
    own = words(name)
    if HOLDER.fullmatch(own) and parent:
        return bool(PAIRS.search(words(parent))) or (
            is_secret_name(parent) and not GROUPING.search(words(parent))
        )
    return bool(SECRET.search(own)) and not LOOKALIKE.search(own)


def with_secrets_replaced(state: Any, marks: Marks, replace: Replace) -> Any:
    """A copy of the same shape. Only texts are ever secret."""
    return _Walk(marks, replace).visit(state, marks.shape, (), is_secret=False)


@dataclass(frozen=True)
class _Walk:
    """A shape is None where the catalog has none. A path leaves out indexes and the keys of maps."""

    marks: Marks
    replace: Replace

    def visit(self, node: Any, shape: Shape | None, path: tuple[str, ...], *, is_secret: bool) -> Any:
        if isinstance(node, list):
            return [self.visit(item, shape, path, is_secret=is_secret) for item in node]
        is_secret |= shape == SENSITIVE and ".".join(path) not in self.marks.plain
        if isinstance(node, str):
            is_url = URL_BEYOND_ITS_HOST.search(node) and not QUEUE_URL.fullmatch(node)
            is_hidden = not HARMLESS.fullmatch(node) and (is_secret or is_url or holds_credential(node))
            return self.replace(".".join(path), node) if is_hidden else node
        if not isinstance(node, dict):
            return node
        known = shape if isinstance(shape, dict) else {}
        if ANY_KEY in known:
            return {key: self._entry(key, node[key], known[ANY_KEY], path, is_secret) for key in node}
        if is_secret:
            is_pair = node.keys() == {"name", "value"} and not holds_credential(str(node["name"]))
            label = "name" if is_pair else None
            return {
                name: inner if name == label else self.visit(inner, known.get(name), path, is_secret=True)
                for name, inner in node.items()
            }
        return {name: self._field(inner, known.get(name), (*path, name)) for name, inner in node.items()}

    def _entry(self, key: str, node: Any, shape: Shape, path: tuple[str, ...], is_secret: bool) -> Any:
        return self.visit(node, shape, path, is_secret=is_secret or (_is_text(node) and is_secret_name(key)))

    def _field(self, node: Any, shape: Shape | None, path: tuple[str, ...]) -> Any:
        name = path[-1]
        if shape == SENSITIVE and ".".join(path) not in self.marks.plain:
            return self.visit(node, shape, path, is_secret=True)
        if shape == SENSITIVE or isinstance(shape, dict) == _is_text(node):
            shape = None  # another version of the CRD
        if ".".join(path) not in self.marks.secrets:
            if _is_reference(name, node, shape):
                return node
            if _is_public(name, is_text=_is_text(node)):
                return self._public(node, shape, path)
            if shape is None and not _is_text(node) and GROUPING.search(words(name)):
                shape = {}
        return self.visit(node, shape, path, is_secret=_is_secret_field(path, shape, self.marks))

    def _public(self, node: Any, shape: Shape | None, path: tuple[str, ...]) -> Any:
        """Names do not count here."""
        if shape == SENSITIVE or ".".join(path) in self.marks.secrets:
            return self.visit(node, shape, path, is_secret=shape != SENSITIVE)
        if isinstance(node, list):
            return [self._public(item, shape, path) for item in node]
        if not isinstance(node, dict):
            is_hidden = isinstance(node, str) and holds_credential(node)
            return self.replace(".".join(path), node) if is_hidden else node
        known = shape if isinstance(shape, dict) else {}
        if ANY_KEY in known:
            return {key: self._public(inner, known[ANY_KEY], path) for key, inner in node.items()}
        return {name: self._public(inner, known.get(name), (*path, name)) for name, inner in node.items()}


def secret_fields(marks: Marks) -> Iterator[str]:
    """The kind's fields whose values AWS returns, and which can hold a secret."""

    def within(shape: Shape | None, above: tuple[str, ...]) -> Iterator[str]:
        for name, inner in shape.items() if isinstance(shape, dict) else ():
            path = above if name == ANY_KEY else (*above, name)
            if (dotted := ".".join(path)) in marks.unreadable or inner in ("integer", "number", "boolean"):
                continue
            if dotted in marks.secrets or not _is_public(name, is_text=inner == "string"):
                is_secret = name != ANY_KEY and _is_secret_field(path, inner, marks)
                yield from [dotted] if is_secret else within(inner, path)

    return within(marks.shape, ())


def _is_secret_field(path: tuple[str, ...], shape: Shape | None, marks: Marks) -> bool:
    """Whether all text in it is secret. The fields of a known object are judged one by one."""
    dotted, name = ".".join(path), path[-1]
    if dotted in marks.plain:
        return False
    if dotted in marks.secrets:
        return True
    if isinstance(shape, dict):
        return shape.get(ANY_KEY) == "string" and not SETTINGS.search(words(name))
    return dotted in marks.unreadable or is_secret_name(name, path[-2] if path[1:] else "")


def _is_public(name: str, *, is_text: bool) -> bool:
    return bool(PUBLIC.search(words(name)) or (is_text and PROSE.search(words(name))))


def _first(node: Any) -> Any:
    return node[0] if isinstance(node, list) and node else node


def _is_text(node: Any) -> bool:
    return isinstance(_first(node), str)


def _is_reference(name: str, node: Any, shape: Shape | None) -> bool:
    """To a Secret or to another Kubernetes object."""
    if not isinstance(first := _first(node), dict) or (isinstance(shape, dict) and ANY_KEY in shape):
        return False
    is_named_so = shape is None and bool(REFERENCE.search(words(name)))
    return is_named_so or first.keys() - {"namespace"} == {"name", "key"}
