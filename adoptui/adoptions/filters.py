"""The one set of adoption filters, for pages and the API."""

import django_filters
from django.db.models import Q, QuerySet

from adoptui.adoptions.models import AWAITS_APPROVAL, Adoption, DeliveryName
from adoptui.adoptions.states import Mode, State
from adoptui.inventory.filters import TypeFilter
from adoptui.mechanisms import MECHANISM_NAMES


def _switch(help_text: str) -> django_filters.TypedChoiceFilter:
    choices = [("true", "true"), ("false", "false")]
    return django_filters.TypedChoiceFilter(choices=choices, coerce="true".__eq__, help_text=help_text)


class AdoptionFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(method="search", max_length=2048, help_text="Part of the CR or AWS name.")
    state = django_filters.MultipleChoiceFilter(choices=State.choices, distinct=False)
    cluster = django_filters.CharFilter("cluster__name")
    batch = django_filters.UUIDFilter("batch_id", help_text="A batch's id.")
    namespace = django_filters.CharFilter()
    mechanism = django_filters.ChoiceFilter(choices=[(name, name) for name in MECHANISM_NAMES])
    type = TypeFilter("resource__type")
    mode = django_filters.ChoiceFilter(choices=Mode.choices)
    delivery = django_filters.ChoiceFilter(choices=DeliveryName.choices)
    drifted = _switch("Whether a setting in AWS differs from its baseline.")
    unprotected = _switch("Whether deleting its CR would delete the AWS resource.")
    approval = django_filters.ChoiceFilter(
        method="awaiting",
        choices=[("awaited", "awaited")],
        help_text="Adoptions and promotions that wait for a second person.",
    )

    class Meta:
        model = Adoption
        fields: list[str] = []

    def search(self, queryset: QuerySet[Adoption], name: str, text: str) -> QuerySet[Adoption]:
        text = text.lower()
        return queryset.filter(Q(name__contains=text) | Q(resource__search_text__contains=text))

    def awaiting(self, queryset: QuerySet[Adoption], name: str, value: str) -> QuerySet[Adoption]:
        return queryset.filter(AWAITS_APPROVAL)
