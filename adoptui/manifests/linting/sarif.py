"""Findings as SARIF 2.1.0, which a forge shows beside the lines of a pull request."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from adoptui.manifests.linting import Located
from adoptui.manifests.linting.skipping import Skipped

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def as_sarif(found: Sequence[tuple[str, Located]], skipped: Sequence[Skipped]) -> dict[str, Any]:
    codes = sorted({located.finding.code for _, located in found})
    rules = [
        {"id": code, "shortDescription": {"text": code.replace("_", " ").capitalize()}} for code in codes
    ]
    results = [
        {
            "ruleId": located.finding.code,
            "ruleIndex": codes.index(located.finding.code),
            "level": located.finding.severity,
            "message": _message(str(located.finding).removesuffix(f" [{located.finding.code}]")),
            "locations": [_location(file, located.line)],
        }
        for file, located in found
    ]
    notes = [
        {
            "level": "note",
            "message": _message(f"Skipped. {s.reason}"),
            "locations": [_location(s.file, s.line)],
        }
        for s in skipped
    ]
    run = {
        "tool": {"driver": {"name": "adoptui", "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "results": results,
    }
    return {"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}


def _message(text: str) -> dict[str, str]:
    """In SARIF, `[text](target)` is a link, and `{0}` an argument."""
    return {"text": text.replace("](", "] (").replace("{", "{{").replace("}", "}}")}


def _location(file: str, line: int) -> dict[str, Any]:
    """A forge matches paths from the repository's root, which is taken to be the current folder."""
    path = Path(os.path.normpath(Path.cwd() / file))
    if path.is_relative_to(Path.cwd()):
        uri = quote(os.fsencode(path.relative_to(Path.cwd()).as_posix()))
    else:
        uri = path.as_uri()
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}}
