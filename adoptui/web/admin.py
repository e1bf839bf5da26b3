"""The audit log in the Django admin: for reading and exporting only."""

import json
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ERROR_FLAG
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from adoptui.adoptions.audit_search import SEARCHED, EventFilter, search
from adoptui.adoptions.models import Adoption
from adoptui.audit import export
from adoptui.audit.models import Event
from adoptui.audit.requesters import with_requesters
from adoptui.audit.spreadsheet import csv_lines

MAX_IN_A_ROW = 40


class Dates(admin.SimpleListFilter):
    """A first and a last day, or times as the API takes them."""

    title = "dates"
    parameter_name = "since"
    template = "admin/audit/event/dates.html"

    def __init__(self, request: HttpRequest, params: dict[str, Any], *args: Any) -> None:
        self.range = {name: params.pop(name)[-1] for name in self.expected_parameters() if name in params}
        super().__init__(request, params, *args)

    def expected_parameters(self) -> list[Any]:
        return ["since", "until"]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return []

    def has_output(self) -> bool:
        return True

    def choices(self, changelist: Any) -> Any:
        """What the form must keep of the list's query."""
        return [pair for pair in changelist.params.items() if pair[0] not in self.range]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Event]) -> QuerySet[Event]:
        in_range = EventFilter(self.range, queryset)
        if not in_range.is_valid():
            raise IncorrectLookupParameters
        return in_range.qs


@admin.register(Event)
class EventAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("when", "who", "action", "target", "summary")
    list_filter = (Dates, "action", "actor")
    search_fields = SEARCHED
    search_help_text = (
        "Searches people, actions, targets and changes. It also takes a resource's ARN, "
        "and an adoption's or request's ID."
    )
    fields = ("when", "who", "action", "target", "before_and_after", "adoption", "request_id")
    actions = None
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return with_requesters(super().get_queryset(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Event], search_term: str
    ) -> tuple[QuerySet[Event], bool]:
        return search(queryset, search_term), False

    def get_urls(self) -> list[URLPattern]:
        export_view = self.admin_site.admin_view(self.export_view)
        return [path("export/", export_view, name="audit_event_export"), *super().get_urls()]

    def export_view(self, request: HttpRequest) -> Any:
        """Every event that the list's filters and search select, not only those on its page."""
        try:
            events = self.get_changelist_instance(request).queryset
        except IncorrectLookupParameters:
            return redirect(f"{reverse('admin:audit_event_changelist')}?{ERROR_FLAG}=1")
        return StreamingHttpResponse(
            csv_lines(export.table(events)),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="adoptui-audit.csv"'},
        )

    @admin.display(description="time (UTC)", ordering="time")
    def when(self, event: Event) -> str:
        return f"{event.time:%Y-%m-%d %H:%M:%S}"

    @admin.display(description="actor", ordering="actor")
    def who(self, event: Event) -> str:
        if event.requested_by in ("", event.actor):
            return event.actor
        return format_html('{} <div class="muted">for {}</div>', event.actor, event.requested_by)

    @admin.display
    def adoption(self, event: Event) -> str:
        if not (pk := event.adoption_id) or not Adoption.objects.filter(pk=pk).exists():
            return str(pk or "-")  # events outlive their target
        return format_html('<a href="{}">{}</a>', reverse("web:adoption", args=[pk]), pk)

    @admin.display(description="changes")
    def summary(self, event: Event) -> str:
        changes = [
            (name, *(Truncator(_as_text(value)).chars(MAX_IN_A_ROW) for value in pair))
            for name, pair in event.changes.items()
        ]
        return render_to_string("admin/audit/event/summary.html", {"changes": changes})

    @admin.display(description="changes")
    def before_and_after(self, event: Event) -> str:
        changes = [(name, *(_as_text(value, 2) for value in pair)) for name, pair in event.changes.items()]
        return render_to_string("admin/audit/event/changes.html", {"changes": changes})


def _as_text(value: Any, indent: int | None = None) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, indent=indent, ensure_ascii=False)
