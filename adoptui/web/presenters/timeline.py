"""Audit events, retold for the overview and for an adoption's page."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from adoptui.adoptions.diagnoses import name_some
from adoptui.adoptions.models import Adoption
from adoptui.audit.actors import SYSTEM
from adoptui.audit.models import Event
from adoptui.audit.requesters import with_requesters
from adoptui.batches.models import Batch
from adoptui.core.problems import counted
from adoptui.web.presenters.states import Look, look_of

MAX_TIMELINE_LENGTH = 100
RECENT_EVENTS = 8
NAME_FIELDS = (
    "adoption.drift_",
    "adoption.handover_checked",
    "adoption.marked_",
    "adoption.update_",
    "adoption.promotion_renewed",
)

LOOKS = {
    "adoption.requested": Look("Adoption requested", "send", "neutral"),
    "adoption.waiting": replace(look_of("waiting"), label="Waiting for the controller"),
    "adoption.adopted": replace(look_of("adopted"), label="Adopted and verified"),
    "adoption.diagnosed": Look("New diagnosis", "stethoscope", "neutral"),
    "adoption.retried": Look("Retry requested", "rotate-cw", "neutral"),
    "adoption.releasing": replace(look_of("releasing"), label="Release requested"),
    "adoption.manifest_renewed": Look("Manifest brought up to date with AWS", "file-code", "neutral"),
    "adoption.guards_restored": Look("Safety settings restored", "shield-check", "success"),
    "adoption.delivery_changed": Look("Delivery switched", "git-branch", "neutral"),
    "adoption.approved": Look("Approved", "user-check", "success"),
    "adoption.rejected": Look("Rejected", "user-x", "neutral"),
    "adoption.promotion_requested": Look("Promotion requested", "arrow-up", "neutral"),
    "adoption.promotion_approved": Look("Promotion approved", "user-check", "success"),
    "adoption.promotion_rejected": Look("Promotion rejected", "user-x", "neutral"),
    "adoption.promotion_cancelled": Look("Promotion cancelled", "ban", "neutral"),
    "adoption.promotion_stopped": Look("Stopped before the handover", "triangle-alert", "warning"),
    "adoption.refresh_requested": Look("Refresh requested", "refresh-cw", "neutral"),
    "adoption.observed_afresh": Look("Refreshed from AWS", "eye", "neutral"),
    "adoption.promoted": Look("Managed by the controller", "arrow-up", "success"),
    "adoption.demotion_requested": Look("Demotion requested", "arrow-down", "neutral"),
    "adoption.demoted": Look("Observe-only again", "arrow-down", "success"),
    "adoption.promotion_resumed": Look("Handing over again, with the accepted value", "arrow-up", "neutral"),
    "adoption.drift_found": replace(look_of("drifted"), label="Drift found"),
    "adoption.drift_ended": Look("Drift ended", "undo-2", "success"),
    "adoption.drift_accepted": Look("Drift accepted", "check", "success"),
    "adoption.drift_ignored": Look("Field ignored", "eye-off", "neutral"),
    "adoption.drift_watched_again": Look("Field watched again", "eye", "neutral"),
    "adoption.promotion_renewed": Look("Manifest renewed, since AWS has changed", "refresh-cw", "warning"),
    "adoption.demotion_cancelled": Look("Demotion cancelled", "ban", "neutral"),
    "adoption.release_cancelled": Look("Release cancelled", "ban", "neutral"),
    "adoption.update_requested": Look("Accepted value offered to Git", "git-branch", "neutral"),
    "adoption.update_cancelled": Look("Accepted value turned down", "ban", "neutral"),
    "adoption.updated": Look("Accepted value applied", "check", "success"),
    "adoption.marked_plain": Look("Marked as plain", "eye", "neutral"),
    "adoption.marked_secret": Look("Redacted again", "eye-off", "neutral"),
    "adoption.pull_request_opened": Look("Pull request opened", "git-pull-request", "neutral"),
    "adoption.pull_request_merged": Look("Pull request merged", "git-merge", "success"),
    "adoption.pull_request_closed": Look("Pull request closed", "git-pull-request-closed", "neutral"),
    "batch.requested": Look("Batch requested", "layers", "neutral"),
    "batch.finished": Look("Batch ended", "layers", "neutral"),
    "batch.paused": Look("Batch paused", "circle-pause", "warning"),
    "cluster.attach_requested": Look("Attaching requested", "paperclip", "neutral"),
    "cluster.attach_finished": Look("Attaching ended", "paperclip", "neutral"),
    "scan.requested": Look("Scan requested", "radar", "neutral"),
    "scan.cancelled": Look("Scan cancelled", "ban", "neutral"),
    "scan.finished": Look("Scan finished", "radar", "neutral"),
}


@dataclass(frozen=True)
class Entry:
    event: Event

    @property
    def look(self) -> Look:
        subject, _, verb = self.event.action.partition(".")
        if verb == "handover_checked":
            verdict = look_of(self._stated("verdict") or "")
            return replace(verdict, label=f"Handover checked: {verdict.label.lower()}")
        if look := LOOKS.get(self.event.action):
            return look
        return (
            look_of(verb)
            if subject == "adoption"
            else Look(f"{subject.title()} {verb.replace('_', ' ')}", "plug", "neutral")
        )

    @property
    def message(self) -> str:
        if self.event.action.startswith(NAME_FIELDS) and (fields := self._stated("fields")):
            return name_some(fields)
        if compared := self._stated("compared"):
            return f"{counted(compared, 'field')} compared"
        if commit := self._stated("commit"):
            return f"Commit {commit[:10]}"
        return self._stated("message") or ""

    @property
    def person(self) -> str:
        """Who did it, or who asked adoptui for it."""
        return "" if self.event.requested_by.startswith(SYSTEM) else self.event.requested_by

    @cached_property
    def batch(self) -> Batch | None:
        """The target, if that is a batch that still exists."""
        subject, _, pk = self.event.target.partition(" ")
        return Batch.objects.filter(pk=pk).only("source").first() if subject == "batch" else None

    def _stated(self, name: str) -> Any:
        return self.event.changes.get(name, [None, None])[1]


def of_adoption(adoption_id: UUID) -> list[Entry]:
    return _entries(Event.objects.filter(adoption_id=adoption_id), MAX_TIMELINE_LENGTH)


def recent_activity() -> list[Entry]:
    """Sign-ins, users and tokens are left to the audit log, and so is each adoption's brief wait."""
    subjects = Q()
    for subject in ("adoption", "batch", "scan", "account", "cluster"):
        subjects |= Q(action__startswith=f"{subject}.")
    events = Event.objects.filter(subjects).exclude(action="adoption.waiting")
    has_page = Exists(Adoption.objects.filter(pk=OuterRef("adoption_id")))  # events outlive their target
    return _entries(events.annotate(has_page=has_page), RECENT_EVENTS)


def _entries(events: QuerySet[Event], most: int) -> list[Entry]:
    return [Entry(event) for event in with_requesters(events)[:most]]
