"""The transition table, and what the database refuses whatever the code does."""

import pytest
from django.db import IntegrityError

from adoptui.adoptions.edits import editing
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import ENDED, TRANSITIONS, IllegalTransition, PendingOperation, State
from adoptui.audit.models import Event
from tests.web.rows import make_adoption, make_resource

pytestmark = pytest.mark.django_db


def reachable_from(start):
    found, unvisited = set(), [start]
    while unvisited:
        new = TRANSITIONS[unvisited.pop()].keys() - found
        found |= new
        unvisited += new
    return found


def test_every_state_can_be_reached_and_can_end():
    assert reachable_from(State.AWAITING_APPROVAL) == set(State) - {State.AWAITING_APPROVAL}
    assert {state for state in State if not reachable_from(state) & set(ENDED)} == set(ENDED)


@pytest.mark.parametrize(
    ("old", "new"), [("released", "queued"), ("adopted", "released"), ("awaiting_approval", "adopted")]
)
def test_a_move_that_the_table_lacks_changes_nothing(actor, old, new):
    adoption = make_adoption(make_resource("a"), old)

    def move():
        with editing(adoption.pk, actor) as edit:
            edit.update(approved_by="somebody")
            edit.move(State(new))

    with pytest.raises(IllegalTransition):
        move()
    assert Adoption.objects.values_list("state", "approved_by").get() == (old, "")
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("values", "constraint"),
    [
        ({"state": "lost"}, "adoption_values_are_known"),
        ({"pending_action": "promote"}, "pending_step_fits"),
        ({"pending_action": "demote", "pending_step": "hand_over"}, "pending_step_fits"),
        ({"pending_action": "promote", "pending_step": "observe", "state": "released"}, "pending_step_fits"),
        ({"presence": "stale"}, "only_a_retry_has_a_stale_cr"),
        ({"export_hold": "pruning"}, "only_git_has_export_holds"),
    ],
)
def test_the_database_refuses_a_state_that_makes_no_sense(values, constraint):
    make_adoption(make_resource("a"))
    with pytest.raises(IntegrityError, match=constraint):
        Adoption.objects.update(**values)


def test_a_pending_operation_is_read_as_it_was_stored(actor):
    adoption = make_adoption(make_resource("a"))
    operation = PendingOperation(
        action="promote", step="hand_over", requested_by="tester", mark="m", observed_at=adoption.created_at
    )
    with editing(adoption.pk, actor) as edit:
        edit.set_pending(operation)
    assert Adoption.objects.get().pending == operation
