"""Runs the preflight on each resource of a plan."""

import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence

from adoptui.adoptions.preflight.offer import Offer
from adoptui.adoptions.preflight.plan import Plan, Preflight
from adoptui.audit.actors import Actor
from adoptui.batches.models import PlanEntry
from adoptui.batches.related.dependencies import HELD, Destination
from adoptui.batches.request import BatchRequest
from adoptui.batches.selection import Choice
from adoptui.batches.templating import Template
from adoptui.catalog import AwsResource, get_type
from adoptui.clusters import reachability
from adoptui.core.problems import Problem, Refused
from adoptui.core.rows import chunks
from adoptui.inventory.filters import MAX_ID
from adoptui.inventory.models import Resource
from adoptui.inventory.resolve import Resolved, Source, resolve
from adoptui.kube import KubeError
from adoptui.mechanisms import Mechanism, get_mechanism
from adoptui.mechanisms.names import MAX_LABEL_LENGTH, SUFFIX_LENGTH, default_name, slug

PART_OF_WHOLE = "part_of_whole"


class Checker:
    def __init__(self, request: BatchRequest, actor: Actor) -> None:
        self.request = request
        self.preflight = Preflight(request.for_each, actor)
        self.namespace = Template("namespace", request.namespace)
        self.name = Template("name", request.name)
        # Of what is planned so far: by fingerprint, and by CRD and namespace.
        self.mechanisms: dict[str, Mechanism] = {}
        self.names: defaultdict[tuple[str, str], set[str]] = defaultdict(set)

    @property
    def destination(self) -> Destination:
        return Destination(self._barred, self._refusal, self._has_own_parts)

    def destination_errors(self) -> list[Problem]:
        """Those that hold whatever the resources. It does not ask the cluster."""
        errors = self.namespace.errors() + self.name.errors()
        is_known = self.namespace.is_fixed and not errors
        return self.preflight.check(Plan(), self.namespace.text if is_known else "").errors + errors

    def entries(self, choices: Sequence[Choice]) -> Iterator[PlanEntry]:
        """Each call lists the CRs of their kinds. Raises Refused if the cluster is lost."""
        rows = _load(choices)
        usable = []
        for choice in choices:
            row = rows.get(choice.resource)
            try:
                usable.append((choice, _usable(choice, row)))
            except Refused as refusal:
                yield _entry(choice, row, refusal.errors)
        resources = {row.pk: row.as_aws() for _, row in usable}
        self.preflight.expect(list(resources.values()))
        for choice, row in sorted(usable, key=lambda pair: bool(pair[1].part_of)):  # wholes before parts
            try:
                yield self._item(choice, row, resources[row.pk])
            except Refused as refusal:
                if lost := [error for error in refusal.errors if error.code in reachability.CODES]:
                    raise Refused(*lost) from refusal  # which says nothing about this resource
                yield _entry(choice, row, refusal.errors)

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

    def _item(self, choice: Choice, row: Resource, resource: AwsResource) -> PlanEntry:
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
        for kind in offer.kinds:
            self.names[kind.crd_name, namespace].add(name)
        entry = _entry(choice, row, [])
        entry.adoption_id, entry.warnings, entry.manifest = adoption_id, plan.warnings, plan.manifest
        entry.mechanism, entry.scope = offer.mechanism.name, offer.mechanism.scope
        entry.kinds, entry.destination = [vars(kind) for kind in offer.kinds], vars(plan.destination)
        return entry

    def _free_name(self, plan: Plan, offer: Offer, namespace: str, wanted: str, row: Resource) -> str:
        name, length = wanted, SUFFIX_LENGTH
        while any(name in self.names[kind.crd_name, namespace] for kind in offer.kinds):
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


def _load(choices: Sequence[Choice]) -> dict[int | None, Resource]:
    rows = Resource.objects.order_by().defer("search_text").prefetch_related("account")
    ids = [pk for choice in choices if (pk := _storable(choice.resource))]
    return {row.pk: row for chunk in chunks(ids) for row in rows.filter(pk__in=chunk)}


def _usable(choice: Choice, row: Resource | None) -> Resource:
    """Raises Refused."""
    if choice.errors:
        raise Refused(*choice.errors)
    return row if row and not row.gone_at else resolve(Source(resource=choice.resource or 0)).stored()


def _storable(pk: int | None) -> int | None:
    return pk if pk is not None and abs(pk) <= MAX_ID else None


def _entry(choice: Choice, row: Resource | None, errors: list[Problem]) -> PlanEntry:
    return PlanEntry(
        resource_id=_storable(choice.resource),
        type=row.type if row else "",
        name=row.name if row else choice.stated,
        errors=errors,
        row=choice.row,
        stated=choice.stated,
        corrections=list(choice.warnings),
    )
