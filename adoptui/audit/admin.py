"""The audit log in the Django admin: for reading and exporting only."""

import json
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ERROR_FLAG
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.text import Truncator, smart_split, unescape_string_literal

from adoptui.audit import export
from adoptui.audit.hiding import MAY_HIDE
from adoptui.audit.models import Event
from adoptui.audit.spreadsheet import csv_lines

MAX_IN_A_ROW = 40


@admin.register(Event)
class EventAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("when", "actor", "action", "target", "summary")
    list_filter = ("time", "action", "actor")
    search_fields = ("actor", "action", "target", "changes", "=request_id")
    search_help_text = (
        "Searches actors, actions, targets and changes, or takes an adoption's or request's ID."
    )
    fields = ("when", "actor", "action", "target", "before_and_after", "adoption_id", "request_id")
    actions = None
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Event], search_term: str
    ) -> tuple[QuerySet[Event], bool]:
        found, _ = super().get_search_results(request, queryset, search_term)
        if search_term.strip():
            doubtful = found.filter(MAY_HIDE).iterator()
            found = found.exclude(pk__in=[e.pk for e in doubtful if not _shows(e, search_term)])
        try:
            return found | queryset.filter(adoption_id=UUID(search_term.strip())), False
        except ValueError:
            return found, False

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


def _shows(event: Event, search_term: str) -> bool:
    """The database also matches values that are hidden, and a match would confirm a guess."""
    changes = (json.dumps(event.changes, ensure_ascii=escaped) for escaped in (True, False))
    text = " ".join([event.actor, event.action, event.target, event.request_id, *changes]).lower()
    terms = (
        unescape_string_literal(term) if term[0] in "\"'" and term[0] == term[-1] else term
        for term in smart_split(search_term)
    )
    return all(term.lower() in text for term in terms)


def _as_text(value: Any, indent: int | None = None) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, indent=indent, ensure_ascii=False)
