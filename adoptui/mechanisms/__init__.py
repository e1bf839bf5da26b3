"""From a resource's identity to a manifest, and from a live CR to a verdict."""

from adoptui.mechanisms.base import Destination, Mechanism
from adoptui.mechanisms.kinds import ADOPTION_LABEL, ApiKind, KubeObject
from adoptui.mechanisms.observation import Observation
from adoptui.mechanisms.registry import MECHANISM_NAMES, MECHANISMS, SCOPES, get_mechanism, mechanisms_for
from adoptui.mechanisms.verdict import Diagnosis, Outcome, Verdict
from adoptui.mechanisms.yaml_text import to_yaml

__all__ = [
    "ADOPTION_LABEL",
    "MECHANISMS",
    "MECHANISM_NAMES",
    "SCOPES",
    "ApiKind",
    "Destination",
    "Diagnosis",
    "KubeObject",
    "Mechanism",
    "Observation",
    "Outcome",
    "Verdict",
    "get_mechanism",
    "mechanisms_for",
    "to_yaml",
]
