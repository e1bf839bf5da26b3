"""A step that one pull request cannot hold takes several, one after another."""

import pytest

from adoptui.adoptions import queries
from adoptui.adoptions.edits import Edit
from adoptui.audit.models import Event
from adoptui.batches import actions, steps
from adoptui.repositories.models import opened
from tests.handover.driver import Queue
from tests.handover.test_gitops import next_second
from tests.rules.test_triggering import Killed


@pytest.fixture(autouse=True)
def _small(settings, monkeypatch):
    settings.PULL_REQUEST_SIZE = 2
    monkeypatch.setattr(queries, "PART", 2)
    monkeypatch.setattr(steps, "STEP", 1)
    monkeypatch.setattr("adoptui.core.rows.PAUSE_SECONDS", 0)


def start(team, size):
    return team.batcher.start(team.batcher.buckets(size), delivery="gitops")


def held(team, batch, pull):
    """By their place in the batch."""
    ids = set(pull.adoption_ids)
    return [at for at, adoption in enumerate(team.batcher.items(batch)) if adoption.pk in ids]


def end(team, batch, pull, *, merge):
    if merge:
        team.gitea.merge(team.name, pull.number, "merge")
    else:
        team.api("PATCH", f"pulls/{pull.number}", state="closed")
    team.until(batch, lambda _: opened().get(pk=pull.pk).ended_at)


def test_each_follows_the_last_and_closing_one_cancels_only_its_own(team, operator):
    batch, parts, bodies = start(team, 5), [], []
    for merge in (True, False, True):
        pull = team.pull(batch, "adopt")
        parts.append(held(team, batch, pull))
        bodies.append(team.api("GET", f"pulls/{pull.number}")["body"])
        assert "holds up to 2 adoptions" in operator.get(f"/batches/{batch.pk}/").text
        end(team, batch, pull, merge=merge)

    assert parts == [[0, 1], [2, 3], [4]]
    assert ["is full" in body for body in bodies] == [True, True, False]
    assert team.batcher.states(batch) == ["waiting", "waiting", "cancelled", "cancelled", "waiting"]
    assert team.read("kustomization.yaml").count("/s3/") == 3
    assert team.steps() == [("adopt", "merged"), ("adopt", "closed"), ("adopt", "merged")]


def test_every_step_reaches_every_adoption(team, settings):
    def merge_each(step):
        for _ in range(2):
            pull = team.pull(batch, step)
            next_second()
            end(team, batch, pull, merge=True)
            team.flux.sync()

    def until(**fields):
        team.until(batch, lambda now: now.state == "done" and now.adoptions.filter(**fields).count() == 2)

    settings.PULL_REQUEST_SIZE = 1
    batch = team.request(*(team.promoter.make(Queue, suffix) for suffix in ("-a", "-b")))
    merge_each("adopt")
    until(state="adopted")
    team.promote(batch)
    merge_each("promote")
    until(mode="manage")
    actions.demote(batch_id=batch.pk, actor=team.batcher.actor)
    merge_each("demote")
    until(mode="observe")
    actions.release(batch_id=batch.pk, actor=team.batcher.actor)
    merge_each("release")
    until(state="released")
    assert [pull.adoptions.count() for pull in opened()] == [1] * 8


def test_one_that_is_open_keeps_what_it_holds(team, settings):
    settings.PULL_REQUEST_SIZE = 3
    pull = team.pull(batch := start(team, 4), "adopt")
    settings.PULL_REQUEST_SIZE = 1
    again = team.pull(batch, "adopt")
    assert (again.head, held(team, batch, again)) == (pull.head, [0, 1, 2])


def test_a_round_does_not_load_those_that_wait_for_their_turn(team, monkeypatch):
    team.pull(batch := start(team, 7), "adopt")
    loaded, load_part = [], queries.load_part
    monkeypatch.setattr(queries, "load_part", lambda ids: loaded.extend(ids) or load_part(ids))
    team.poll()
    assert loaded == [adoption.pk for adoption in team.batcher.items(batch)[:2]]


def test_cancelling_the_batch_closes_the_open_one_and_opens_no_other(team):
    team.pull(batch := start(team, 5), "adopt")
    actions.cancel(batch_id=batch.pk, actor=team.batcher.actor)
    team.until(batch, lambda now: now.state == "done")
    team.poll()
    assert (team.steps(), set(team.batcher.states(batch))) == ([("adopt", "closed")], {"cancelled"})


def test_a_crash_while_its_adoptions_are_linked_shows_no_half_and_loses_none(team, monkeypatch):
    batch, audit, calls = start(team, 2), Edit.audit, []

    def die_at_the_second(edit, verb, *rest):
        calls.append(verb)
        if verb == "pull_request_opened" and calls.count(verb) == 2:
            raise Killed
        audit(edit, verb, *rest)

    monkeypatch.setattr(Edit, "audit", die_at_the_second)
    with pytest.raises(Killed):
        team.pull(batch, "adopt")
    assert team.steps() == []

    assert held(team, batch, team.pull(batch, "adopt")) == [0, 1]
    assert Event.objects.filter(action="adoption.pull_request_opened").count() == 2
    assert len(team.api("GET", "pulls")) == 1
