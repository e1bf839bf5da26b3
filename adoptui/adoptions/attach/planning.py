"""Decides what becomes of each existing CR. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from uuid import UUID

from django.db.models import QuerySet

from adoptui.access.limits import Permissions
from adoptui.adoptions.attach.checks import Checks
from adoptui.adoptions.attach.item import Item
from adoptui.adoptions.attach.listing import ExistingCr
from adoptui.adoptions.attach.matching import Matcher
from adoptui.adoptions.diagnoses import name_some
from adoptui.adoptions.models import Adoption, Attachment, CustomResource, Fate
from adoptui.adoptions.preflight.lookups import Records
from adoptui.adoptions.states import TRACKED, Mode, State
from adoptui.audit.actors import Actor
from adoptui.catalog import AwsResource, ResourceType, all_types, get_type
from adoptui.core.problems import Problem, Refused
from adoptui.core.rows import chunks
from adoptui.inventory import selection
from adoptui.inventory.models import Resource
from adoptui.owners import keys
from adoptui.owners.checks import ALREADY_ADOPTED, attachment_problems, duplicate_crs


@dataclass(frozen=True)
class _Tracked:
    """The adoption that has a CR's name."""

    adoption_id: UUID
    uid: str
    is_foreign: bool
    cluster_id: int
    state: str
    mode: str
    pending_action: str
    fingerprint: str

    def is_of(self, cr: ExistingCr) -> bool:
        return self.is_foreign or self.uid == cr.own.uid or cr.own.label == str(self.adoption_id)


class Planner:
    def __init__(self, attachment: Attachment, actor: Actor) -> None:
        """Raises Refused if the selection no longer holds."""
        self._attachment, self._cluster = attachment, attachment.cluster
        self._checks = Checks(self._cluster)
        self._permissions, rows = Permissions.of(actor), chosen_rows(attachment)
        self._chosen = None if rows is None else set(rows.order_by().values_list("fingerprint", flat=True))
        self.types = list(all_types()) if rows is None else _with_relatives(rows)  # whose kinds to list
        self.tracked = 0

    def plan(self, crs: Sequence[ExistingCr]) -> list[Item]:
        known, untracked = self._tracked_by_address(), []
        items: list[Item] = []
        for cr in crs:
            tracked = known.get(_address(cr))
            if tracked is None or not tracked.is_of(cr):
                untracked.append(cr)
            elif self._is_chosen(tracked.fingerprint):
                items += self._follow_mode(cr, tracked)
        matched = list(self._match(untracked))
        items += matched
        self._judge([item for item in matched if item.resolved], known)
        self._check_rights(items)
        _reuse_labels([item for item in matched if not item.error])
        return items

    def _is_chosen(self, fingerprint: str) -> bool:
        return self._chosen is None or fingerprint in self._chosen

    def _tracked_by_address(self) -> dict[tuple[str, ...], _Tracked]:
        """By server, since a cluster may be registered twice."""
        rows = CustomResource.objects.filter(active=True, cluster__server=self._cluster.server).order_by()
        of_adoption = (f"adoption__{name}" for name in ("state", "mode", "pending_action", "fingerprint"))
        columns = ("group", "plural", "namespace", "name", "adoption", "uid", "is_foreign", "cluster")
        return {row[:4]: _Tracked(*row[4:]) for row in rows.values_list(*columns, *of_adoption).iterator()}

    def _follow_mode(self, cr: ExistingCr, tracked: _Tracked) -> Iterator[Item]:
        """A database from before a promotion takes the CR for one that has lost its guards."""
        is_behind = (tracked.mode, cr.mode) == (Mode.OBSERVE, Mode.MANAGE) and not tracked.pending_action
        if not (is_behind and tracked.state in TRACKED and tracked.cluster_id == self._cluster.pk):
            self.tracked += 1
            return
        item = Item(cr, Fate.UPDATED, adoption_id=tracked.adoption_id, rival=tracked.adoption_id)
        if not cr.own.seen.handover and self._attachment.resources is None:
            message = (
                "It was made to manage its resource without a promotion. Demote its adoption. "
                "If it is meant to manage, attach it from the adoption's page, or name it in resources."
            )
            item.skip(Problem("guards_removed", "resource", message))
        yield item

    def _match(self, crs: Sequence[ExistingCr]) -> Iterator[Item]:
        matcher = Matcher(crs)
        for cr in crs:
            item = Item(cr, resolved=matcher.in_inventory(cr))
            if item.resolved is None and self._chosen is None:
                try:
                    item.resolved = matcher.in_aws(cr)
                except Refused as refusal:
                    item.skip(refusal.errors[0])
            if self._is_chosen(item.resource.fingerprint if item.resolved else ""):
                yield item

    def _judge(self, items: Sequence[Item], known: dict[tuple[str, ...], _Tracked]) -> None:
        resources = [item.resource for item in items]
        problems = attachment_problems(resources, self._cluster, {str(item.cr) for item in items})
        holders = Records(resources).holders
        alike = defaultdict(list)
        for item in items:
            alike[item.resource.fingerprint].append(item.cr)
        for item in items:
            fingerprint = item.resource.fingerprint
            errors, item.warnings = problems[fingerprint]
            if holder := holders.get(fingerprint):
                item.rival = holder.pk
                item.skip(_held_by(holder, item.resource))
            elif others := [str(cr) for cr in alike[fingerprint] if cr is not item.cr]:
                item.skip(duplicate_crs(item.resource, name_some(others)))
            elif tracked := known.get(_address(item.cr)):
                item.rival = tracked.adoption_id
                message = "An adoption of another resource has this name. Release that one, and attach again."
                item.skip(Problem("name_taken", "name", message))
            elif error := next(chain(errors, self._checks.faults_of(item)), None):
                item.skip(error)

    def _check_rights(self, items: Sequence[Item]) -> None:
        """Nothing is attached beyond the user's limits, nor otherwise than a confirmed preview showed."""
        preview = self._attachment.preview
        shown = preview and preview.results.exclude(outcome=Fate.SKIPPED).values_list("uid", "mode")
        confirmed = set(shown or ())
        for item in (item for item in items if not item.error):
            if barred := self._permissions.errors(self._cluster.name, item.cr.destination.namespace):
                item.skip(barred[0])
            elif preview and (item.cr.own.uid, item.cr.mode) not in confirmed:
                item.skip(Problem("plan_changed", "preview", "It has changed since the preview. Look again."))


def chosen_rows(attachment: Attachment) -> QuerySet[Resource] | None:
    """None stands for all that the cluster's CRs hold. Raises Refused."""
    if attachment.resources is not None:
        return selection.by_ids(attachment.resources)
    return None if attachment.filter is None else selection.by_filter(attachment.filter, "filter.")


def _with_relatives(rows: QuerySet[Resource]) -> list[ResourceType]:
    names = rows.order_by().values_list("type", flat=True).distinct()
    return keys.types_in({keys.family_of(get_type(name)) for name in names})


def _address(cr: ExistingCr) -> tuple[str, ...]:
    return cr.own.kind.group, cr.own.kind.plural, cr.destination.namespace, cr.destination.name


def _held_by(holder: Adoption, resource: AwsResource) -> Problem:
    is_gone = holder.state == State.DEGRADED and holder.crs[-1].lost
    fix = (
        "That custom resource is gone, so release the adoption, and attach again."
        if is_gone
        else "Two CRs can undo each other's changes. Release that one, or make this one retain and delete it."
    )
    message = f"{resource.name} is adopted as {holder.qualified_name} in the cluster {holder.cluster}. {fix}"
    return Problem(ALREADY_ADOPTED, "resource", message)


def _reuse_labels(items: Sequence[Item]) -> None:
    """A CR from a lost database gets its old id back, so that neither it nor its file needs a change."""
    by_id = {found: item for item in reversed(items) if (found := _as_id(item.cr.own.label))}
    for chunk in chunks(list(by_id)):
        for free in set(chunk) - set(Adoption.objects.filter(pk__in=chunk).values_list("pk", flat=True)):
            by_id[free].adoption_id = free


def _as_id(label: str) -> UUID | None:
    try:
        return found if str(found := UUID(label)) == label else None
    except ValueError:
        return None
