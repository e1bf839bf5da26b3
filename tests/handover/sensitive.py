"""Finds a CRD's field in botocore's model, which says whether it is sensitive."""

import re
from collections import defaultdict
from functools import cache

import botocore.session


def is_sensitive(rtype, path):
    """Both controllers name their fields after the API's. Terraform also leaves out and renames levels."""
    names = [_folded(name) for name in path.split(".")]
    inputs, members = _inputs(rtype.client, rtype.kind), _members(rtype.client)
    for length in range(len(names), 0, -1):
        name, parent = names[length - 1], names[length - 2] if length > 1 else None
        shapes = members[parent, name] if parent else inputs[name]
        if shapes and all(map(_is_marked, shapes)):
            return True
    return False


def _is_marked(shape):
    inner = getattr(shape, "member", None) or getattr(shape, "value", None)
    return bool(shape.metadata.get("sensitive")) or (inner is not None and _is_marked(inner))


def _folded(name):
    return re.sub(r"(ies|s|y)$", "", name.lower())


def _fields_of(shape):
    while shape.type_name == "list":
        shape = shape.member
    return getattr(shape, "members", {}).items()


@cache
def _model(client):
    return botocore.session.get_session().get_service_model(client)


@cache
def _inputs(client, kind):
    """The parameters of the calls that write this kind, and the fields of a lone `…Config` among them."""
    model, found = _model(client), defaultdict(list)
    for operation in model.operation_names:
        if re.fullmatch(f"(Create|Put|Register|Import|Update|Modify|Start){kind}", operation, re.IGNORECASE):
            for name, shape in _fields_of(model.operation_model(operation).input_shape):
                found[_folded(name)].append(shape)
                for inner, its_shape in _fields_of(shape) if name == f"{kind}Config" else ():
                    found[_folded(inner)].append(its_shape)
    return found


@cache
def _members(client):
    """By the name of the field that holds them, and their own."""
    model, found = _model(client), defaultdict(list)
    for shape in map(model.shape_for, model.shape_names):
        for parent, holder in _fields_of(shape):
            for name, inner in _fields_of(holder):
                found[_folded(parent), _folded(name)].append(inner)
    return found
