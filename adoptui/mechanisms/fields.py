"""Work on the fields of a desired state, by dotted paths that pass through lists."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, cast

from adoptui.catalog.field_types import ANY_KEY
from adoptui.catalog.handover import Marks
from adoptui.mechanisms.credentials import holds_credential
from adoptui.mechanisms.kinds import KubeObject
from adoptui.mechanisms.secrecy import with_secrets_replaced

REDACTED = "(redacted)"
REDACTED_BYTES = b64encode(REDACTED.encode()).decode()  # for a field that takes only base64
SYSTEM_TAG_PREFIX = "aws:"
TAG_FIELDS = ("tags", "tagging")


@dataclass(frozen=True)
class Change:
    field: str
    before: Any
    after: Any


def values_at(node: Any, path: str) -> list[Any]:
    if isinstance(node, list):
        return [value for item in node for value in values_at(item, path)]
    name, _, rest = path.partition(".")
    if not isinstance(node, dict) or node.get(name) in (None, "", [], {}):
        return []
    return values_at(node[name], rest) if rest else [node[name]]


def edited(node: Any, path: str, edit: Callable[[Any], Any]) -> Any:
    """A copy with each value at the path replaced by its edit. None removes the field."""
    if isinstance(node, list):
        return [edited(item, path, edit) for item in node]
    name, _, rest = path.partition(".")
    if not isinstance(node, dict) or name not in node:
        return node
    copy = {**node, name: edited(node[name], rest, edit) if rest else edit(node[name])}
    return {key: value for key, value in copy.items() if value is not None}


def without(state: KubeObject, paths: Iterable[str]) -> KubeObject:
    for path in paths:
        state = edited(state, path, lambda _: None)
    return state


@dataclass(frozen=True)
class Secret:
    path: str
    value: str
    name: str = ""  # its path with the keys of maps, by which it can be marked plain


def secrets_in(state: KubeObject, marks: Marks) -> list[Secret]:
    """A reference to a Kubernetes Secret is none."""
    found: list[Secret] = []
    _replaced(state, marks, found.append)
    return found


def _replaced(state: KubeObject, marks: Marks, replace: Callable[[Secret], Any]) -> Any:
    """What an operator has marked plain stays, unless it has the form of a well-known credential."""

    def visit(node: Any, trail: tuple[str, ...]) -> Any:
        if isinstance(node, list):
            return [visit(item, trail) for item in node]
        if isinstance(node, dict):
            is_pair = node.keys() == {"name", "value"} and isinstance(node["name"], str)
            return {
                key: visit(inner, (*trail, node["name"] if is_pair else key)) for key, inner in node.items()
            }
        if not isinstance(node, Secret):
            return node
        name = ".".join(trail)
        is_marked = any(f".{name}".endswith(f".{shown}") for shown in marks.shown)
        is_plain = is_marked and not holds_credential(node.value)
        return node.value if is_plain else replace(Secret(node.path, node.value, name))

    return visit(with_secrets_replaced(state, marks, Secret), ())


def secret_paths(state: KubeObject, marks: Marks) -> list[str]:
    return sorted({secret.path for secret in secrets_in(state, marks)})


def redacted(state: KubeObject, marks: Marks) -> KubeObject:
    def redact(secret: Secret) -> str:
        return REDACTED_BYTES if secret.path in marks.encoded else REDACTED

    return cast(KubeObject, _without_repeats(_replaced(state, marks, redact)))


def _without_repeats(node: Any) -> Any:
    """A CRD may want a set, and redacted texts are all alike."""
    if isinstance(node, dict):
        return {name: _without_repeats(inner) for name, inner in node.items()}
    if isinstance(node, list) and all(isinstance(item, str) for item in node):
        return list(dict.fromkeys(node)) if has_redactions(node) else node
    return [_without_repeats(item) for item in node] if isinstance(node, list) else node


def has_redactions(node: Any) -> bool:
    if isinstance(node, dict | list):
        return any(map(has_redactions, node.values() if isinstance(node, dict) else node))
    return node in (REDACTED, REDACTED_BYTES)


def tags_in(state: KubeObject) -> dict[str, str]:
    """ACK keeps tags as a map or as a list, and a bucket's one level down."""
    tags = state.get("tags") or (state.get("tagging") or {}).get("tagSet") or {}
    return dict(tags) if isinstance(tags, dict) else dict(map(_tag_pair, tags))


def with_tag(state: KubeObject, shape: Any, key: str, value: str) -> KubeObject:
    """Added or replaced, in the form that the kind has."""
    if "tagging" in shape:
        tags = with_tag({"tags": state.get("tagging", {}).get("tagSet")}, {"tags": {}}, key, value)["tags"]
        return {**state, "tagging": {"tagSet": tags}}
    if ANY_KEY in shape["tags"]:
        return {**state, "tags": {**(state.get("tags") or {}), key: value}}
    names = ("tagKey", "tagValue") if "tagKey" in shape["tags"] else ("key", "value")
    pairs = {_tag_pair(tag)[0]: tag for tag in state.get("tags") or ()}
    return {**state, "tags": list((pairs | {key: dict(zip(names, (key, value), strict=True))}).values())}


def without_system_tags(state: KubeObject) -> KubeObject:
    def own(tags: Any) -> Any:
        if isinstance(tags, dict):
            return {
                key: value for key, value in tags.items() if not key.startswith(SYSTEM_TAG_PREFIX)
            } or None
        return [tag for tag in tags or () if not _tag_pair(tag)[0].startswith(SYSTEM_TAG_PREFIX)] or None

    return cast(KubeObject, edited(edited(state, "tags", own), "tagging.tagSet", own))


def differences(before: KubeObject, after: KubeObject, prefix: str = "") -> Iterator[Change]:
    for name in sorted({*before, *after}):
        old, new = before.get(name), after.get(name)
        if old == new:
            continue
        if isinstance(old or {}, dict) and isinstance(new or {}, dict) and (old or new):
            yield from differences(old or {}, new or {}, f"{prefix}{name}.")
        else:
            yield Change(prefix + name, old, new)


def merge_patch(before: KubeObject, after: KubeObject) -> KubeObject:
    patch: KubeObject = dict.fromkeys(before.keys() - after.keys())
    for name, new in after.items():
        old = before.get(name)
        if old != new:
            patch[name] = merge_patch(old, new) if isinstance(old, dict) and isinstance(new, dict) else new
    return patch


def _tag_pair(tag: Any) -> tuple[str, str]:
    if not isinstance(tag, dict):
        return str(tag), ""
    return tag.get("key") or tag.get("tagKey") or "", tag.get("value") or tag.get("tagValue") or ""
