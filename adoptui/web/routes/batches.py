from collections.abc import Callable

from django.urls import URLPattern, path

from adoptui.batches import actions
from adoptui.web.views import batch_planning, batches

# Each action, and the form's fields that it takes.
ACTIONS: dict[str, tuple[Callable[..., object], tuple[str, ...]]] = {
    "approve": (actions.approve, ("digest",)),
    "reject": (actions.reject, ("reason", "digest")),
    "delivery": (actions.switch, ("delivery",)),
    "cancel": (actions.cancel, ()),
    "demote": (actions.demote, ()),
    "release": (actions.release, ()),
    "resume": (actions.resume, ()),
    "retry": (actions.retry, ()),
}

urlpatterns: list[URLPattern] = [
    path("batches/", batches.batch_list, name="batches"),
    path("batches/new/", batch_planning.new_batch, name="new-batch"),
    path("batches/plans/<uuid:pk>/", batch_planning.whole_plan, name="batch-plan"),
    path("batches/<uuid:pk>/", batches.batch_detail, name="batch"),
    path("batches/<uuid:pk>/export/", batches.export, name="batch-export"),
    path("batches/<uuid:pk>/evidence/", batches.report, name="batch-report"),
    path("batches/<uuid:pk>/removed.tf", batches.removed_blocks, name="batch-removed"),
    path("batches/<uuid:pk>/promotion/", batches.promotion_plan, name="batch-promotion"),
    path("batches/<uuid:pk>/promotion/new/", batches.plan_promotion, name="batch-plan-promotion"),
    path("batches/<uuid:pk>/promote/", batches.promote, name="batch-promote"),
    *(
        path(f"batches/<uuid:pk>/{name}/", batches.act, {"action": act, "texts": texts}, name=f"batch-{name}")
        for name, (act, texts) in ACTIONS.items()
    ),
]
