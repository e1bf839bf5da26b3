"""Puts an ACK controller in charge, and takes it out."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from adoptui.catalog.handover import Controller
from adoptui.mechanisms import ack, fields
from adoptui.mechanisms.adopted_resource import ADOPTED_RESOURCE
from adoptui.mechanisms.base import Destination
from adoptui.mechanisms.comparison import AwsState, name_lists
from adoptui.mechanisms.control.base import Control, Facts
from adoptui.mechanisms.kinds import HANDOVER_ANNOTATION, REDACTED_ANNOTATION, KubeObject, annotations_of
from adoptui.mechanisms.observation import Observation
from adoptui.problems import Problem


class AckControl(Control):
    """ACK never refreshes a spec. Without its spec, mark and finalizer, a CR is adopted afresh."""

    controller: Controller = "ack"

    def stated(self, obj: KubeObject) -> KubeObject:
        return obj.get("spec") or {}

    def left_in(self, obj: KubeObject) -> list[str]:
        return []

    def filled(self, obj: KubeObject, schema: KubeObject, aws: AwsState | None = None) -> KubeObject:
        return fields.without_system_tags(self.stated(obj))

    def manifest(
        self, state: KubeObject | None = None, *, manage: bool = False, left: Sequence[str] = ()
    ) -> KubeObject:
        obj = deepcopy(self._manifest)
        if obj["kind"] == ADOPTED_RESOURCE.kind:
            target = obj["spec"]["kubernetes"]
            obj = {**target, "apiVersion": f"{target.pop('group')}/v1alpha1"}
        annotations = obj["metadata"]["annotations"]
        annotations.pop(HANDOVER_ANNOTATION, None)
        annotations |= {**self._adopting(), **ack.GUARDS}
        if manage:
            del annotations[ack.READ_ONLY]
        return obj | ({"spec": state} if state else {})

    def patch(
        self, obj: KubeObject, state: KubeObject | None, *, manage: bool, mark: str, left: Sequence[str] = ()
    ) -> KubeObject:
        annotations = {
            **self._adopting(),  # the target of an AdoptedResource lacks them, and would be created
            **ack.GUARDS,
            **({ack.READ_ONLY: None} if manage else {}),
            ack.ADOPTED: None,
            REDACTED_ANNOTATION: None,
            HANDOVER_ANNOTATION: mark,
        }
        own = f"finalizers.{obj['apiVersion'].partition('/')[0]}"
        others = [name for name in obj["metadata"].get("finalizers", []) if not name.startswith(own)]
        return {"metadata": {"annotations": annotations, "finalizers": others}, "spec": None}

    def has_answered(self, seen: Observation, generation_before: int) -> bool:
        return seen.marked_adopted

    def errors(self, facts: Facts) -> Iterator[Problem]:
        spec = self.stated(facts.obj)
        again = (
            "Delete the custom resource so that Git creates it again" if facts.by_git else "Observe afresh"
        )
        if not spec and self.rtype.ack.spec_required:
            message = (
                "The controller could not fill in spec, so it would be in charge of an empty one. "
                "Its log says why. Upgrade it, or release this and adopt with Crossplane."
            )
            yield Problem("incomplete_spec", "spec", message)
        for name, stated, in_aws in name_lists(spec, facts.aws):
            if missing := [entry for entry in in_aws if entry not in stated]:
                message = (
                    f"AWS has {', '.join(missing)}, which spec.{name} lacks, so ACK would remove that. "
                    f"{again}. If it is still missing, upgrade the controller."
                )
                yield Problem("incomplete_spec", f"spec.{name}", message)
        if system := sorted(tag for tag in fields.tags_in(spec) if tag.startswith(fields.SYSTEM_TAG_PREFIX)):
            message = f"The controller put {', '.join(system)} into spec, which only AWS may set. Upgrade it."
            yield Problem("system_tags", "spec.tags", message)

    def warnings(self, facts: Facts) -> list[Problem]:
        return []

    def added_tags(self, facts: Facts) -> dict[str, str | None]:
        return dict.fromkeys((f"{ack.GROUP}/controller-version", f"{ack.GROUP}/namespace"))

    def why_not_leave(self, path: str, facts: Facts) -> str:
        return "Stop that writer first."

    def _adopting(self) -> dict[str, str]:
        first = self._manifest
        if first["kind"] == ADOPTED_RESOURCE.kind:
            first = ack.Ack().manifest(self.resource, ADOPTED_RESOURCE, Destination(""))
        return {name: annotations_of(first)[name] for name in (ack.ADOPTION_POLICY, ack.ADOPTION_FIELDS)}
