"""Writes adoptui/catalog/handover.json from the real CRDs: `python -m tests.handover.generate_marks`."""

import json
import re
from zipfile import ZipFile

import yaml

from adoptui.catalog import all_types, get_type
from adoptui.catalog.handover import GENERATED_FILE
from adoptui.mechanisms.secrecy import words
from tests.handover.sensitive import is_sensitive
from tests.upstream import UPSTREAM

WRITE_ONLY = re.compile(r"(password|platformCredential|PrivateKey|PassPhrase)$", re.IGNORECASE)
# botocore also calls these sensitive, as personal data. They open nothing.
NAMES_A_THING = re.compile(r"(^|_)(name|id|arn|subnet|security_group)s?$|(^|_)(tags?|ref|refs|selector)(_|$)")


def fields(schema, path=""):
    """Each field's dotted path and schema. A list or a map is passed through."""
    schema = schema.get("items", schema)
    if path:
        yield path, schema
    if isinstance(entry := schema.get("additionalProperties"), dict):
        schema = entry.get("items", entry)
    for name, inner in schema.get("properties", {}).items():
        yield from fields(inner, f"{path}.{name}".lstrip("."))


def marks_in(schema, rtype):
    marks = {"secrets": set(), "unreadable": set(), "encoded": set()}
    for path, field in fields(schema):
        is_text = field.get("type") == "string"
        is_reference = set(field.get("properties", ())) == {"key", "name", "namespace"}
        if path.endswith("SecretRef") or is_reference or (is_text and WRITE_ONLY.search(path)):
            marks["unreadable"].add(path)
        elif (
            (is_text or "additionalProperties" in field)
            and not NAMES_A_THING.search(words(path))
            and rtype
            and is_sensitive(rtype, path)
        ):
            marks["secrets"].add(path)
        if field.get("format") == "byte":
            marks["encoded"].add(path)
    return marks


def spec_of(text):
    crd = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return crd["spec"]["versions"][-1]["schema"]["openAPIV3Schema"]["properties"]["spec"]


def ack_marks():
    for row in json.loads((UPSTREAM / "ack" / "kinds.json").read_text()):
        schema = spec_of((UPSTREAM / "ack" / "crds" / row["crd"]).read_bytes())
        yield row["type"], marks_in(schema, get_type(row["type"]))


def crossplane_marks():
    types = {f"{twin.group}.{twin.kind}": rtype for rtype in all_types() if (twin := rtype.crossplane)}
    with ZipFile(UPSTREAM / "crossplane" / "crds.zip") as archive:
        for row in json.loads((UPSTREAM / "crossplane" / "kinds.json").read_text()):
            scope = row.get("namespaced") or row["cluster"]
            name = f"{scope['group'].partition('.')[0]}.{row['kind']}"
            schema = spec_of(archive.read(scope["crd"]))["properties"]["forProvider"]
            yield name, marks_in(schema, types.get(name))


def lines(section, kinds):
    """Every ACK kind has a line, so that one with nothing to mark differs from one that is unknown."""
    for name, marks in sorted(kinds):
        stated = {mark: sorted(paths) for mark, paths in sorted(marks.items()) if paths}
        if stated or section == "ack":
            yield f'"{section}:{name}": {json.dumps(stated)}'


if __name__ == "__main__":
    found = [*lines("ack", ack_marks()), *lines("crossplane", crossplane_marks())]
    GENERATED_FILE.write_text("{\n" + ",\n".join(found) + "\n}\n")
