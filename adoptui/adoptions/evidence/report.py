"""What a change board reads about the handover of one resource, or of many."""

import hashlib
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.http import content_disposition_header

from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.evidence.proof import NO_EARLIER_READ
from adoptui.adoptions.models import Adoption, Evidence, Verdict
from adoptui.adoptions.states import ENDED, Action, Mode
from adoptui.catalog.settings_schema import settings_of
from adoptui.core.rows import chunks

Rows = list[dict[str, Any]]
GRAVEST_FIRST = (Verdict.CHANGED, Verdict.INCOMPLETE, Verdict.PENDING, Verdict.UNCHANGED)


@dataclass
class Handover:
    """An adoption's latest."""

    adoption: Adoption
    verdict: str = Verdict.PENDING
    explanation: str = ""
    is_requested: bool = True
    compared: int = 0
    expected: Rows = field(default_factory=list)
    unexpected: Rows = field(default_factory=list)
    by_other_writers: Rows = field(default_factory=list)
    unread: Rows = field(default_factory=list)
    requested_by: str = ""
    approved_by: str = ""
    read_before_at: datetime | None = None
    handed_over_at: datetime | None = None
    concluded_at: datetime | None = None

    @property
    def never_returned(self) -> list[str]:
        """The CR's fields that no read can cover. They do not count."""
        shape = self.adoption.control.marks.shape
        return [
            name
            for name in settings_of(self.adoption.resource.rtype).unreturned
            if name.split(".")[0] in shape
        ]

    @property
    def way_back(self) -> str:
        if self.adoption.state in ENDED:
            return "The adoption has ended. No custom resource of adoptui's holds this resource."
        how = (
            "" if delivery_of(self.adoption).is_direct else " Each step takes a commit, which adoptui offers."
        )
        if self.adoption.mode == Mode.OBSERVE:
            return (
                "The controller only observes. Release the adoption, and the custom resource is removed, "
                f"which leaves the AWS resource as it is.{how}"
            )
        return (
            "Demote the adoption, and the controller only observes again. Release it, and the custom "
            f"resource is removed. Both leave the AWS resource as it is.{how}"
        )


@dataclass
class Report:
    handovers: list[Handover]  # those that were asked for, the gravest first
    not_promoted: int

    @classmethod
    def of(cls, adoption: Adoption) -> "Report":
        """Even if it has not been promoted, which its handover then says."""
        return cls([handover_of(adoption)], 0)

    @property
    def verdict(self) -> str:
        return self.handovers[0].verdict if self.handovers else Verdict.PENDING

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(handover.verdict for handover in self.handovers)
        return {verdict.value: counts[verdict] for verdict in GRAVEST_FIRST}

    @property
    def compared(self) -> int:
        return sum(handover.compared for handover in self.handovers)

    @property
    def totals(self) -> dict[str, int]:
        names = ("expected", "unexpected", "by_other_writers", "unread")
        return {name: sum(len(getattr(handover, name)) for handover in self.handovers) for name in names}

    def rows(self, name: str) -> Rows:
        """Every handover's `expected`, `unexpected` or `unread`, each with its adoption's id."""
        return [{"adoption": h.adoption.pk, **row} for h in self.handovers for row in getattr(h, name)]


def handover_of(adoption: Adoption) -> Handover:
    return _handover(adoption, adoption.evidence.first())


def report_on(adoptions: QuerySet[Adoption], *, about_to_be: Iterable[Any] = ()) -> Report:
    """`about_to_be` has the ids of those whose promotion waits for its turn."""
    waiting = set(about_to_be)
    rows = _judged(adoptions, about_to_be).exclude(verdict=None).order_by("resource__type", "resource__name")
    rows = rows.select_related("resource").prefetch_related("cluster", "resource__account")
    found = list(_handovers(list(rows)))
    for handover in found:
        if handover.adoption.pk in waiting:
            vars(handover).update(vars(Handover(handover.adoption, explanation="It waits for its turn.")))
    asked = [handover for handover in found if handover.is_requested]
    asked.sort(key=lambda handover: GRAVEST_FIRST.index(Verdict(handover.verdict)))
    return Report(asked, adoptions.count() - len(asked))


def count_verdicts(adoptions: QuerySet[Adoption], *, about_to_be: Iterable[Any] = ()) -> dict[str, int]:
    """A report's `counts` in one query, for what is asked every few seconds."""
    counts = dict(_judged(adoptions, about_to_be).values_list("verdict").annotate(Count("pk")))
    return {verdict.value: counts.get(verdict, 0) for verdict in GRAVEST_FIRST}


def _judged(adoptions: QuerySet[Adoption], about_to_be: Iterable[Any]) -> QuerySet[Any]:
    """Each with its `verdict`, which is None if nobody has asked for its promotion."""
    latest = Subquery(Evidence.objects.filter(adoption=OuterRef("pk")).values("verdict")[:1])
    verdict = Case(
        When(Q(pk__in=about_to_be) | Q(pending_action=Action.PROMOTE), then=Value(Verdict.PENDING.value)),
        When(latest__isnull=False, then=F("latest")),
        When(mode=Mode.MANAGE, then=Value(Verdict.INCOMPLETE.value)),
    )
    return adoptions.order_by().alias(latest=latest).annotate(verdict=verdict)


def as_html(report: Report, name: str, **subject: Any) -> HttpResponse:
    """One file that stands alone. `subject` is its `adoption` or its `batch`."""
    style = render_to_string("evidence/report.css")
    # The site's policy bars every inline style. This one allows the report's own, and nothing else.
    style_hash = b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{style_hash}'; img-src data:; base-uri 'none'"
    context = {"report": report, "style": style, "policy": policy, "made_at": timezone.now(), **subject}
    headers = {
        "Content-Security-Policy": f"{policy}; form-action 'none'; frame-ancestors 'none'",
        "Content-Disposition": content_disposition_header(False, f"evidence-{name}.html"),
    }
    return HttpResponse(render_to_string("evidence/report.html", context), headers=headers)


def _handovers(adoptions: list[Adoption]) -> Iterator[Handover]:
    for chunk in chunks(adoptions):
        latest = {
            found.adoption_id: found for found in Evidence.objects.filter(adoption__in=chunk).order_by("pk")
        }
        yield from (_handover(adoption, latest.get(adoption.pk)) for adoption in chunk)


def _handover(adoption: Adoption, evidence: Evidence | None) -> Handover:
    operation = adoption.pending
    if operation and operation.action == Action.PROMOTE and not (evidence and evidence.concluded_at is None):
        people = {"requested_by": operation.requested_by, "approved_by": operation.approved_by}
        return Handover(adoption, explanation="The promotion is under way.", **people)  # type: ignore[arg-type]
    if evidence:
        names = Handover.__dataclass_fields__.keys() - {"adoption", "explanation", "is_requested"}
        return Handover(
            adoption, explanation=_explanation(evidence), **{n: getattr(evidence, n) for n in names}
        )
    if adoption.mode == Mode.MANAGE:
        return Handover(
            adoption, Verdict.INCOMPLETE, NO_EARLIER_READ.message, unread=[asdict(NO_EARLIER_READ)]
        )
    return Handover(adoption, explanation="It has not been promoted.", is_requested=False)


def _explanation(evidence: Evidence) -> str:
    if evidence.verdict == Verdict.PENDING:
        return (
            "The controller has yet to act and come to rest. If a commit could not wake ACK, it acts at its "
            "next resync or restart."
        )
    if evidence.verdict == Verdict.CHANGED:
        return "The handover changed settings in AWS, so adoptui took control back."
    if evidence.verdict == Verdict.INCOMPLETE:
        return str(evidence.unread[0]["message"])
    return "The handover changed nothing in AWS, apart from any tags of the controller's."
