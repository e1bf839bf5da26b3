"""Faults for which the API server refuses an object, or drops its marks, before any webhook sees it."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from adoptui.admission.findings import Finding, Path, Write, show
from adoptui.admission.marks import ACK_GROUP, ANY_MARK, CROSSPLANE_GROUP
from adoptui.admission.review import is_adoption
from adoptui.admission.tree import Tree, check_field_names, group_of, mapping_at, text_at
from adoptui.catalog import service, service_names
from adoptui.catalog.field_types import versions_of
from adoptui.catalog.loader import crossplane_types
from adoptui.mechanisms.ack import GROUP
from adoptui.mechanisms.adopted_resource import ADOPTED_RESOURCE
from adoptui.mechanisms.crossplane import GROUP_SUFFIXES
from adoptui.mechanisms.names import MAX_LABEL_LENGTH, slug

TOP_FIELDS = ("apiVersion", "kind", "metadata", "spec", "status", "sops")  # SOPS takes its own away
METADATA_FIELDS = (
    *("name", "generateName", "namespace", "labels", "annotations", "finalizers", "ownerReferences"),
    *("uid", "resourceVersion", "generation", "managedFields", "selfLink", "creationTimestamp"),
    *("deletionTimestamp", "deletionGracePeriodSeconds"),
)
ACK_VERSIONS = ["v1alpha1"]
BETA = re.compile(r"v1beta([0-9])")
MARK_DEPTH = 3


def is_meant_as_adoption(obj: Any) -> bool:
    """Also where a slip in the group, or in the way to the annotations, hides the marks."""
    if is_adoption(obj) or is_meant_as_adopted_resource(obj):
        return True
    return _holds_a_mark(obj, MARK_DEPTH) and _is_misplaced(obj)


def is_meant_as_adopted_resource(obj: Any) -> bool:
    """Also with a slip in its kind, such as Adoptedresource."""
    return group_of(obj) == GROUP and _kind_meant(GROUP, text_at(obj, ("kind",)))[0] == ADOPTED_RESOURCE.kind


def check_envelope(obj: Tree) -> Iterator[Finding]:
    yield from _check_fields(obj, (), TOP_FIELDS)
    yield from _check_fields(mapping_at(obj, ("metadata",)), ("metadata",), METADATA_FIELDS)
    group, _, version = text_at(obj, ("apiVersion",)).partition("/")
    if meant := _group_meant(group):
        yield _misspelt(
            "apiVersion", f"{show(group)} is not the controller's API group.", f"{meant}/{version}"
        )
        return
    kind = text_at(obj, ("kind",))
    right, versions = _kind_meant(group, kind)
    if not kind:
        yield Finding("missing_key", ("kind",), "The object has no kind.", "Add it.")
    elif right != kind:
        yield _misspelt("kind", f"{group} has no kind {show(kind)}.", right)
    if versions and version not in versions:
        yield _wrong_version(group, version, versions)


def _holds_a_mark(node: Any, depth: int) -> bool:
    entries = node.items() if isinstance(node, dict) and depth else ()
    return any(re.search(ANY_MARK, key) or _holds_a_mark(value, depth - 1) for key, value in entries)


def _is_misplaced(obj: Tree) -> bool:
    group = group_of(obj)
    if not _is_a_controllers(group):
        return _group_meant(group) is not None
    return not (obj.keys() <= {*TOP_FIELDS} and mapping_at(obj, ("metadata",)).keys() <= {*METADATA_FIELDS})


def _is_a_controllers(group: str) -> bool:
    return bool(re.match(ACK_GROUP, group) or re.match(CROSSPLANE_GROUP, group))


def _group_meant(group: str) -> str | None:
    label, _, suffix = group.lower().partition(".")
    if _is_a_controllers(group) or not re.search("aws|services?.k8s", suffix):
        return None
    close = get_close_matches(suffix, [GROUP, *GROUP_SUFFIXES.values()], n=1, cutoff=0.82)
    return f"{label}.{close[0]}" if close else None


def _check_fields(mapping: Tree, path: Path, known: tuple[str, ...]) -> Iterator[Finding]:
    for finding in check_field_names(mapping, path, known):
        name = str(finding.path[-1])
        if "/" in name or name in METADATA_FIELDS:
            place = "metadata.annotations" if "/" in name else "metadata"
            yield Finding(finding.code, finding.path, finding.message, f"Indent it under {place}.")
        else:
            yield finding


def _kind_meant(group: str, kind: str) -> tuple[str, list[str]]:
    """With its versions. A kind that is only like one of the catalog's may be a real one, and stays."""
    label = group.partition(".")[0]
    kinds: list[tuple[str, str, list[str]]] = []
    if group == GROUP:
        kinds = [(ADOPTED_RESOURCE.kind, ADOPTED_RESOURCE.plural, ACK_VERSIONS)]
    elif group.endswith(GROUP) and label in service_names():
        types = (rtype for rtype in service(label).types.values() if rtype.ack.plural)
        kinds = [(t.kind, t.ack.plural, versions_of(t, "ack").get(group, [])) for t in types]
    elif group.endswith(tuple(GROUP_SUFFIXES.values())):
        kinds = [
            (name, t.crossplane.plural, versions_of(t, "crossplane").get(group, []))
            for name, t in crossplane_types(label)
            if t.crossplane
        ]
    plain = slug(kind, MAX_LABEL_LENGTH).replace("-", "")
    found = ((name, versions) for name, plural, versions in kinds if plain in (name.lower(), plural))
    return next(found, (kind, []))


def _misspelt(field: str, message: str, right: str) -> Finding:
    return Finding("invalid_value", (field,), message, f"Write {right}.", remedy=Write(right))


def _wrong_version(group: str, version: str, versions: list[str]) -> Finding:
    newest = BETA.fullmatch(versions[-1])
    may_be_newer = newest is not None and version == f"v1beta{int(newest[1]) + 1}"
    unless = ", unless your provider is newer than the catalog" if may_be_newer else ""
    return Finding(
        "invalid_value",
        ("apiVersion",),
        f"This kind has no version {show(version)}{unless}.",
        f"Write {' or '.join(f'{group}/{known}' for known in versions)}.",
        blocks=not may_be_newer,
        # Where there are several, their fields differ.
        remedy=Write(f"{group}/{versions[0]}") if len(versions) == 1 and not may_be_newer else None,
    )
