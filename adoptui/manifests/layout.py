"""Where in a cluster's folder a CR's file goes."""

import re
from collections.abc import Mapping

from adoptui.core.problems import Problem, did_you_mean
from adoptui.manifests.files import SUFFIXES, is_inside
from adoptui.mechanisms.names import slug

DEFAULT_TEMPLATE = "{namespace}/{service}/{kind}-{name}.yaml"
PLACEHOLDERS = ("namespace", "service", "region", "account", "kind", "name", "address")
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
LITERAL = re.compile(r"[A-Za-z0-9._/-]*")
MAX_TEMPLATE_LENGTH = 200
MAX_VALUE_LENGTH = 63
MAX_NAME_LENGTH = 200  # which leaves room for what sets two files apart
CLUSTER_SCOPED = "_cluster"  # no namespace can be called this


def template_errors(template: str) -> list[Problem]:
    used, example = PLACEHOLDER.findall(template), PLACEHOLDER.sub("x", template)
    if unknown := [name for name in used if name not in PLACEHOLDERS]:
        fix = did_you_mean(unknown[0], PLACEHOLDERS) or f" Use {', '.join(PLACEHOLDERS)}."
        message = f"There is no placeholder {{{unknown[0]}}}.{fix}"
    elif len(template) > MAX_TEMPLATE_LENGTH:
        message = f"Use at most {MAX_TEMPLATE_LENGTH} characters."
    elif not (LITERAL.fullmatch(example) and is_inside(example) and example.endswith(SUFFIXES)):
        message = f"Use a relative path of letters, digits, . _ - and /, such as {DEFAULT_TEMPLATE}."
    elif not {"name", "address"} & set(used):
        message = "Put {name} or {address} into it, so that each resource has a file of its own."
    else:
        return []
    return [Problem("invalid_value", "file_template", message)]


def path_for(template: str, values: Mapping[str, str]) -> str:
    """A value becomes one plain word, so it cannot add a folder or leave one."""
    words = {name: slug(value, MAX_VALUE_LENGTH) or "_" for name, value in values.items()}
    words |= {} if values["namespace"] else {"namespace": CLUSTER_SCOPED}
    stem, _, suffix = PLACEHOLDER.sub(lambda found: words[found[1]], template).rpartition(".")
    return "/".join(part[:MAX_NAME_LENGTH] for part in stem.split("/")) + f".{suffix}"


def set_apart(path: str, mark: str) -> str:
    stem, _, suffix = path.rpartition(".")
    return f"{stem}-{mark}.{suffix}"
