"""Promotes and demotes ACK's CRs."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import datetime

from adoptui.catalog.handover import Controller
from adoptui.catalog.hazards import hazards_of
from adoptui.core.problems import Problem
from adoptui.mechanisms import ack, fields
from adoptui.mechanisms.adopted_resource import ADOPTED_RESOURCE
from adoptui.mechanisms.applied import applied_fields
from adoptui.mechanisms.base import Destination
from adoptui.mechanisms.comparison import AwsState, name_lists, tag_changes
from adoptui.mechanisms.control.ack_tags import added_tags
from adoptui.mechanisms.control.base import Control, Facts
from adoptui.mechanisms.gates import FIELD_DRIFT_GATE, find_controllers
from adoptui.mechanisms.guards import require_safe
from adoptui.mechanisms.kinds import (
    HANDOVER_ANNOTATION,
    REDACTED_ANNOTATION,
    KubeObject,
    annotations_of,
    patched,
)
from adoptui.mechanisms.observation import Observation

NAMESPACE_TAG = f"{ack.GROUP}/namespace"


class AckControl(Control):
    """ACK never refreshes a spec, and only a change of the spec wakes it.

    Without its spec, mark and finalizer, a CR is adopted afresh. That is done only while it is read-only:
    the controller writes the spec once, and if that write fails, it enforces an empty one.
    """

    controller: Controller = "ack"
    wake_patch = {"spec": None}  # the handover puts it back
    state_paths = (("spec",),)
    guard_paths = tuple(("metadata", "annotations", name) for name in ack.GUARDS)

    def stated(self, obj: KubeObject) -> KubeObject:
        return obj.get("spec") or {}

    def left_in(self, obj: KubeObject) -> list[str]:
        paths = annotations_of(obj).get(ack.IGNORE_FIELD_DRIFT, "").replace(",", " ").split()
        return [path.removeprefix("spec.") for path in paths]

    def enforced_in(self, obj: KubeObject) -> list[str]:
        """Also those that the spec lacks, which ACK enforces as absent."""
        ignored = fields.TAG_FIELDS if hazards_of(self.rtype).ack_ignores_tags else ()
        return [name for name in self.marks.shape if name not in ignored]

    def filled(self, obj: KubeObject, schema: KubeObject, aws: AwsState | None = None) -> KubeObject:
        return fields.without_system_tags(self.stated(obj))

    def manifest(
        self, state: KubeObject | None = None, *, manage: bool = False, left: Sequence[str] = ()
    ) -> KubeObject:
        obj = deepcopy(self._manifest)
        if obj["kind"] == ADOPTED_RESOURCE.kind:
            target = obj["spec"]["kubernetes"]
            obj = {**target, "apiVersion": f"{target.pop('group')}/v1alpha1"}
        annotations = {HANDOVER_ANNOTATION: None, **self._annotations(manage=manage, left=left)}
        obj.pop("spec", None)
        return require_safe(patched(obj, {"metadata": {"annotations": annotations}, "spec": state or None}))

    def patch(
        self, obj: KubeObject, state: KubeObject | None, *, manage: bool, mark: str, left: Sequence[str] = ()
    ) -> KubeObject:
        annotations = self._annotations(manage=manage, left=left if manage else self.left_in(obj))
        annotations |= {REDACTED_ANNOTATION: None, HANDOVER_ANNOTATION: mark}
        if manage:
            return {"metadata": {"annotations": annotations}, "spec": state}
        own = f"finalizers.{obj['apiVersion'].partition('/')[0]}"
        others = [name for name in obj["metadata"].get("finalizers", []) if not name.startswith(own)]
        metadata = {"annotations": annotations | {ack.ADOPTED: None}, "finalizers": others}
        return {"metadata": metadata, "spec": None}

    def has_answered(self, seen: Observation, generation_before: int) -> bool:
        return seen.marked_adopted

    def observed_at(self, obj: KubeObject, settled_generation: int) -> datetime | None:
        is_edited = obj["metadata"].get("generation") != settled_generation or applied_fields(obj)
        return None if is_edited else datetime.fromisoformat(obj["metadata"]["creationTimestamp"])

    def waking(self, facts: Facts) -> KubeObject:
        """With a tag that ACK adds anyway, so that the spec differs from the live one."""
        value = self.added_tags(facts).get(NAMESPACE_TAG)
        if value and self.has_tags and not hazards_of(self.rtype).ack_ignores_tags:
            return fields.with_tag(facts.filled, self.marks.shape, NAMESPACE_TAG, value)
        return facts.filled

    def has_taken_over(self, seen: Observation, generation_before: int, stamp_before: str) -> bool | None:
        return seen.stamp != stamp_before or None

    def only_reads_on(self, seen: Observation) -> bool:
        """Late initialisation follows the update, and waits for ever for a value that AWS never sets."""
        return seen.condition("ACK.LateInitialized", "False") is not None

    def errors(self, facts: Facts) -> Iterator[Problem]:
        spec = self.stated(facts.obj)
        again = (
            "Refresh it from AWS"
            if facts.can_wake
            else "Delete the custom resource so that Git creates it again"
        )
        if not self.filled(facts.obj, {}):
            message = (
                f"The spec is empty, and ACK would remove every setting that it lacks. {again}. If it stays "
                "empty, the controller's log says why: upgrade it, or adopt with Crossplane instead."
            )
            yield Problem("incomplete_spec", "spec", message)
            return
        if facts.is_fresh and self.manages_tags(facts) and (tags := self._tags_at_odds(facts)):
            message = (
                f"The controller's spec differs from AWS in the tags {', '.join(tags)}, so it would change "
                "them. If they were edited just now, promote again. Otherwise upgrade the controller."
            )
            yield Problem("would_change", "tags", message)
        for name, stated, in_aws in name_lists(facts.filled, facts.aws, self.rtype):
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

    def further_changes(self, facts: Facts) -> list[fields.Change]:
        lists = name_lists(self.stated(facts.obj), facts.aws, self.rtype)
        return [fields.Change(name, stated, in_aws) for name, stated, in_aws in lists if stated != in_aws]

    def manages_tags(self, facts: Facts) -> bool:
        """A later version of a controller that ignores tags would show them in the spec."""
        is_unread = bool(facts.aws.tags) and not fields.tags_in(facts.filled)
        return self.has_tags and not (is_unread and hazards_of(self.rtype).ack_ignores_tags)

    def added_tags(self, facts: Facts) -> dict[str, str | None]:
        return added_tags(find_controllers(self.rtype.service, facts.deployments), facts.obj)

    def why_not_leave(self, path: str, facts: Facts) -> str | None:
        controllers = find_controllers(self.rtype.service, facts.deployments)
        if controllers and all(controller.gates.get(FIELD_DRIFT_GATE) for controller in controllers):
            return None
        return (
            f"To leave the field alone, turn on the ACK {self.rtype.service} controller's feature gate "
            f"{FIELD_DRIFT_GATE}, which needs ACK runtime 0.62 or later."
        )

    def _tags_at_odds(self, facts: Facts) -> list[str]:
        """ACK keeps its own tags out of the spec."""
        keys = (change.field.removeprefix("tags.") for change in tag_changes(facts.filled, facts.aws))
        added = self.added_tags(facts)
        return [key for key in keys if key not in added]

    def _annotations(self, *, manage: bool, left: Sequence[str]) -> dict[str, str | None]:
        return {
            **self._adopting(),  # the target of an AdoptedResource lacks them, and would be created
            **ack.GUARDS,
            **({ack.READ_ONLY: None} if manage else {}),
            ack.IGNORE_FIELD_DRIFT: ",".join(f"spec.{path}" for path in left) or None,
        }

    def _adopting(self) -> dict[str, str]:
        first = self._manifest
        if first["kind"] == ADOPTED_RESOURCE.kind:
            first = ack.Ack().manifest(self.resource, ADOPTED_RESOURCE, Destination(""))
        return {name: annotations_of(first)[name] for name in (ack.ADOPTION_POLICY, ack.ADOPTION_FIELDS)}
