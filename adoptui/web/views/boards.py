"""The board that a URL names, by `batch` or by `owner` and `stack`, with its map and its way to let go."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from adoptui.access.limits import Permissions
from adoptui.adoptions.models import Adoption
from adoptui.audit.actors import Actor
from adoptui.batches.models import Batch
from adoptui.inventory.models import OwnerKind, Resource
from adoptui.maps.graph import graph_of
from adoptui.maps.stages import STAGES
from adoptui.owners.models import TerraformState
from adoptui.owners.terraform import removed
from adoptui.owners.terraform.letting_go import letting_go_of
from adoptui.stacks.boards import BATCH, Board, batch_board, stack_board, state_board
from adoptui.stacks.models import StateBackend
from adoptui.stacks.stages import Stage, Step
from adoptui.web.guards import PageRequest
from adoptui.web.presenters.boards import board_url, button_for, segments
from adoptui.web.presenters.maps import drawing_of
from adoptui.web.presenters.paging import paged

PAGE_SIZE = 50
PAGES = {"board_url": "web:board", "map_url": "web:board-map"}
MAX_QUICKLY_REFRESHED = 2000  # rows
MAX_MAPPED = 30_000  # SQLite takes 32,766 values in a query


@require_safe
def board(request: PageRequest) -> HttpResponse:
    found, context = _named(request)
    stage = wanted if (wanted := request.GET.get("stage", "")) in Stage.values else ""
    is_quick = Step.WAIT in found.by_step and len(found.rows) <= MAX_QUICKLY_REFRESHED
    promotion = next((step for step in found.next_steps if step.step == Step.PROMOTE), None)
    context |= {
        "may_promote": promotion and _may_promote(request, promotion.batch, promotion.adoption),
        "buttons": [button_for(found, step) for step in found.next_steps],
        "segments": segments(found),
        "stage": stage,
        "addresses": paged(request, found.at(stage), "addresses", PAGE_SIZE),
        "refresh_seconds": 2 if is_quick else 10 if len(found.rows) <= MAX_QUICKLY_REFRESHED else 60,
    }
    return render(request, "web/stacks/board.html", context)


@require_safe
def board_map(request: PageRequest) -> HttpResponse:
    found, context = _named(request)
    rows = [row for row in found.rows if row.resource and row.resource != row.parent][:MAX_MAPPED]
    stages = {
        row.resource.id: "stays" if row.standing.step is None else row.standing.stage
        for row in rows
        if row.resource and row.standing.stage in STAGES
    }
    graph = graph_of(Resource.objects.filter(pk__in=stages), stages)
    inventory = board_url(found.kind, found.name, "web:resources")
    return render(request, "web/stacks/map.html", context | {"drawing": drawing_of(graph, inventory)})


@require_safe
def let_go(request: PageRequest) -> HttpResponse:
    found, context = _named(request)
    if found.kind == BATCH:
        raise Http404
    ready = [row for row in found.by_step.get(Step.LET_GO, ()) if row.is_in_source]
    observed = (row.adoption for row in ready if row.standing.stage == Stage.OBSERVED)
    batch_id = next((adoption.batch_id for adoption in observed if adoption), None)
    context["batch_id"] = batch_id if batch_id and _may_promote(request, batch_id) else None
    if found.kind == OwnerKind.CLOUDFORMATION:
        return render(request, "web/stacks/let_go_stack.html", context | {"ready": ready})
    states = letting_go_of(context["state"])
    text = removed.as_file(states)
    if "download" in request.GET:
        headers = {"Content-Disposition": 'attachment; filename="removed.tf"'}
        return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)
    going, partial = (states[0].going, states[0].partial) if states else ([], [])
    demo_file = settings.DATA_DIR / "terraform" / f"{found.name}-after.tfstate"
    context |= {
        "file": text,
        "going": paged(request, sorted(going, key=lambda block: not block.dependents), "edits", PAGE_SIZE),
        "partial": [(block, removed.instance_by_instance(block)) for block in partial],
        "demo_file": demo_file if settings.IS_DEMO and demo_file.exists() else None,
    }
    return render(request, "web/stacks/let_go_state.html", context)


def _may_promote(request: PageRequest, batch_id: UUID | None, adoption_id: UUID | None = None) -> bool:
    """Whether the user's limits allow any of the batch, or else the one adoption."""
    adoptions = Adoption.objects.filter(Q(batch_id=batch_id) if batch_id else Q(pk=adoption_id))
    places = adoptions.order_by().values_list("cluster__name", "namespace").distinct()
    permissions = Permissions.of(Actor.of(request))
    return any(permissions.allow(*place) for place in places)


def _named(request: PageRequest) -> tuple[Board, dict[str, Any]]:
    kind, name = request.GET.get("owner"), request.GET.get("stack", "")
    context: dict[str, Any] = {}
    found = None
    if "batch" in request.GET:
        context["batch"] = get_object_or_404(Batch, pk=_uuid(request.GET["batch"]))
        found = batch_board(context["batch"])
    elif kind == OwnerKind.TERRAFORM and name.isprintable():
        context["state"] = state = get_object_or_404(TerraformState.objects.defer("dependents"), name=name)
        context["backend"] = StateBackend.objects.filter(state=state).first()
        found = state_board(state)
    elif kind == OwnerKind.CLOUDFORMATION and name.isprintable():
        found = stack_board(name)
    if found is None:
        raise Http404
    urls = {name: board_url(found.kind, found.name, route) for name, route in PAGES.items()}
    return found, context | urls | {"board": found}


def _uuid(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError as error:
        raise Http404 from error
