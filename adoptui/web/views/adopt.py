"""The adoption form. Every POST but that of its Adopt button is a preview."""

import secrets
from dataclasses import replace
from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from adoptui.access.limits import Permissions
from adoptui.access.models import Role
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight.plan import Plan, preview
from adoptui.adoptions.submit import submit
from adoptui.audit.actors import Actor
from adoptui.batches.related.relatives import relatives_of
from adoptui.clusters.models import Cluster
from adoptui.clusters.services import check_soon_if_stale
from adoptui.configuration import relations
from adoptui.core.problems import Refused
from adoptui.inventory.models import Account, Resource
from adoptui.web.forms.adoption import AdoptionForm, destination_of
from adoptui.web.forms.candidates import candidates_of
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters import suggestions, summary

TEMPLATE = "web/adopt/form.html"
MAX_ID_LENGTH = 18
CARRIED_OVER = ("cluster", "namespace", "mechanism", "delivery", "labels", "annotations", "provider_config")


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.OPERATOR)
@never_cache  # Back must fetch a new token
def adopt(request: PageRequest) -> HttpResponse:
    accounts, clusters = list(Account.objects.all()), list(Cluster.objects.all())
    resource = _picked_resource(request)
    if not accounts or not clusters:
        return render(request, "web/adopt/unready.html", {"setup": summary.setup()})
    is_blank = request.method != "POST"
    data = _opening_values(request, resource, accounts, clusters) if is_blank else _posted_values(request)
    form = AdoptionForm(data, resource=resource, accounts=accounts, clusters=clusters)
    if not is_blank:
        return _submit(request, form) if "adopt" in request.POST else _preview(request, form)
    if form.chosen_cluster:
        check_soon_if_stale(form.chosen_cluster)
    # The page asks for its own preview, so that a slow cluster cannot keep it from opening.
    return render(request, TEMPLATE, {"form": form})


def _picked_resource(request: PageRequest) -> Resource | None:
    picked = request.GET.get("resource")
    if not picked:
        return None
    if not picked.isdecimal() or len(picked) > MAX_ID_LENGTH:
        raise Http404
    return get_object_or_404(Resource.objects.select_related("account"), pk=picked)


def _opening_values(
    request: PageRequest, resource: Resource | None, accounts: list[Account], clusters: list[Cluster]
) -> dict[str, Any]:
    destination = suggestions.usual_destination(request.user.get_username(), clusters)
    earlier = Adoption.objects.filter(fingerprint=resource.fingerprint).first() if resource else None
    if earlier and Permissions.of(Actor.of(request)).allow(earlier.cluster.name, earlier.namespace):
        destination = destination_of(earlier)
    return {"account": accounts[0].name, **destination, **request.GET.dict(), "token": secrets.token_hex(16)}


def _posted_values(request: PageRequest) -> dict[str, Any]:
    """A candidate's button carries the values that it fills in, as a query string."""
    return {**request.POST.dict(), **QueryDict(request.POST.get("candidate")).dict()}


def _submit(request: PageRequest, form: AdoptionForm) -> HttpResponse:
    adoption_request, actor = form.as_request(), Actor.of(request)
    if not form.is_valid():
        return _render_plan(request, form, preview(adoption_request, actor=actor), is_refused=True)
    # A second click repeats both token and request. An edit after it is a new request.
    token = form.stated("token")
    key = token and f"{token}:{adoption_request.digest}"
    try:
        adoption = submit(request=adoption_request, actor=actor, idempotency_key=key)
    except Refused as refusal:
        plan = replace(preview(adoption_request, actor=actor), errors=refusal.errors)  # it has no manifest
        return _render_plan(request, form, plan, is_refused=True)
    return redirect("web:adoption", adoption.pk)


def _preview(request: PageRequest, form: AdoptionForm) -> HttpResponse:
    return _render_plan(request, form, preview(form.as_request(), actor=Actor.of(request)), is_refused=False)


def _render_plan(request: PageRequest, form: AdoptionForm, plan: Plan, *, is_refused: bool) -> HttpResponse:
    # Until the user submits, an empty field is a next step and no mistake.
    to_do = [] if is_refused else [error for error in plan.errors if error.code == "required"]
    form.show(error for error in plan.errors if error not in to_do)
    form.show_defaults(plan)
    candidates = candidates_of(plan.errors)
    context = {"form": form, "plan": plan, "to_do": to_do, "candidates": candidates, "is_refused": is_refused}
    return render(request, TEMPLATE, context | _relatives(request, plan))


def _relatives(request: PageRequest, plan: Plan) -> dict[str, Any]:
    if not (plan.resolved and plan.offer):
        return {}
    scanned = plan.resolved.account.resources.filter(fingerprint=plan.resolved.resource.fingerprint)
    if (row := plan.resolved.row or scanned.first()) is None:
        return {}
    has_own_parts = not plan.offer.mechanism.covers_parts
    destination = {name: value for name in CARRIED_OVER if (value := request.POST.get(name))}
    query = {"resource": row.pk, "include_related": "on", **destination}
    return {
        "relatives": relatives_of([row], lambda _: has_own_parts),
        "batch_url": reverse("web:new-batch", query=query),
        "dependencies_url": (row.relations.exists() or relations.naming([row]).exists())
        and reverse("web:new-batch", query={"resource": row.pk, "include_dependencies": "on", **destination}),
    }
