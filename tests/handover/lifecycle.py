"""Takes many adoptions through their whole life side by side, doing what the pages say when a step fails."""

import time
from collections import Counter
from contextlib import suppress

from adoptui.adoptions import actions
from adoptui.adoptions.drift import job as baselines
from adoptui.adoptions.jobs.worker import advance
from adoptui.adoptions.models import Adoption, Baseline, Evidence
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.promotion.plan import plan_promotion
from adoptui.adoptions.queries import load_adoptions
from adoptui.adoptions.status import observations
from adoptui.jobs.leases import due
from adoptui.kube import KubeError
from tests.support.admission import Refuse
from tests.support.waiting import eventually

MAX_TRIES = 4
REST_SECONDS = 30  # for a controller that is still reconciling


def refuse_once(turns):
    """A rule that refuses the nth real write of each named CR, whoever makes it."""

    def rule(write):
        if write.is_dry_run or write.name not in turns:
            return
        rule.seen[write.name] += 1
        if rule.seen[write.name] == turns[write.name] + 1:
            rule.refused[write.name] = write
            raise Refuse

    rule.seen, rule.refused = Counter(), {}
    return rule


class Lifecycle:
    def __init__(self, adoptions, actor, seconds=180, pause=0.2, resync=lambda adoption: None):
        """`resync` is called in each round for an adoption that waits for its controller."""
        self.ids, self.actor, self.seconds = [adoption.pk for adoption in adoptions], actor, seconds
        self.pause, self.resync = pause, resync
        self.refused = {}  # by the CR's name, why it got no further

    def adopt(self):
        self._drive(lambda a: a.state == "adopted", self._mend)

    def promote(self):
        self._drive(lambda a: (a.state, a.mode) == ("adopted", "manage"), self._promote)

    def verdicts(self):
        """By the CR's name, the verdict on each handover, with any fields that it found changed."""
        pending, deadline = Evidence.objects.filter(verdict="pending"), time.monotonic() + REST_SECONDS
        while pending.exists() and time.monotonic() < deadline:
            self._watch_and_work(self.ids)
            time.sleep(self.pause)
        latest = Evidence.objects.filter(adoption__in=self.ids).select_related("adoption").order_by("pk")
        return {e.adoption.name: " ".join([e.verdict, *(c["field"] for c in e.unexpected)]) for e in latest}

    def demote(self):
        self._drive(lambda a: a.mode == "observe", lambda a: self._act(promotion.demote, a))

    def release(self):
        self._drive(lambda a: a.state == "released", lambda a: self._act(actions.release, a), everyone=True)

    def _promote(self, adoption):
        if adoption.state != "adopted":
            return self._mend(adoption)
        plan = plan_promotion(adoption)
        if plan.errors:
            self._troubles[adoption.name] = plan.errors
            return (
                self._act(promotion.refresh, adoption) if plan.errors[0].code == "incomplete_spec" else None
            )
        return self._act(promotion.promote, adoption, digest=plan.digest, acknowledge=plan.warning_codes)

    def _mend(self, adoption):
        self._troubles[adoption.name] = adoption.diagnosis["message"]
        self._act(actions.retry, adoption)

    def _act(self, service, adoption, **more):
        service(adoption_id=adoption.pk, actor=self.actor, **more)

    def _drive(self, has_arrived, push, *, everyone=False):
        tries, self._troubles = Counter(), {}
        left = {a.pk for a in load_adoptions(self.ids) if everyone or a.name not in self.refused}

        def round_():
            self._watch_and_work(left)
            for adoption in load_adoptions(left):
                if adoption.diagnosis_code in ("not_ready", "not_settled"):
                    self.resync(adoption)
                if adoption.pending_action or adoption.state in ("queued", "waiting", "releasing"):
                    continue
                if has_arrived(adoption):
                    left.remove(adoption.pk)
                elif tries[adoption.pk] == MAX_TRIES:
                    self.refused[adoption.name] = self._troubles.get(adoption.name) or _trouble(adoption)
                    left.remove(adoption.pk)
                else:
                    tries[adoption.pk] += 1
                    push(adoption)
            time.sleep(self.pause if left else 0)
            return not left

        eventually(round_, lambda: [_trouble(a) for a in load_adoptions(left)], seconds=self.seconds)

    def _watch_and_work(self, ids):
        for cr in (cr for adoption in load_adoptions(ids) for cr in adoption.crs if cr.active):
            with suppress(KubeError):
                if obj := cr.fetch():
                    observations.report([(cr, obj)], self.actor)
                elif cr.observed:
                    observations.refresh(cr, self.actor)
        for pk in list(due(Adoption.objects.filter(pk__in=ids)).values_list("pk", flat=True)):
            advance(pk)
        for pk in list(due(Baseline.objects.filter(pk__in=ids)).values_list("pk", flat=True)):
            baselines.advance(pk)


def _trouble(adoption):
    stopped = [warning["message"] for warning in adoption.warnings if warning["code"] == promotion.STOPPED]
    return f"{adoption.name} {adoption.state} {adoption.pending_step} {adoption.diagnosis} {stopped}"
