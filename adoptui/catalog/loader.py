"""Reads the catalog's files, each service when it is first needed."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast

import yaml

from adoptui.catalog.schema import ResourceType, Service

SERVICES_FOLDER = Path(__file__).with_name("services")


@cache
def service_names() -> tuple[str, ...]:
    return tuple(sorted({path.name.partition(".")[0] for path in SERVICES_FOLDER.glob("*.yaml")}))


@cache
def service(name: str) -> Service:
    document = read_yaml(SERVICES_FOLDER / f"{name}.yaml")
    if (parts := SERVICES_FOLDER / f"{name}.parts.yaml").exists():  # the kinds that only Crossplane has
        document["types"] |= read_yaml(parts)["types"]
    shared = {"service": name, "client": document["client"], "iam_prefix": document["iam_prefix"]}
    types = {kind: {**shared, "kind": kind, **entry} for kind, entry in document["types"].items()}
    return Service.model_validate({"name": name, "title": document["title"], "types": types})


def read_yaml(path: Path) -> dict[str, Any]:
    return cast(
        dict[str, Any],
        yaml.load(path.read_text(encoding="utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader)),
    )


def all_types() -> list[ResourceType]:
    return [rtype for name in service_names() for rtype in service(name).types.values()]


def scanned_types() -> list[ResourceType]:
    """What a scan covers unless it names its types."""
    return [rtype for rtype in all_types() if not (rtype.on_request or rtype.unavailable)]


@cache
def listed_as(name: str) -> str:
    """The one name for types that list the same resources."""
    rtype = find_type(name)
    return (rtype and rtype.same_as) or name


def find_type(name: str) -> ResourceType | None:
    """The type that a user's text names, in any case."""
    service_name, _, kind = name.strip().lower().partition(".")
    if service_name not in service_names():
        return None
    return next((t for t in service(service_name).types.values() if t.kind.lower() == kind), None)


def find_crossplane_type(group: str, kind: str) -> ResourceType | None:
    """`group` is the API group's first label."""
    return next((rtype for name, rtype in crossplane_types(group) if name == kind), None)


def crossplane_types(group: str) -> Iterator[tuple[str, ResourceType]]:
    """Each with Crossplane's name for its kind."""
    for name in _services_naming(group):
        for rtype in service(name).types.values():
            if rtype.crossplane and rtype.crossplane.group == group:
                yield rtype.crossplane.kind, rtype


@lru_cache(maxsize=256)
def _services_naming(group: str) -> list[str]:
    """A search of the text, because parsing every service would double the linter's start-up."""
    files = (path for path in SERVICES_FOLDER.glob("*.yaml") if f"group: {group}" in path.read_text("utf-8"))
    return sorted({path.name.partition(".")[0] for path in files})


def get_type(name: str) -> ResourceType:
    service_name, _, kind = name.partition(".")
    return service(service_name).types[kind]
