"""The part of a live CR that a verdict reads. The filled `spec` can hold secrets, so it is never kept."""

import json
from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

from adoptui.mechanisms.applied import applied_paths
from adoptui.mechanisms.appliers import applier_of
from adoptui.mechanisms.echoes import without_echoes
from adoptui.mechanisms.fields import has_redactions
from adoptui.mechanisms.kinds import HANDOVER_ANNOTATION, REDACTED_ANNOTATION, KubeObject, annotations_of

CONDITION_FIELDS = ("type", "status", "reason", "message", "lastTransitionTime")
SUCCESSES = ("Ready", "Synced", "ACK.ResourceSynced")  # these quote nothing

Condition = dict[str, str]


@dataclass(frozen=True)
class Observation:
    conditions: list[Condition] = field(default_factory=list)
    deleting: bool = False
    finalizers: list[str] = field(default_factory=list)
    guarded: bool = True  # still observe-only, and retained on delete
    retained: bool = True  # on delete, whether or not it is observe-only
    may_write: bool = False  # its controller can create, change or delete the AWS resource
    has_spec: bool = True
    applied_by: str = ""  # the GitOps tool whose marks it carries
    applied: int = 0  # a checksum of which fields that tool holds
    handover: str = ""
    redacted: bool = False
    generation: int = 0
    synced_generation: int = 0  # 0 where the controller does not say
    marked_adopted: bool = False
    vanished: bool = False  # its error shows that it no longer finds the resource
    # What the controller says it bound.
    arn: str = ""
    account_id: str = ""
    region: str = ""
    ids: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, obj: KubeObject, **mechanism_fields: Any) -> "Observation":
        conditions = (obj.get("status") or {}).get("conditions") or []
        return cls(
            conditions=[_kept(condition, obj) for condition in conditions],
            deleting=bool(obj["metadata"].get("deletionTimestamp")),
            finalizers=obj["metadata"].get("finalizers") or [],
            has_spec=bool(obj.get("spec")),
            applied_by=applier_of(obj),
            applied=crc32(json.dumps(paths).encode()) if (paths := applied_paths(obj)) else 0,
            handover=annotations_of(obj).get(HANDOVER_ANNOTATION, ""),
            redacted=REDACTED_ANNOTATION in annotations_of(obj) or has_redactions(obj.get("spec")),
            generation=obj["metadata"].get("generation", 0),
            synced_generation=max(
                (c.get("observedGeneration") or 0 for c in conditions if c.get("type") == "Synced"), default=0
            ),
            **mechanism_fields,
        )

    @property
    def stamp(self) -> str:
        """ACK dates its conditions anew, to the second, each time that it reconciles."""
        return max((condition["lastTransitionTime"] for condition in self.conditions), default="")

    @property
    def is_unprotected(self) -> bool:
        """Whether deleting the CR would delete its AWS resource."""
        return self.may_write and not self.retained

    @property
    def is_safeguarded(self) -> bool:
        """Whether it has all that adoptui gives a CR of its mode."""
        return self.retained if self.may_write else self.guarded

    @property
    def is_bound(self) -> bool:
        return bool(self.arn or self.ids)

    @property
    def has_succeeded(self) -> bool:
        return any(self.condition(type_, "True") for type_ in SUCCESSES)

    def condition(self, type_: str, *statuses: str) -> Condition | None:
        return next((c for c in self.conditions if c["type"] == type_ and c["status"] in statuses), None)


def _kept(condition: KubeObject, obj: KubeObject) -> Condition:
    kept = {name: str(condition.get(name) or "") for name in CONDITION_FIELDS}
    if kept["status"] == "True" and kept["type"] in SUCCESSES:
        return kept
    texts = ("message", "reason") if " " in kept["reason"] else ("message",)
    return kept | {name: without_echoes(kept[name], obj) for name in texts if kept[name]}


def words_of(condition: Condition) -> str:
    """A controller puts the cause in `message` or in `reason`, so both count."""
    message, reason = condition["message"].strip(), condition["reason"].strip()
    if " " not in reason or reason in message:
        return message or reason
    return reason if message in reason else f"{message}: {reason}"
