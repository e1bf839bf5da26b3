"""Who asked for what a part of adoptui has done.

The log itself tells: it is the actor of the last request for that outcome. So events of any age have one.
"""

from django.db.models import Case, CharField, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from adoptui.audit.actors import SYSTEM
from adoptui.audit.models import Event


def _is(*verbs: str) -> Q:
    return Q(action__in=[f"adoption.{verb}" for verb in verbs])


BEGINNINGS = _is("requested", "attached")
ADOPT, RELEASE = BEGINNINGS | _is("retried"), _is("releasing")
DEMOTE, REFRESH, UPDATE = _is("demotion_requested"), _is("refresh_requested"), _is("update_requested")
HAND_OVER = _is("promotion_requested") | DEMOTE  # accepting drift demotes, and then the promotion resumes
ANY_REQUEST = ADOPT | RELEASE | HAND_OVER | REFRESH | UPDATE

# An outcome, and the requests that lead to it. The first that fits counts. Nobody asks for drift, a fault or
# a recovery.
OF_AN_ADOPTION = [
    (_is("released") | (_is("failed") & Q(changes__state__0="releasing")), RELEASE),
    (_is("waiting", "failed", "manifest_renewed"), ADOPT),
    (_is("adopted") & ~Q(changes__state__0="degraded"), ADOPT),
    (_is("promoted", "promotion_resumed", "promotion_renewed", "handover_checked"), HAND_OVER),
    (_is("observed_afresh", "promotion_stopped"), HAND_OVER | REFRESH),
    (_is("demoted") & Q(changes__pending_action__0="demote"), DEMOTE),
    (_is("demoted") & Q(changes__message__1__endswith="is removed."), RELEASE | ADOPT),
    (_is("updated"), UPDATE),
    (_is("pull_request_opened", "pull_request_merged", "pull_request_closed"), ANY_REQUEST),
]
OF_A_TARGET = [
    (Q(action="scan.finished"), Q(action="scan.requested")),
    (Q(action__startswith="batch."), Q(action__startswith="batch.", action__endswith="requested")),
]


def with_requesters(events: QuerySet[Event]) -> QuerySet[Event]:
    """Adds `requested_by`: the actor, if that is a person, and empty if nobody asked."""
    same_adoption, same_target = Q(adoption_id=OuterRef("adoption_id")), Q(target=OuterRef("target"))
    requester = Case(
        When(~Q(actor__startswith=SYSTEM), F("actor")),
        *(When(outcome, _last_actor(same_adoption & request)) for outcome, request in OF_AN_ADOPTION),
        *(When(outcome, _last_actor(same_target & request)) for outcome, request in OF_A_TARGET),
        output_field=CharField(),
    )
    return events.annotate(requested_by=Coalesce(requester, Value("")))  # type: ignore[no-redef]


def _last_actor(request: Q) -> Subquery:
    return Subquery(Event.objects.filter(request, pk__lt=OuterRef("pk")).order_by("-pk").values("actor")[:1])
