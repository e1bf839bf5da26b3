"""What a batch would create, skip and leave behind. Nothing here writes."""

import hashlib
import json
import uuid
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from adoptui.adoptions.models import DEFAULT_DELIVERY
from adoptui.adoptions.preflight.offer import Offer
from adoptui.adoptions.preflight.plan import Plan, Preflight
from adoptui.audit.actors import Actor
from adoptui.batches.related.dependencies import HELD, Dependency, Destination, Walk
from adoptui.batches.related.relatives import Relative, relatives_of
from adoptui.batches.related.sharing import note_sharing
from adoptui.batches.request import MAX_RESOURCES, BatchRequest, Skipped
from adoptui.batches.templating import Template
from adoptui.catalog import AwsResource, get_type
from adoptui.clusters import reachability
from adoptui.clusters.models import Cluster
from adoptui.configuration import snapshots
from adoptui.core.problems import Problem, Refused
from adoptui.core.rows import chunks
from adoptui.inventory.filters import MAX_ID
from adoptui.inventory.models import Resource
from adoptui.inventory.resolve import Resolved, Source, resolve
from adoptui.kube import KubeError
from adoptui.mechanisms import ADOPTION_LABEL, KubeObject, Mechanism, get_mechanism
from adoptui.mechanisms.kinds import labels_of
from adoptui.mechanisms.names import MAX_LABEL_LENGTH, SUFFIX_LENGTH, default_name, slug

PART_OF_WHOLE = "part_of_whole"
DEPENDENCIES_UNKNOWN = Problem(
    "dependencies_unknown",
    "include_dependencies",
    "Not all settings have been read, so dependencies may be missing. Scan with every resource's settings.",
)


@dataclass(frozen=True)
class Item:
    resource: Resource
    plan: Plan  # without errors
    adoption_id: uuid.UUID
    row: int | None = None

    @property
    def mechanism(self) -> str:
        return self.plan.offer.mechanism.name if self.plan.offer else ""

    @property
    def reviewed_manifest(self) -> KubeObject:
        """Without the adoption's id, which each planning draws anew."""
        manifest = self.plan.manifest or {}
        labels = {key: value for key, value in labels_of(manifest).items() if key != ADOPTION_LABEL}
        return {**manifest, "metadata": {**manifest["metadata"], "labels": labels}}


@dataclass
class BatchPlan:
    request: BatchRequest
    errors: list[Problem] = field(default_factory=list)  # with any, the batch cannot start
    cluster: Cluster | None = None
    items: list[Item] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    related: list[Relative] = field(default_factory=list)  # offered, and not in the batch
    dependencies: list[Dependency] = field(default_factory=list)  # in the batch
    stays_behind: list[Dependency] = field(default_factory=list)
    unread: int = 0  # how many resources may have dependencies that are not known

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256(
            f"{self.request.cluster} {self.request.delivery or DEFAULT_DELIVERY}".encode()
        )
        for item in self.items:
            reviewed = [item.resource.pk, item.reviewed_manifest, [w.code for w in item.plan.warnings]]
            digest.update(json.dumps(reviewed, sort_keys=True).encode())
        return digest.hexdigest()

    @property
    def warnings(self) -> Counter[Problem]:
        of_items = Counter(warning for item in self.items for warning in item.plan.warnings)
        return of_items + Counter({DEPENDENCIES_UNKNOWN: self.unread})


def plan_batch(
    resource_ids: Iterable[int],
    request: BatchRequest,
    *,
    actor: Actor,
    skipped: Iterable[Skipped] = (),
    rows: Mapping[int, int] = {},
) -> BatchPlan:
    """`skipped` is what the caller has already ruled out. `rows` has, by resource id, a file's row number."""
    planner = _Planner(BatchPlan(request, skipped=list(skipped)), actor, rows)
    ids = list(dict.fromkeys(resource_ids))
    if planner.is_sound(ids):
        planner.add(planner.load(ids))
    planner.plan.skipped.sort(key=lambda entry: entry.row or 0)
    return planner.plan


def plan_destination(request: BatchRequest, *, actor: Actor) -> BatchPlan:
    """With only the errors that hold whatever the resources. It does not ask the cluster."""
    planner = _Planner(BatchPlan(request), actor, {})
    planner.check_destination()
    return planner.plan


class _Planner:
    def __init__(self, plan: BatchPlan, actor: Actor, rows: Mapping[int, int]) -> None:
        self.plan, self.request, self.rows = plan, plan.request, rows
        self.preflight = Preflight(self.request.for_each, actor)
        self.namespace = Template("namespace", self.request.namespace)
        self.name = Template("name", self.request.name)
        self.mechanisms: dict[str, Mechanism] = {}  # by fingerprint, of what is planned so far
        self.names: set[tuple[str, str, str]] = set()

    def check_destination(self) -> None:
        errors = self.namespace.errors() + self.name.errors()
        is_known = self.namespace.is_fixed and not errors
        destination = self.preflight.check(Plan(), self.namespace.text if is_known else "")
        self.plan.cluster, self.plan.errors = destination.cluster, destination.errors + errors

    def is_sound(self, ids: Sequence[int]) -> bool:
        self.check_destination()
        if len(ids) > MAX_RESOURCES:
            message = f"A batch takes at most {MAX_RESOURCES:,} resources. Split these {len(ids):,}."
            self.plan.errors.append(Problem("too_large", "resources", message))
        if not ids and not self.plan.skipped:
            self.plan.errors.append(
                Problem("not_found", "resources", "Nothing is selected. Choose a resource.")
            )
        return not self.plan.errors

    def load(self, ids: Sequence[int]) -> list[Resource]:
        rows = Resource.objects.order_by().defer("search_text").prefetch_related("account")
        possible = [pk for pk in ids if 0 < pk <= MAX_ID]
        found = {row.pk: row for chunk in chunks(possible) for row in rows.filter(pk__in=chunk)}
        usable = []
        for pk in ids:
            if (row := found.get(pk)) and not row.gone_at:
                usable.append(row)
                continue
            try:
                usable.append(resolve(Source(resource=pk)).stored())
            except Refused as refusal:
                unknown = Skipped(refusal.errors, pk if pk <= MAX_ID else None, self.rows.get(pk))
                self.plan.skipped.append(self._skipped(row, refusal.errors) if row else unknown)
        return usable

    def add(self, chosen: list[Resource]) -> None:
        if self.request.include_dependencies:  # which take in every relative
            self._check_with_dependencies(chosen)
        else:
            self._check(self._with_relatives(chosen))

    def _with_relatives(self, chosen: list[Resource]) -> list[Resource]:
        relatives = relatives_of(chosen, self._has_own_parts)
        if self.request.include_related:
            return chosen + [relative.resource for relative in relatives]
        self.plan.related = [relative for relative in relatives if self._offer(relative.resource.type)]
        return chosen

    def _check_with_dependencies(self, chosen: list[Resource]) -> None:
        walk = Walk(chosen, self.request, Destination(self._barred, self._refusal, self._has_own_parts))
        rows = chosen + [found.resource for found in walk.found if found.resource and not found.stays]
        if len(rows) > MAX_RESOURCES:
            message = f"With dependencies, these are over {MAX_RESOURCES:,} resources. Choose fewer."
            self.plan.errors.append(Problem("too_large", "include_dependencies", message))
            return
        self._check(rows)
        note_sharing(walk)
        planned = {item.resource for item in self.plan.items}
        self.plan.dependencies = [found for found in walk.found if found.resource in planned]
        self.plan.stays_behind = [found for found in walk.found if found.stays]
        self.plan.unread = len(walk.followed) - snapshots.count_read_whole(walk.followed)

    def _barred(self, rows: Sequence[Resource]) -> dict[int, Problem]:
        """It asks the clusters, since the inventory learns of other people's CRs only now and then."""
        resources = {row.pk: row.as_aws() for row in rows}
        self.preflight.expect(list(resources.values()))
        found = {pk: self.preflight.ownership_problems(resource)[0] for pk, resource in resources.items()}
        return {
            pk: HELD if errors[0].code == HELD.code else errors[0] for pk, errors in found.items() if errors
        }

    def _refusal(self, row: Resource) -> Problem | None:
        try:
            self.preflight.offer(row.type)
        except Refused as refusal:
            return refusal.errors[0]
        except KubeError:
            pass  # the check of the resource itself reports it
        return None

    def _check(self, chosen: list[Resource]) -> None:
        resources = {row: row.as_aws() for row in chosen}
        self.preflight.expect(list(resources.values()))
        for row in sorted(chosen, key=lambda row: bool(row.part_of)):  # a part's fate follows its parent's
            try:
                self._add(row, resources[row])
            except Refused as refusal:
                if lost := [e for e in refusal.errors if e.code in reachability.CODES]:
                    self.plan.errors += lost  # which says nothing about this resource
                    return
                self.plan.skipped.append(self._skipped(row, refusal.errors))
        if not self.plan.items and not self.request.namespace:
            needs = (e for entry in self.plan.skipped for e in entry.errors if e.field == "namespace")
            self.plan.errors += list(dict.fromkeys(error for error in needs if error.code == "required"))

    def _add(self, row: Resource, resource: AwsResource) -> None:
        """Raises Refused."""
        if row.fingerprint in self.mechanisms:
            message = f"{row.name} is in this batch already, under another account or type. Nothing to do."
            raise Refused(Problem("duplicate", "resource", message))
        if errors := self.preflight.ownership_problems(resource)[0]:
            raise Refused(*errors)
        self._refuse_if_in_its_parent(row)
        try:
            offer = self.preflight.offer(row.type)
        except KubeError as error:
            raise Refused(Problem(error.code, "cluster", error.message)) from error
        plan, adoption_id = Plan(resolved=Resolved(row.account, resource, [], row)), uuid.uuid4()
        namespace = self.namespace.render(row) if offer.kinds[0].namespaced else ""
        name = self._free_name(plan, offer, namespace, self.name.render(row) or default_name(resource), row)
        if self.preflight.check(plan, namespace, name, adoption_id).errors:
            raise Refused(*plan.errors)
        self.mechanisms[row.fingerprint] = offer.mechanism
        self.names.update((kind.crd_name, namespace, name) for kind in offer.kinds)
        self.plan.items.append(Item(row, plan, adoption_id, self.rows.get(row.pk)))

    def _free_name(self, plan: Plan, offer: Offer, namespace: str, wanted: str, row: Resource) -> str:
        name, length = wanted, SUFFIX_LENGTH
        while any((kind.crd_name, namespace, name) in self.names for kind in offer.kinds):
            name = f"{slug(wanted, MAX_LABEL_LENGTH - length - 1)}-{row.fingerprint[:length]}"
            length += 1
        if name != wanted:
            message = f'Another resource of this batch is named "{wanted}" there, so a suffix is added.'
            plan.warnings.append(Problem("renamed", "name", message))
        return name

    def _refuse_if_in_its_parent(self, row: Resource) -> None:
        asked = self.request.mechanism
        if not row.part_of or (asked and not get_mechanism(asked).covers_parts):
            return
        holder = self.preflight.records.holders.get(row.part_of)
        mechanism = self.mechanisms.get(row.part_of) or (holder and holder.adapter)
        parent = get_type(row.rtype.keys[row.rtype.part_of or ""].refers_to or "")
        if not mechanism and (parent_offer := self._offer(parent.name)):
            mechanism = parent_offer.mechanism
        if mechanism and mechanism.covers_parts:
            is_covered = holder or row.part_of in self.mechanisms
            fix = "Nothing to do." if is_covered else "Adopt that, or choose Crossplane."
            message = f"With ACK, this is adopted as a part of its {parent.title}. {fix}"
            raise Refused(Problem(PART_OF_WHOLE, "resource", message))

    def _has_own_parts(self, row: Resource) -> bool:
        return bool((offer := self._offer(row.type)) and not offer.mechanism.covers_parts)

    def _offer(self, type_name: str) -> Offer | None:
        try:
            return self.preflight.offer(type_name)
        except (Refused, KubeError):
            return None

    def _skipped(self, row: Resource, errors: Sequence[Problem]) -> Skipped:
        return Skipped(errors, row.pk, self.rows.get(row.pk), row.type, row.name)
