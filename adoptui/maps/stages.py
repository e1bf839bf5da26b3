"""How far each resource has come, as a column of a query."""

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from adoptui.adoptions.models import Adoption, Evidence, Verdict
from adoptui.adoptions.states import Mode
from adoptui.inventory.models import HELD_STATES, Triage

FOUND = "found"
OBSERVED = "observed"
LET_GO = "let_go"  # only a stack knows this one
MANAGED = "managed"
PROVEN = "proven"
STAYS = "stays"  # AWS's own, another CR's, marked "will not adopt", or gone
STAGES = (FOUND, OBSERVED, LET_GO, MANAGED, PROVEN, STAYS)


def stage_of_resource() -> Case:
    """A part that ACK holds with its whole has the stage of that."""
    own = Adoption.objects.filter(pk=OuterRef("adoption_id"))
    of_whole = Adoption.objects.filter(fingerprint=OuterRef("part_of"), resource__adoption_covers_parts=True)
    return Case(
        When(triage=Triage.LEFT, then=Value(FOUND)),
        When(adoption_id__isnull=False, then=Coalesce(_stage_of(own), Value(FOUND))),
        When(
            ~Q(part_of="") & Q(gone_at=None),
            then=Coalesce(_stage_of(of_whole.filter(pk=F("resource__adoption_id"))), Value(STAYS)),
        ),
        default=Value(STAYS),
    )


def _stage_of(adoptions: QuerySet[Adoption]) -> Subquery:
    latest = Evidence.objects.filter(adoption=OuterRef("pk")).values("verdict")[:1]
    stage = Case(
        When(~Q(state__in=HELD_STATES), then=Value(FOUND)),
        When(mode=Mode.OBSERVE, then=Value(OBSERVED)),
        When(verdict=Verdict.UNCHANGED, then=Value(PROVEN)),
        default=Value(MANAGED),
    )
    staged = adoptions.alias(verdict=Subquery(latest)).annotate(stage=stage)
    return Subquery(staged.order_by().values("stage")[:1])
