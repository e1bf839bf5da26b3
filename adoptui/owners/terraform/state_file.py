"""Reads a Terraform or OpenTofu state file. It holds secrets, so no message quotes from it."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from adoptui.core.problems import Problem, Refused
from adoptui.owners.terraform import format_3

MAX_BYTES = 50 * 2**20  # users are told 50 MB, and either meaning of that fits
STATE_VERSION = 4
PULL = "Upload what `terraform state pull` or `tofu state pull` prints."
TOO_LARGE = Problem(
    "too_large", "file", "A state file may have 50 MB at most. Split the state, or remove what is not AWS's."
)

_NAME = r"[^\W\d][\w-]*"
_INSTANCE_KEY = r'\[(?:\d+|"(?:[^"\\]|\\.)*")\]'
_MODULE = re.compile(rf"module\.{_NAME}(?:{_INSTANCE_KEY})?(?:\.module\.{_NAME}(?:{_INSTANCE_KEY})?)*")


@dataclass(frozen=True)
class Instance:
    type: str
    address: str
    block: str  # the address without any instance key, as a `removed` block takes it
    provider: str
    is_data: bool
    attributes: dict[str, Any]
    dependencies: list[str]  # blocks, also those that it reaches through others

    @property
    def is_aws(self) -> bool:
        return self.type.startswith("aws_")


@dataclass(frozen=True)
class StateFile:
    lineage: str
    serial: int
    instances: list[Instance]
    outputs: dict[str, Any]  # the root module's values, by name

    @property
    def addresses(self) -> set[str]:
        """Of the managed instances of AWS's provider."""
        return {instance.address for instance in self.instances if instance.is_aws and not instance.is_data}


def read_state(content: bytes) -> StateFile:
    """Raises Refused."""
    if len(content) > MAX_BYTES:
        raise Refused(TOO_LARGE)
    document = _checked(_parsed(content))
    lineage, serial = document.get("lineage", ""), document.get("serial", 0)
    if not (isinstance(lineage, str) and re.fullmatch(r"[\w-]{0,64}", lineage, re.ASCII)):
        _damaged("lineage")
    if type(serial) is not int or not 0 <= serial < 2**63:
        _damaged("serial")
    entries = enumerate(document.get("resources") or [])
    instances = [instance for at, entry in entries for instance in _instances(entry, f"resources[{at}]")]
    outputs = document["outputs"] if isinstance(document.get("outputs"), dict) else {}
    values = {_printable(name): o.get("value") for name, o in outputs.items() if isinstance(o, dict)}
    return StateFile(lineage, serial, _told_apart(instances), values)


def _told_apart(instances: list[Instance]) -> list[Instance]:
    """Tools that write states themselves can give two resources one address."""
    seen: Counter[str] = Counter()
    for at, instance in enumerate(instances):
        seen[instance.address] += 1
        if seen[instance.address] > 1:
            instances[at] = replace(instance, address=f"{instance.address} ({seen[instance.address]})")
    return instances


def _parsed(content: bytes) -> Any:
    if not content.strip():
        _refuse("invalid_file", f"The file is empty. {PULL}")
    if content.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        _refuse("invalid_file", f"This is a saved plan or an archive, not a state. {PULL}")
    try:
        return json.loads(content)  # it knows the UTF-16 that PowerShell's ">" writes
    except json.JSONDecodeError as error:
        fault = f"is not valid JSON at line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError):
        fault = "is not JSON in a Unicode encoding, or is nested too deeply"
    # Raised out here, because the parser's own error carries the whole text.
    raise Refused(Problem("invalid_file", "file", f"The file {fault}. {PULL}"))


def _checked(document: Any) -> dict[str, Any]:
    fields = document if isinstance(document, dict) else {}
    version = fields.get("version")
    if "encrypted_data" in fields or "sops" in fields:
        _refuse(
            "encrypted_state", "This state is encrypted. `tofu state pull` prints it decrypted: upload that."
        )
    if "format_version" in fields:
        _refuse("invalid_file", f"This is the output of `show -json`, not a state. {PULL}")
    if "backend" in fields:
        _refuse("invalid_file", f"This file, from .terraform/, only says where the state is kept. {PULL}")
    if type(version) is not int or not fields.keys() & {"lineage", "modules", "terraform_version"}:
        _refuse("invalid_file", f"This is not a Terraform state. {PULL}")
    if version == format_3.VERSION:
        try:
            return format_3.upgraded(fields)
        except (AttributeError, KeyError, TypeError, ValueError):
            pass  # refused out here, because the error may quote the file
        _damaged("modules")
    if version < STATE_VERSION:
        message = "This state is from Terraform 0.6 or older. Upgrade it with 0.12 or later, then upload it."
        _refuse("unsupported_state", message)
    if version > STATE_VERSION:
        _refuse(
            "unsupported_state",
            f"adoptui reads version {STATE_VERSION} of the state format, and this is newer.",
        )
    if not isinstance(fields.get("resources") or [], list):
        _damaged("resources")
    return fields


def _instances(entry: Any, where: str) -> Iterator[Instance]:
    if not isinstance(entry, dict):
        _damaged(where)
    type_name, name = (_text(entry, field, _NAME, where) for field in ("type", "name"))
    is_data = _text(entry, "mode", "managed|data|ephemeral", where) != "managed"
    module = _text(entry, "module", _MODULE, where) + "." if entry.get("module") else ""
    if not isinstance(instances := entry.get("instances") or [], list):
        _damaged(f"{where}.instances")
    local = f"{'data.' * is_data}{type_name}.{name}"
    block, provider = f"{without_keys(module)}{local}", str(entry.get("provider"))
    for instance in instances:
        if not isinstance(instance, dict):
            _damaged(f"{where}.instances")
        attributes, key = (
            instance.get("attributes") or instance.get("attributes_flat"),
            instance.get("index_key"),
        )
        if not isinstance(attributes or {}, dict) or not (key is None or type(key) in (int, str)):
            _damaged(f"{where}.instances")
        # A deposed object is the old one of a replacement that did not finish.
        address = f"{_printable(module)}{local}{_index(key)}{' (deposed)' * bool(instance.get('deposed'))}"
        needs = instance.get("dependencies") or []
        if not (isinstance(needs, list) and all(isinstance(need, str) for need in needs)):
            _damaged(f"{where}.instances")
        yield Instance(type_name, address, block, provider, is_data, attributes or {}, needs)


def without_keys(address: str) -> str:
    return re.sub(_INSTANCE_KEY, "", address)


def split_keys(address: str) -> tuple[str, str]:
    """An instance's module, with the module's own keys, and the instance's key without its brackets."""
    module = found[0] if (found := _MODULE.match(address)) else ""
    key = re.search(_INSTANCE_KEY, address[len(module) :])
    return module, key[0][1:-1] if key else ""


def hcl_string(text: str) -> str:
    """As Terraform writes it, where `${` would begin a template."""
    return _printable(re.sub(r"([$%])\{", r"\1\1{", json.dumps(text, ensure_ascii=False)))


def _index(key: int | str | None) -> str:
    return "" if key is None else f"[{hcl_string(key) if isinstance(key, str) else key}]"


def _printable(text: str) -> str:
    """An address goes into comments, which a line break would end."""
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in text)


def _text(entry: dict[str, Any], field: str, form: str | re.Pattern[str], where: str) -> str:
    value = entry.get(field)
    if not (isinstance(value, str) and re.fullmatch(form, value)):
        _damaged(f"{where}.{field}")
    return value


def _damaged(where: str) -> NoReturn:
    _refuse("invalid_file", f"The state is damaged at {where}. {PULL}")


def _refuse(code: str, message: str) -> NoReturn:
    raise Refused(Problem(code, "file", message))
