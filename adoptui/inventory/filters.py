"""The one set of inventory filters, for pages, the API and batches."""

from typing import Any
from uuid import UUID

import django_filters
from django import forms
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from adoptui.catalog import all_types, service_names
from adoptui.core.problems import Refused
from adoptui.inventory import search
from adoptui.inventory.choices import checked_type
from adoptui.inventory.models import (
    GONE,
    HELD_STATES,
    STACK_KINDS,
    UNADOPTED,
    Account,
    ChangeKind,
    OwnerKind,
    Resource,
    ScanChange,
    Tag,
    Triage,
)

# The states of an adoption that holds its resource stand between the inventory's own two.
STATES = (UNADOPTED, "queued", "waiting", "adopted", "degraded", "failed", "releasing", GONE)
OWNERS = {**dict(OwnerKind.choices), "none": "No known owner"}
MAX_TERMS = 20
# A planner cannot tell how many resources a word or a tag matches, so the filters count them first.
MAX_JOINED = 5000  # up to this many, a list starts from the matches
MAX_SELECTIVE = 15_000  # with more, it tests each resource in turn, and soon has a page of them
MAX_ID = 2**63 - 1


class TypeField(forms.CharField):
    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return typed and checked_type(typed, "type").name
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class RepeatedField(forms.Field):
    """A parameter that may be given several times."""

    widget = forms.MultipleHiddenInput

    def clean(self, value: Any) -> list[str]:
        values = [forms.CharField(required=False).clean(item) for item in value or []]
        if len(values) > MAX_TERMS:
            raise forms.ValidationError(f"Give at most {MAX_TERMS}.")
        return [item for item in values if item]


class ScanIdField(forms.IntegerField):
    fix = "Give the id of a scan, from the list of scans."

    def clean(self, value: Any) -> Any:
        try:
            return forms.IntegerField(required=False, min_value=1, max_value=MAX_ID).clean(value)
        except forms.ValidationError as error:
            raise forms.ValidationError(self.fix) from error


class ScanIdFilter(django_filters.NumberFilter):
    field_class = ScanIdField  # type: ignore[assignment]


class ResourceIdField(ScanIdField):
    fix = "Give the id of a resource, from the inventory."


class ResourceIdFilter(django_filters.NumberFilter):
    field_class = ResourceIdField  # type: ignore[assignment]


class TypeFilter(django_filters.CharFilter):
    field_class = TypeField


class RepeatedFilter(django_filters.CharFilter):
    field_class = RepeatedField  # type: ignore[assignment]


class ResourceFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(
        method="search", max_length=2048, help_text="Words that the name, ARN, keys or tags all contain."
    )
    account = django_filters.CharFilter(method="in_account")
    region = django_filters.CharFilter()
    service = django_filters.ChoiceFilter(
        method="of_service", choices=lambda: [(name, name) for name in service_names()]
    )
    type = TypeFilter(help_text="Such as ecs.Service.")
    tag = RepeatedFilter(method="tagged", help_text="KEY=VALUE, or KEY alone. May be repeated.")
    state = django_filters.ChoiceFilter(
        choices=[(state, state) for state in STATES],
        help_text="What is gone from AWS and has no adoption is listed only with state=gone, or by scan.",
    )
    appeared_in = ScanIdFilter(
        ChangeKind.APPEARED, method="changed_in", help_text="A scan's id: what it found new, or back again."
    )
    disappeared_in = ScanIdFilter(
        ChangeKind.DISAPPEARED, method="changed_in", help_text="A scan's id: what it no longer found."
    )

    part_of = ResourceIdFilter(
        method="parts", help_text="A resource's id: its rules, attachments or settings."
    )
    related_to = ResourceIdFilter(
        method="neighbours", help_text="A resource's id: what it uses, and what uses it."
    )
    batch = django_filters.UUIDFilter(method="in_batch", help_text="A batch's id: the resources in it.")
    aws_owned = django_filters.TypedChoiceFilter(
        choices=[("true", "true"), ("false", "false")],
        coerce=lambda text: text == "true",
        help_text="Whether AWS made it as a default.",
    )
    owner = django_filters.ChoiceFilter(
        method="owned_by", choices=list(OWNERS.items()), help_text="The kind of owner that holds it."
    )
    stack = django_filters.CharFilter(
        method="in_stack", help_text="The name of a CloudFormation stack or of an uploaded Terraform state."
    )
    triage = django_filters.ChoiceFilter(
        choices=Triage.choices,
        help_text="What the overview counts as left to do, or what is marked as not to be adopted.",
    )

    class Meta:
        model = Resource
        fields: list[str] = []

    def filter_queryset(self, queryset: QuerySet[Resource]) -> QuerySet[Resource]:
        if not any(self.form.cleaned_data.get(name) for name in ("state", "appeared_in", "disappeared_in")):
            queryset = queryset.exclude(state=GONE)
        filtered: QuerySet[Resource] = super().filter_queryset(queryset)
        return filtered

    def search(self, queryset: QuerySet[Resource], name: str, text: str) -> QuerySet[Resource]:
        words = text.lower().split(maxsplit=MAX_TERMS)
        for match in search.matches(words):
            if len(ids := search.ids_of(match, MAX_SELECTIVE)) < MAX_SELECTIVE:
                queryset = _among(queryset, search.as_subquery(ids), len(ids))
                words = [word for word in words if word not in match.words]
        return queryset.filter(*(Q(search_text__contains=word) for word in words))

    def in_account(self, queryset: QuerySet[Resource], name: str, account: str) -> QuerySet[Resource]:
        """By its id, since only then does the planner know how much of the inventory it holds."""
        return queryset.filter(
            account__in=list(Account.objects.filter(name=account).values_list("pk", flat=True))
        )

    def of_service(self, queryset: QuerySet[Resource], name: str, service: str) -> QuerySet[Resource]:
        return queryset.filter(type__in=[rtype.name for rtype in all_types() if rtype.service == service])

    def changed_in(self, queryset: QuerySet[Resource], kind: str, scan_id: int) -> QuerySet[Resource]:
        return _having(queryset, ScanChange.objects.filter(scan=scan_id, kind=kind))

    def parts(self, queryset: QuerySet[Resource], name: str, parent_id: int) -> QuerySet[Resource]:
        parent = Resource.objects.filter(pk=parent_id).order_by()
        # `+ 0` keeps SQLite from reading the account's every resource.
        parts = queryset.filter(part_of__in=parent.values("fingerprint")).alias(account_key=F("account") + 0)
        return parts.filter(account_key__in=parent.values("account"))

    def neighbours(self, queryset: QuerySet[Resource], name: str, pk: int) -> QuerySet[Resource]:
        everything, ids = Resource.objects.order_by(), set[int]()
        for column in ("fingerprint", "arn"):
            own = everything.filter(pk=pk).exclude(**{column: ""}).values(column)
            named = everything.filter(pk=pk, **{f"relations__{column}__gt": ""})
            users = everything.filter(**{f"relations__{column}__in": own})
            used = everything.filter(**{f"{column}__in": named.values(f"relations__{column}")})
            ids.update(*(rows.values_list("pk", flat=True) for rows in (users, used)))
        return _among(queryset, search.as_subquery(sorted(ids)), len(ids))

    def in_batch(self, queryset: QuerySet[Resource], name: str, batch_id: UUID) -> QuerySet[Resource]:
        return queryset.filter(pk__in=Resource.objects.filter(adoptions__batch_id=batch_id).values("pk"))

    def owned_by(self, queryset: QuerySet[Resource], name: str, kind: str) -> QuerySet[Resource]:
        ours = Q(state__in=HELD_STATES)
        if kind == "none":
            return queryset.filter(~ours, owner_kinds=0)
        others = Q(owner_kinds__in=OwnerKind.masks_with(OwnerKind(kind)))
        return queryset.filter(others | ours if kind == OwnerKind.CLUSTER else others)

    def in_stack(self, queryset: QuerySet[Resource], name: str, stack: str) -> QuerySet[Resource]:
        kinds = [kind for kind in STACK_KINDS if kind == self.form.cleaned_data.get("owner")] or STACK_KINDS
        held = Resource.objects.filter(ownerships__kind__in=kinds, ownerships__source=stack)
        return queryset.filter(pk__in=held.values("pk"))

    def tagged(self, queryset: QuerySet[Resource], name: str, tags: list[str]) -> QuerySet[Resource]:
        for tag in tags:
            queryset = _having(queryset, Tag.like(tag))
        return queryset


def _having(resources: QuerySet[Resource], rows: QuerySet[Any]) -> QuerySet[Resource]:
    if (count := rows[:MAX_SELECTIVE].count()) < MAX_SELECTIVE:
        return _among(resources, rows.values("resource"), count)
    return resources.filter(Exists(rows.filter(resource=OuterRef("pk"))))


def _among(resources: QuerySet[Resource], ids: Any, count: int) -> QuerySet[Resource]:
    # The OR rules out a join, so PostgreSQL walks the list's own index and looks each id up in a hash table.
    return resources.filter(Q(pk__in=ids) if count < MAX_JOINED else Q(pk__in=ids) | Q(pk__lt=0))
