"""A new batch's form and plan. Every POST but that of its Adopt button only plans."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from datetime import timedelta
from functools import partial
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import replace_url

from adoptui.access.models import Role
from adoptui.audit.actors import Actor
from adoptui.batches.models import BatchPlan
from adoptui.batches.naming import name_of
from adoptui.batches.plans.making import discard, kept_for, plan_batch
from adoptui.batches.request import BatchRequest
from adoptui.batches.selection import Selection, select
from adoptui.batches.services import start_batch
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Problem, Refused
from adoptui.imports.models import Upload
from adoptui.imports.services import selection_of
from adoptui.web.forms.batches import SelectionForm
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters import suggestions, summary
from adoptui.web.presenters.batches import plan_lists
from adoptui.web.presenters.dependencies import ticks_of
from adoptui.web.presenters.paging import paged
from adoptui.web.views.adopt import MAX_ID_LENGTH

FILTER_PREFIX = "filter."
PAGE_SIZE = 200
MAX_URL_LENGTH = 4000
SHOWN_AGAIN = timedelta(minutes=15)  # a large plan takes minutes, so the same form does not make it anew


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
        return _blank(request, form) if is_blank else _planned(request, form)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("web:resources")


@require_safe
@role_required(Role.OPERATOR)
@never_cache
def whole_plan(request: PageRequest, pk: UUID) -> HttpResponse:
    if (plan := kept_for(Actor.of(request)).filter(pk=pk).first()) is None:
        messages.error(request, "That plan was started or replaced, or is no longer kept. Plan it again.")
        return redirect("web:batches")
    lists = plan_lists(plan, partial(paged, request, size=PAGE_SIZE))
    return render(
        request, "web/batches/whole_plan.html", {"plan": plan, "name": name_of(plan.source), **lists}
    )


def _blank(request: PageRequest, form: SelectionForm) -> HttpResponse:
    """The page asks for its own plan, so that a slow cluster cannot keep it from opening."""
    chosen = _selection(request, form)
    ticks = ticks_of([], _ids(request.GET.getlist("leave_out")), _ids(request.GET.getlist("take_along")))
    context = {"form": form, "name": name_of(chosen.source), "count": len(chosen.choices), "ticks": ticks}
    return render(request, "web/batches/new.html", context)


def _planned(request: PageRequest, form: SelectionForm) -> HttpResponse:
    """Raises Refused if nothing is selected."""
    asked = replace(form.as_request(), **_ticks(request))
    plan = _plan(request, form, asked)
    errors = plan.errors
    if "adopt" in request.POST and form.is_valid():
        try:
            digest = form.stated("digest") or "none was reviewed"
            return redirect("web:batch", start_batch(plan, digest=digest).pk)
        except Refused as refusal:
            errors = refusal.errors
    form.show(errors)
    lists = plan_lists(plan, partial(paged, request, size=PAGE_SIZE))
    context = {
        "form": form,
        "plan": plan,
        "name": name_of(plan.source),
        "count": plan.size,
        "ticks": ticks_of(lists["sections"], asked.leave_out, asked.take_along),
    }
    response = render(request, "web/batches/new.html", context | lists)
    return replace_url(response, _url_of(request, form, asked))


def _plan(request: PageRequest, form: SelectionForm, asked: BatchRequest) -> BatchPlan:
    actor = Actor.of(request)
    stated = [_selecting(request), form.data["added"], form.stated("include_aws_owned"), asdict(asked)]
    key = hashlib.sha256(json.dumps(stated, sort_keys=True).encode()).hexdigest()
    wants_fresh = "adopt" in request.POST or "again" in request.POST
    if not wants_fresh and (recent := _recent(actor).filter(form_key=key).first()):
        return recent
    chosen = _selection(request, form)
    replaced = kept_for(actor).filter(form_key=form.stated("shown") or key)
    discard(replaced.exclude(ready_at=None, is_large=False))  # not from under a request that is making it
    return plan_batch(chosen, asked, actor=actor, form_key="" if "adopt" in request.POST else key)


def _recent(actor: Actor) -> QuerySet[BatchPlan]:
    is_recent = Q(ready_at=None) | Q(ready_at__gt=timezone.now() - SHOWN_AGAIN)
    return kept_for(actor).filter(is_recent, is_large=True)


def _url_of(request: PageRequest, form: SelectionForm, asked: BatchRequest) -> str:
    """With the form as it is filled in, so that Back and a reload find it so."""
    values = {name: form.data.get(name) or [] for name in form.fields} | {
        "namespace": form.stated("namespace")
    }
    ticks = {"leave_out": asked.leave_out, "take_along": asked.take_along}
    url = f"{request.path}?{urlencode(_selecting(request) | values | ticks, doseq=True)}"
    return url if len(url) <= MAX_URL_LENGTH else request.get_full_path()


def _selecting(request: PageRequest) -> dict[str, Any]:
    return {
        name: values
        for name, values in request.GET.lists()
        if name in ("all", "upload", "resource") or name.startswith(FILTER_PREFIX)
    }


def _selection(request: PageRequest, form: SelectionForm) -> Selection:
    if "all" in request.GET:
        query = {
            name.removeprefix(FILTER_PREFIX): values
            for name, values in request.GET.lists()
            if name.startswith(FILTER_PREFIX)
        }
        chosen = select(None, query, include_aws_owned=bool(form.stated("include_aws_owned")))
    elif "upload" in request.GET:
        upload = Upload.find(request.GET["upload"])
        chosen = selection_of(upload.matches, upload.name)
    elif ids := _ids(request.GET.getlist("resource")):
        chosen = Selection.of(ids)
    else:
        raise Refused(Problem("required", "resources", "Tick the resources that you want to adopt first."))
    return chosen.with_more(_ids(form.data["added"].split(",")))


def _ticks(request: PageRequest) -> dict[str, Any]:
    """A browser sends nothing for an empty box, so `listed` names those that would have been ticked."""
    listed, kept = _ids(request.POST.get("listed", "").split(",")), _ids(request.POST.getlist("keep"))
    return {
        "leave_out": sorted(set(listed) - set(kept)),
        "take_along": sorted(set(_ids(request.POST.getlist("take_along")))),
    }


def _ids(texts: Iterable[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) <= MAX_ID_LENGTH]
