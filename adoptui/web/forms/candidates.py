"""The resources that an ambiguous request could mean, as one-click choices."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.http import urlencode

from adoptui.core.problems import Problem
from adoptui.web.forms.adoption import KEY_PREFIX


@dataclass(frozen=True)
class Candidate:
    name: str
    region: str
    difference: str  # what tells it from the others
    query: str  # the field values that single it out


def candidates_of(errors: Iterable[Problem]) -> list[Candidate]:
    matches = [match for error in errors for match in error.candidates]
    return [Candidate(m["name"], m["region"], _difference(m, matches), _query(m)) for m in matches]


def _difference(match: dict[str, Any], matches: list[dict[str, Any]]) -> str:
    differing = [
        f"{key}={value}"
        for key, value in match["additional_keys"].items()
        if any(other["additional_keys"].get(key) != value for other in matches)
    ]
    if len({other["identifier"] for other in matches}) > 1:
        differing.insert(0, match["identifier"])
    return " · ".join(differing) or match["arn"]


def _query(match: dict[str, Any]) -> str:
    keys = {KEY_PREFIX + name: value for name, value in match["additional_keys"].items()}
    return urlencode({name: match[name] for name in ("type", "region", "identifier")} | keys)
