"""The page on which a hand-written manifest is checked. Nothing that is pasted is stored."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from adoptui.manifests import linting
from adoptui.manifests.text import Unreadable
from adoptui.web.forms.lint import LintForm
from adoptui.web.guards import PageRequest


@require_http_methods(["GET", "HEAD", "POST"])
def lint(request: PageRequest) -> HttpResponse:
    form = LintForm(request.POST if request.method == "POST" else None)
    text = form.cleaned_data["manifest"] if form.is_valid() else ""
    return render(request, "web/lint/page.html", {"form": form, **(_results(text) if text.strip() else {})})


def _results(text: str) -> dict[str, Any]:
    try:
        report, fixed = linting.lint(text), linting.fix(text).text
        remaining = linting.lint(fixed).findings if fixed != text else []
    except Unreadable as error:
        report, fixed, remaining = linting.Report(text, findings=[linting.Located.of(error)]), text, []
    errors = sum(located.finding.blocks for located in report.findings)
    return {
        "report": report,
        "errors": errors,
        "warnings": len(report.findings) - errors,
        "fixed": fixed if fixed != text else None,
        "remaining": remaining,
        "errors_remaining": sum(located.finding.blocks for located in remaining),
    }
