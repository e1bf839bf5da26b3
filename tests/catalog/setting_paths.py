"""Walks the shape of a type's settings, and the fields of its CRDs."""

from functools import cache

from adoptui.aws.settings import TAG_FIELD
from adoptui.aws.shapes import ANYTHING, settings_shape
from adoptui.catalog import get_type
from adoptui.catalog.field_types import ANY_KEY
from adoptui.catalog.settings_schema import folded, settings_of
from adoptui.mechanisms.secrecy import SENSITIVE

OPAQUE = ("string", ANYTHING, SENSITIVE)  # it may be a document, which is compared whole


def has_path(shape, path):
    name, _, rest = path.partition(".")
    if not isinstance(shape, dict):
        return shape in OPAQUE
    inner = shape.get(name, shape.get(ANY_KEY))
    return inner is not None and (not rest or has_path(inner, rest))


@cache
def kept_paths(type_name):
    """Each path that is neither volatile nor a time, with its shape. A cycle is followed once."""
    entry, found, visits = settings_of(get_type(type_name)), {}, {}

    def visit(shape, prefix):
        for name, inner in shape.items():
            path = prefix + name
            if (
                path in entry.volatile
                or TAG_FIELD.fullmatch(path)
                or (inner == "timestamp" and path not in entry.steady)
            ):
                continue
            found[path] = inner
            if isinstance(inner, dict) and (path.count(".") < 4 or id(inner) not in visits):
                visits[id(inner)] = True
                visit(inner, f"{path}.")

    visit(settings_shape(type_name), "")
    return found


def fields_of(schema, prefix=""):
    """A reference to a Secret stands for its value, and other references for none."""
    for name, field in _properties(schema).items():
        inner = _properties(field)
        if name.endswith("SecretRef") or inner.keys() - {"namespace"} == {"name", "key"}:
            yield prefix + name.removesuffix("SecretRef")
        elif name.endswith(("Ref", "Refs", "Selector")) and inner.keys() & {
            "from",
            "matchControllerRef",
            "policy",
        }:
            continue
        elif inner:
            yield from fields_of(field, f"{prefix}{name}.")
        else:
            yield prefix + name


def _properties(schema):
    return _properties(schema["items"]) if schema.get("type") == "array" else schema.get("properties", {})


class Coverage:
    """Whether a type's settings hold a CR's field."""

    def __init__(self, rtype):
        self._entry = settings_of(rtype)
        self._shapes = {_fold(path): shape for path, shape in kept_paths(rtype.name).items()}
        self._volatile = {_fold(path) for path in self._entry.volatile}
        self._names = {}
        has_tags = rtype.tags or rtype.read.tags
        self._given = {
            *map(folded, ["region", *rtype.keys, *(["tags", "tagsAll", "tagging"] if has_tags else [])])
        }

    def covers(self, field):
        start, setting = self._entry.entry_for(field), self._entry.setting_of(field)
        if start in self._entry.covered_by:
            setting = self._entry.covered_by[start]
        if setting is None or folded(setting.partition(".")[0]) in self._given:
            return True
        path = _fold(setting)
        if any(path[:end] in self._volatile for end in range(1, len(path) + 1)):
            return False
        while path and path not in self._shapes:
            path = path[:-1]
        if not path or len(path) == setting.count(".") + 1:
            return bool(path)
        # Below a block that is read, the controllers add and drop levels, so the last name decides.
        shape = self._shapes[path]
        return shape in OPAQUE or bool({ANY_KEY, _fold(setting)[-1]} & self._names_in(shape))

    def _names_in(self, shape):
        if id(shape) not in self._names:
            names, seen, todo = set(), set(), [shape]
            while todo:
                if isinstance(inner := todo.pop(), dict) and id(inner) not in seen:
                    seen.add(id(inner))
                    names |= {folded(name) for name in inner if name != ANY_KEY}
                    todo += inner.values()
            is_map = isinstance(shape, dict) and ANY_KEY in shape
            self._names[id(shape)] = names | ({ANY_KEY} if is_map else set())
        return self._names[id(shape)]


def _fold(path):
    return tuple(map(folded, path.split(".")))
