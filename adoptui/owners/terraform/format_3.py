"""Puts a state of format 3, which Terraform 0.7 to 0.11 and Terraformer write, into the shape of format 4."""

from collections import defaultdict
from typing import Any

VERSION = 3


def upgraded(document: dict[str, Any]) -> dict[str, Any]:
    """Raises whatever a wrong shape causes."""
    resources, outputs = [], {}
    for module in document["modules"]:
        path = ".".join(f"module.{name}" for name in module.get("path", ["root"])[1:])
        if not path:
            outputs = module.get("outputs")
        resources += [_resource(path, *entry) for entry in (module.get("resources") or {}).items()]
    return {**document, "resources": resources, "outputs": outputs}


def _resource(module: str, key: str, entry: dict[str, Any]) -> dict[str, Any]:
    type_name, name, *index = key.removeprefix("data.").split(".")
    prefix = module and f"{module}."
    shared = {
        "index_key": int(index[0]) if index else None,
        "dependencies": [prefix + ".".join(need.split(".")[:2]) for need in entry.get("depends_on") or []],
    }
    objects = [(entry.get("primary"), False), *((old, True) for old in entry.get("deposed") or [])]
    return {
        "mode": "data" if key.startswith("data.") else "managed",
        "module": module,
        "type": type_name,
        "name": name,
        "provider": entry.get("provider"),
        "instances": [{**shared, "attributes": _attributes(o), "deposed": old} for o, old in objects if o],
    }


def _attributes(instance: dict[str, Any]) -> dict[str, Any]:
    """They are flat: a list `roles` has its length under `roles.#`, and an item under `roles.0`."""
    flat, lists = instance.get("attributes") or {}, defaultdict(list)
    for path, value in flat.items():
        name, _, item = path.partition(".")
        if item.isdigit() and f"{name}.#" in flat:
            lists[name].append(value)
    return {"id": instance.get("id"), **flat, **lists}
