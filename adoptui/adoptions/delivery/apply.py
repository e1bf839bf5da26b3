"""The delivery `apply`: adoptui writes to the cluster itself."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery import writes
from adoptui.adoptions.delivery.base import Delivery, Desired, Wait
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.models import Adoption, CustomResource, DeliveryName
from adoptui.adoptions.states import Presence
from adoptui.audit.actors import Actor
from adoptui.core.problems import Problem
from adoptui.kube import KubeError
from adoptui.mechanisms import ADOPTION_LABEL, KubeObject
from adoptui.mechanisms.appliers import applier_of
from adoptui.mechanisms.control import Facts
from adoptui.mechanisms.guards import is_safe
from adoptui.mechanisms.kinds import HANDOVER_ANNOTATION, patched


class Apply(Delivery):
    title = "By adoptui"
    choice = "adoptui writes to the cluster"
    alternative = DeliveryName.GITOPS
    is_direct = True

    def create(self, adoption: Adoption, actor: Actor) -> KubeObject:
        return writes.create(adoption.adapter, adoption.crs, adoption.manifest, actor)

    def recreate(self, adoption: Adoption, mark: str, actor: Actor) -> None:
        marking = {"metadata": {"annotations": {HANDOVER_ANNOTATION: mark}}}
        manifest = patched(adoption.control.manifest(), marking)
        writes.create(adoption.adapter.direct, adoption.crs[-1:], manifest, actor)

    def update(
        self,
        adoption: Adoption,
        obj: KubeObject,
        desired: Desired,
        mark: str,
        actor: Actor,
        confirm: Callable[[], None],
    ) -> None:
        cr, control = adoption.crs[-1], adoption.control
        change = control.patch(obj, desired.state, manage=desired.manage, mark=mark, left=desired.left)
        send = partial(writes.patch, cr, actor=actor, confirm=confirm)
        if not (desired.manage and control.wake_patch):
            send(obj, change)
            return
        writes.try_patch(cr, obj, change)  # while the spec is still in place
        emptied = send(obj, control.wake_patch)
        try:
            send(emptied, change)
        except KubeError as error:
            # The change holds the only copy of the spec, so a status written in between must not lose it.
            newer = cr.fetch() if error.reason == "Conflict" else None
            if newer is None or newer["metadata"]["generation"] != emptied["metadata"]["generation"]:
                raise
            send(newer, change)

    def remove(self, adoption: Adoption, crs: Sequence[CustomResource], actor: Actor) -> Wait | None:
        if adoption.presence == Presence.ABSENT:
            return None
        # An owner reference could pass the first deletion on, so the derived CRs must retain beforehand.
        for cr in crs[1:]:
            self._retaining(cr, actor)
        # In order: while the first exists, its controller could derive the others again.
        for cr in crs:
            if obj := self._retaining(cr, actor):
                writes.delete(cr, obj)
                if obj := cr.fetch():
                    return Wait(diagnoses.awaiting_removal(cr, obj["metadata"].get("finalizers", [])))
        return None

    def restore_guards(self, cr: CustomResource, obj: KubeObject, actor: Actor) -> KubeObject:
        guards = cr.adoption.adapter.retain_patch(obj)
        return writes.patch(cr, obj, guards, actor) if guards else obj

    def restore_label(self, cr: CustomResource, obj: KubeObject, actor: Actor) -> KubeObject:
        if applier_of(obj) or not is_safe(obj):
            return obj
        return writes.patch(cr, obj, {"metadata": {"labels": {ADOPTION_LABEL: str(cr.adoption_id)}}}, actor)

    def first_wait(self, adoption: Adoption) -> None:
        return None

    def offer(self, edit: Edit, manifest: KubeObject) -> None:
        """Its exports follow the live CR."""

    def withhold(self, edit: Edit, reason: str) -> None:
        """No step waits for what is exported."""

    def can_wake(self, adoption: Adoption) -> bool:
        return True

    def follows_status(self, adoption: Adoption) -> bool:
        return False

    def clash_with(self, applier: str, adoption: Adoption) -> Problem | None:
        if not applier:
            return None
        cause = diagnoses.delivered_by_git(adoption.crs[-1], applier)
        return Problem(cause.code, "delivery", f"{cause.message} {cause.fix}")

    def promotion_errors(self, adoption: Adoption, facts: Facts) -> Iterator[Problem]:
        seen = adoption.adapter.observe(facts.obj, adoption.resource.rtype)
        if clash := self.clash_with(seen.applied_by, adoption):
            yield clash
        elif seen.redacted:
            message = "Its spec comes from an export without secret values. Take that out of Git."
            yield Problem("redacted_spec", "spec", f"{message} Then refresh it from AWS.")

    def _retaining(self, cr: CustomResource, actor: Actor) -> KubeObject | None:
        obj = cr.fetch()
        if obj and (guards := cr.adoption.adapter.retain_patch(obj)):
            obj = writes.patch(cr, obj, guards, actor)
            writes.audit_repair(cr, guards, actor)
        return obj
