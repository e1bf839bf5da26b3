"""The delivery `gitops`: adoptui offers manifests, people merge them, and Flux or Argo CD applies them."""

from collections.abc import Callable, Iterator, Sequence

from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery.base import Delivery, Desired, Wait
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.errors import Stopped
from adoptui.adoptions.models import Adoption, CustomResource, DeliveryName
from adoptui.adoptions.states import Step
from adoptui.audit.actors import Actor
from adoptui.core.problems import Problem
from adoptui.mechanisms import Diagnosis, KubeObject, fields
from adoptui.mechanisms.control import Facts


class Git(Delivery):
    title = "Through Git"
    choice = "GitOps: by pull request, or by my own commits"
    alternative = DeliveryName.APPLY
    is_direct = False

    def create(self, adoption: Adoption, actor: Actor) -> Wait:
        return self.first_wait(adoption)

    def recreate(self, adoption: Adoption, mark: str, actor: Actor) -> Wait:
        return Wait(diagnoses.awaiting_commit(adoption.crs[-1], ", so that its controller reads AWS again"))

    def update(
        self,
        adoption: Adoption,
        obj: KubeObject,
        desired: Desired,
        mark: str,
        actor: Actor,
        confirm: Callable[[], None],
    ) -> Wait:
        cr, control = adoption.crs[-1], adoption.control
        if desired.state is None:  # that manifest has been on offer since the request
            return Wait(diagnoses.awaiting_commit(cr, ", observe-only again"))
        if fields.secret_paths(desired.state, control.marks):
            raise Stopped(Diagnosis("redacted_spec", "The resource now holds secret values.", ""))
        manifest = control.manifest(desired.state, left=desired.left)
        return Wait(diagnoses.awaiting_commit(cr, ", filled in and still observe-only"), manifest)

    def remove(self, adoption: Adoption, crs: Sequence[CustomResource], actor: Actor) -> Wait | None:
        """The removal is offered only while the kind's own CR retains."""
        live = [(cr, obj) for cr in crs if (obj := cr.fetch())]
        if not live:
            return None
        (first, first_obj), (last, last_obj) = live[0], live[-1]
        is_own_kind = last is adoption.crs[-1]
        if is_own_kind and not adoption.adapter.observe(last_obj, adoption.resource.rtype).retained:
            return Wait(diagnoses.awaiting_retention(last, is_derived=last is not adoption.crs[0]))
        if first_obj["metadata"].get("deletionTimestamp"):
            finalizers = first_obj["metadata"].get("finalizers", [])
            return Wait(diagnoses.awaiting_removal(first, finalizers), prune=True)
        return Wait(diagnoses.awaiting_pruning(first, is_derived=first is not adoption.crs[0]), prune=True)

    def restore_guards(self, cr: CustomResource, obj: KubeObject, actor: Actor) -> KubeObject:
        return obj

    def restore_label(self, cr: CustomResource, obj: KubeObject, actor: Actor) -> KubeObject:
        return obj

    def first_wait(self, adoption: Adoption) -> Wait:
        return Wait(diagnoses.awaiting_commit(adoption.crs[0]))

    def offer(self, edit: Edit, manifest: KubeObject) -> None:
        edit.update(manifest=manifest)

    def withhold(self, edit: Edit, reason: str) -> None:
        edit.update(export_hold=reason)

    def can_wake(self, adoption: Adoption) -> bool:
        """A commit is one change, and a controller with a wake patch needs two."""
        return not adoption.control.wake_patch

    def follows_status(self, adoption: Adoption) -> bool:
        is_filled = adoption.pending_step in (Step.OBSERVE, Step.HAND_OVER)
        return is_filled and adoption.control.observes_by_itself

    def clash_with(self, applier: str, adoption: Adoption) -> None:
        return None

    def promotion_errors(self, adoption: Adoption, facts: Facts) -> Iterator[Problem]:
        if adoption.adapter.is_indirect:
            message = "Git does not hold the target of an AdoptedResource. Release it, and adopt with ack."
            yield Problem("unsupported_resource", "mechanism", message)
        if secrets := sorted({s.name for s in fields.secrets_in(facts.filled, adoption.control.marks)}):
            message = (
                f"Git would need the values of {diagnoses.name_some(secrets)}, which adoptui redacts. "
                "Mark those that are no secrets as plain, or else adopt it with delivery apply."
            )
            yield Problem("redacted_spec", "spec", message)
