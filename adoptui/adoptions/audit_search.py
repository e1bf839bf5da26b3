"""Finds audit events. Most do not state their resource's ARN, and none can be edited, so this looks it up."""

import json
from contextlib import suppress
from uuid import UUID

import django_filters
from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils.text import smart_split, unescape_string_literal

from adoptui.adoptions.models import Adoption
from adoptui.audit.filters import TimeFilter, UntilFilter
from adoptui.audit.hiding import MAY_HIDE
from adoptui.audit.models import Event
from adoptui.audit.requesters import BEGINNINGS
from adoptui.inventory.models import Resource

SEARCHED = ("actor", "action", "target", "requested_by")
MAX_WORDS = 12  # each takes a pass over the log, and more is a pasted message


def search(events: QuerySet[Event], text: str) -> QuerySet[Event]:
    """Those that match every word, or phrase in quotes. `events` have their requesters."""
    if len(words := list(smart_split(text))) > MAX_WORDS:
        return _matching(events, text.strip())
    for word in words:
        is_quoted = word[0] in "\"'" and word[0] == word[-1]
        events = _matching(events, unescape_string_literal(word) if is_quoted else word)
    return events


def _matching(events: QuerySet[Event], term: str) -> QuerySet[Event]:
    anywhere_else = Q(*((f"{name}__icontains", term) for name in SEARCHED), _connector=Q.OR)
    anywhere_else |= Q(request_id__iexact=term) | _of_resource(term)
    with suppress(ValueError):
        anywhere_else |= Q(adoption_id=UUID(term))
    # The database also matches values that are hidden, and a match would confirm a guess.
    doubtful = Event.objects.filter(MAY_HIDE, changes__icontains=term).only("action", "changes")
    hidden = [event.pk for event in doubtful.iterator() if not _shows(event, term)]
    return events.filter((Q(changes__icontains=term) & ~Q(pk__in=hidden)) | anywhere_else)


def _shows(event: Event, term: str) -> bool:
    texts = (json.dumps(event.changes, ensure_ascii=escaped) for escaped in (True, False))
    return any(term.lower() in text.lower() for text in texts)


def _of_resource(name_or_arn: str) -> Q:
    """The log knows the adoptions that were removed, and the inventory a name that has changed."""
    resources = Resource.objects.filter(Q(arn=name_or_arn) | Q(name=name_or_arn)).order_by()
    stating_it = Event.objects.filter(BEGINNINGS, changes__arn__1=name_or_arn)
    ids = set(resources.values_list("pk", flat=True))
    marks = Event.objects.filter(action__in=["resource.marked", "resource.unmarked"])
    marked = marks.values_list("pk", "changes__resources__1").iterator() if ids else ()
    return (
        Q(adoption_id__in=stating_it.values("adoption_id"))
        | Q(adoption_id__in=Adoption.objects.filter(resource__in=resources).values("pk"))
        | Q(pk__in=[pk for pk, theirs in marked if not ids.isdisjoint(theirs or ())])
    )


class EventFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(
        method="search", max_length=2048, help_text="Words that must all match, as on the audit log's page."
    )
    actor = django_filters.CharFilter()
    requested_by = django_filters.CharFilter(help_text="What this user did, and what came of their requests.")
    action = django_filters.CharFilter(help_text="Such as adoption.requested.")
    target = django_filters.CharFilter(
        method="of_target", max_length=2048, help_text="A resource's name or ARN, or whole words of a target."
    )
    adoption = django_filters.UUIDFilter(
        "adoption_id", error_messages={"invalid": "Give an adoption's id, which is a UUID."}
    )
    since = TimeFilter("time", "gte", help_text="ISO 8601. UTC unless it has an offset.")
    until = UntilFilter("time", "lte", help_text="Likewise. A date alone includes that whole day.")
    request_id = django_filters.CharFilter(help_text="A reply's X-Request-ID header.")

    class Meta:
        model = Event
        fields: list[str] = []

    def search(self, events: QuerySet[Event], name: str, text: str) -> QuerySet[Event]:
        return search(events, text)

    def of_target(self, events: QuerySet[Event], name: str, words: str) -> QuerySet[Event]:
        padded = events.alias(padded=Concat(Value(" "), "target", Value(" "), output_field=TextField()))
        return padded.filter(Q(padded__icontains=f" {words} ") | _of_resource(words))
