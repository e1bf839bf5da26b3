"""Why a file of a repository is not checked."""

import re
from dataclasses import dataclass
from pathlib import Path

from adoptui.manifests.kustomize import is_patch
from adoptui.manifests.reading import is_template
from adoptui.manifests.text import Unreadable

HELM_TEMPLATE = "A Helm template. Check the output of `helm template`."
TEMPLATE = "A template that is not YAML yet. Check what it renders."
PATCH = "A kustomize patch. Check the output of `kustomize build`."
PROGRAM = "A Composition step that runs code. Check the output of `crossplane render`."
UNRELATED = "Not readable as a manifest, and holds no adoption."

CONTROLLERS_OBJECT = re.compile(
    r"apiVersion\W{1,20}(\w+\.)?(services\.k8s\.aws|aws\.(m\.|jet\.)?(upbound|crossplane)\.io)"
)
ADOPTION_WORD = re.compile(r"adopt|external.?name|observe", re.IGNORECASE)


@dataclass(frozen=True)
class Skipped:
    file: str
    reason: str
    line: int = 1


def may_hold_an_adoption(text: str) -> bool:
    return bool(CONTROLLERS_OBJECT.search(text) and ADOPTION_WORD.search(text))


def reason_to_skip(file: Path, text: str) -> str | None:
    if "{{" in text and any(
        folder.name == "templates" and (folder.parent / "Chart.yaml").exists()
        for folder in file.resolve().parents
    ):
        return HELM_TEMPLATE
    return PATCH if is_patch(file) else None


def excuse(file: Path, text: str, error: Unreadable, *, was_named: bool) -> str | None:
    """Why it is no fault that the file cannot be read. A file that was asked for by name has fewer."""
    if error.code in ("syntax_error", "duplicate_key") and is_template(text):
        return TEMPLATE
    # Broken YAML that shows no sign of what it is may be a manifest that was cut short.
    is_something_else = file.suffix.lower() == ".json" or error.code != "syntax_error" or "apiVersion" in text
    return UNRELATED if is_something_else and not (was_named or may_hold_an_adoption(text)) else None
