"""Puts Crossplane's provider in charge, and takes it out."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from adoptui.catalog import ResourceType
from adoptui.catalog.field_types import ANY_KEY, Shape, shape_of
from adoptui.catalog.handover import Controller
from adoptui.mechanisms import fields
from adoptui.mechanisms.comparison import AwsState
from adoptui.mechanisms.control.base import Control, Facts
from adoptui.mechanisms.control.for_provider import by_schema
from adoptui.mechanisms.kinds import HANDOVER_ANNOTATION, REDACTED_ANNOTATION, KubeObject
from adoptui.mechanisms.observation import Observation
from adoptui.problems import Problem

OBSERVING = ["Observe"]
# Without LateInitialize, the provider adds nothing to what was confirmed.
MANAGING = ["Observe", "Update"]


class CrossplaneControl(Control):
    controller: Controller = "crossplane"

    def stated(self, obj: KubeObject) -> KubeObject:
        return obj["spec"].get("forProvider") or {}

    def observed(self, obj: KubeObject) -> KubeObject:
        return (obj.get("status") or {}).get("atProvider") or {}

    def left_in(self, obj: KubeObject) -> list[str]:
        return []

    def filled(self, obj: KubeObject, schema: KubeObject, aws: AwsState | None = None) -> KubeObject:
        state = by_schema(self.observed(obj), schema)
        state = fields.without(state, ("tagsAll", *self.marks.never_copied, *self.marks.unreadable))
        return fields.without_system_tags(state) | self._identity()

    def manifest(
        self, state: KubeObject | None = None, *, manage: bool = False, left: Sequence[str] = ()
    ) -> KubeObject:
        obj = deepcopy(self._manifest)
        obj["metadata"]["annotations"].pop(HANDOVER_ANNOTATION, None)
        policies = list(MANAGING if manage else OBSERVING)
        obj["spec"] |= {"managementPolicies": policies, "forProvider": state or self._identity()}
        return obj

    def patch(
        self, obj: KubeObject, state: KubeObject | None, *, manage: bool, mark: str, left: Sequence[str] = ()
    ) -> KubeObject:
        wanted = self.manifest(state, manage=manage)["spec"]
        spec = {name: wanted[name] for name in ("managementPolicies", "deletionPolicy") if name in wanted}
        spec["forProvider"] = fields.merge_patch(self.stated(obj), wanted["forProvider"])
        return {
            "metadata": {"annotations": {HANDOVER_ANNOTATION: mark, REDACTED_ANNOTATION: None}},
            "spec": spec,
        }

    def has_answered(self, seen: Observation, generation_before: int) -> bool | None:
        if not seen.synced_generation:  # providers on a runtime before 1.20 do not report it
            return None
        return seen.synced_generation >= seen.generation and (seen.generation != generation_before or None)

    def errors(self, facts: Facts) -> list[Problem]:
        return []

    def warnings(self, facts: Facts) -> Iterator[Problem]:
        observed = self.observed(facts.obj)
        left = [path for path in self.marks.never_copied if fields.values_at(observed, path)]
        if paths := [path for path in left if not fields.values_at(facts.filled, path)]:
            message = f"Left out of forProvider, as the provider itself leaves them out: {', '.join(paths)}."
            yield Problem("not_copied", "", message)

    def added_tags(self, facts: Facts) -> dict[str, str | None]:
        return dict.fromkeys(("crossplane-kind", "crossplane-name", "crossplane-providerconfig"))

    def why_not_leave(self, path: str, facts: Facts) -> str:
        return "Stop that writer first."

    def _identity(self) -> KubeObject:
        """These stay as they were sent: the provider may report a name as an ARN."""
        keys = {"region", *(self.rtype.crossplane.for_provider if self.rtype.crossplane else ())}
        return {name: value for name, value in self.stated(self._manifest).items() if name in keys}


def for_provider_schema(crd: KubeObject, version: str, rtype: ResourceType) -> KubeObject:
    """The CRD's own. Where that takes any field at all, the catalog's stands in."""
    schema: KubeObject = next(
        (v["schema"]["openAPIV3Schema"] for v in crd["spec"]["versions"] if v["name"] == version), {}
    )
    for name in ("spec", "forProvider"):
        schema = schema.get("properties", {}).get(name, {})
    if schema.get("properties") and not schema.get("x-kubernetes-preserve-unknown-fields"):
        return schema
    return _as_schema(shape_of(rtype, "crossplane"))


def _as_schema(shape: Shape) -> KubeObject:
    if isinstance(shape, str) or ANY_KEY in shape:
        return {}
    return {"properties": {name: _as_schema(inner) for name, inner in shape.items()}}
