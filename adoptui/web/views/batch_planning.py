"""A new batch's form and plan. Every POST but that of its Adopt button only plans."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from adoptui.access.models import Role
from adoptui.audit.actors import Actor
from adoptui.batches.selection import Selection, select
from adoptui.batches.services import BatchPlan, plan_batch, start_batch
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Problem, Refused
from adoptui.imports.models import Upload
from adoptui.imports.services import selection_of
from adoptui.web.forms.batches import SelectionForm
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters import suggestions, summary
from adoptui.web.presenters.dependencies import ticks_of
from adoptui.web.views.adopt import MAX_ID_LENGTH

FILTER_PREFIX = "filter."
MAX_SHOWN = 200
MAX_MESSAGES = 5


@dataclass
class AlikeWarnings:
    code: str
    examples: list[tuple[str, int]]  # a message, and how many have it
    more: int


def by_code(warnings: Mapping[Problem, int]) -> list[AlikeWarnings]:
    groups = defaultdict(list)
    for warning, count in warnings.items():
        groups[warning.code].append((warning.message, count))
    return [
        AlikeWarnings(code, alike[:MAX_MESSAGES], len(alike[MAX_MESSAGES:])) for code, alike in groups.items()
    ]


def plan_context(plan: BatchPlan, corrections: Sequence[Problem]) -> dict[str, Any]:
    """For web/batches/plan.html."""
    return {
        "plan": plan,
        "warnings": by_code({**Counter(corrections), **plan.warnings}),
        "ticks": ticks_of(plan, MAX_SHOWN),
        "shown": f":{MAX_SHOWN}",
        "most_shown": MAX_SHOWN,
    }


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.OPERATOR)
@never_cache
def new_batch(request: PageRequest) -> HttpResponse:
    if not (clusters := list(Cluster.objects.all())):
        return render(request, "web/adopt/unready.html", {"setup": summary.setup()})
    is_blank = request.method != "POST"
    usual = suggestions.usual_destination(request.user.get_username(), clusters) if is_blank else {}
    data: dict[str, Any] = {**usual, **request.GET.dict()} if is_blank else request.POST.dict()
    added = _ids([*str(data.get("added", "")).split(","), data.get("add", "")])
    form = SelectionForm({**data, "added": ",".join(map(str, added))}, clusters=clusters)
    try:
        chosen = _selection(request, added)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("web:resources")
    context: dict[str, Any] = {"form": form, "chosen": chosen, "count": len(chosen.ids) + len(chosen.skipped)}
    if is_blank:  # the page asks for its own plan, so that a slow cluster cannot keep it from opening
        return render(request, "web/batches/new.html", context)
    actor = Actor.of(request)
    asked = replace(form.as_request(), **_ticks(request))
    plan = plan_batch(chosen.ids, asked, actor=actor, skipped=chosen.skipped, rows=chosen.rows)
    errors = plan.errors
    if "adopt" in request.POST and form.is_valid():
        try:
            digest = request.POST.get("digest") or "none was reviewed"
            return redirect(
                "web:batch", start_batch(plan, actor=actor, source=chosen.source, digest=digest).pk
            )
        except Refused as refusal:
            errors = refusal.errors
    form.show(errors)
    return render(request, "web/batches/new.html", context | plan_context(plan, chosen.warnings))


def _selection(request: PageRequest, added: list[int]) -> Selection:
    if "all" in request.GET:
        query = {
            name.removeprefix(FILTER_PREFIX): values
            for name, values in request.GET.lists()
            if name.startswith(FILTER_PREFIX)
        }
        chosen = select(None, query, include_aws_owned=bool(request.POST.get("include_aws_owned")))
    elif "upload" in request.GET:
        upload = Upload.find(request.GET["upload"])
        chosen = selection_of(upload.matches, upload.name)
    elif ids := _ids(request.GET.getlist("resource")):
        chosen = Selection(ids)
    else:
        raise Refused(Problem("required", "resources", "Tick the resources that you want to adopt first."))
    return replace(chosen, ids=list(dict.fromkeys([*chosen.ids, *added])))


def _ticks(request: PageRequest) -> dict[str, Any]:
    """A browser sends nothing for an empty box, so `listed` names those that would have been ticked."""
    listed, kept = _ids(request.POST.get("listed", "").split(",")), _ids(request.POST.getlist("keep"))
    return {
        "leave_out": sorted(set(listed) - set(kept)),
        "take_along": sorted(set(_ids(request.POST.getlist("take_along")))),
    }


def _ids(texts: Iterable[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) <= MAX_ID_LENGTH]
