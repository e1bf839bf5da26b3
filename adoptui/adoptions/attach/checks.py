"""Why a CR cannot be attached to the resource that it names, whoever else may hold that."""

from collections.abc import Iterator

from adoptui.admission import validate
from adoptui.adoptions.attach.item import Item
from adoptui.adoptions.attach.matching import UNREPORTED
from adoptui.adoptions.preflight.gates import GATES_OFF, check_gates
from adoptui.adoptions.preflight.lookups import Memo
from adoptui.catalog import get_type
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Problem
from adoptui.mechanisms.diagnoses import CREATED_INSTEAD, RECREATED, WRONG_RESOURCE
from adoptui.owners.checks import OTHER_OWNER

UNSUPPORTED = "unsupported_resource"
BOUND_TO_ANOTHER = (WRONG_RESOURCE, CREATED_INSTEAD, RECREATED)


class Checks:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster, self._memo = cluster, Memo()

    def faults_of(self, item: Item) -> Iterator[Problem]:
        """Take only the first: each check relies on those before it. Raises KubeError."""
        yield from _not_independent(item)
        yield from _not_adoptable(item)
        yield from _not_verified(item)
        yield from self._not_read_only(item)

    def _not_read_only(self, item: Item) -> Iterator[Problem]:
        """With a gate off, ACK writes whatever the annotations say."""
        if item.cr.own.seen.may_write:
            return
        mechanism, rtype = item.cr.mechanism, get_type(item.resource.type)
        gates = self._memo.once(
            (mechanism.name, rtype.name), lambda: check_gates(self._cluster, mechanism, rtype)
        )
        if gates and gates.code == GATES_OFF:
            yield gates.problem


def _not_independent(item: Item) -> Iterator[Problem]:
    if any(obj.seen.deleting for obj in item.cr.objects):
        yield Problem("wrong_state", "state", "It is being deleted.")
    if parent := item.cr.parent:
        message = f"{parent} made it, and would undo adoptui's changes or make it again. Leave it there."
        yield Problem(OTHER_OWNER, "resource", message)


def _not_adoptable(item: Item) -> Iterator[Problem]:
    """A demotion or a retry adopts the resource afresh, so that must be safe."""
    resource, mechanism = item.resource, item.cr.mechanism
    if (rtype := get_type(resource.type)) not in item.cr.types:
        message = f"adoptui knows {resource.name} as {rtype.name}, which has another kind."
        yield Problem(UNSUPPORTED, "type", message)
    if refusal := mechanism.refusal(rtype):
        yield Problem(UNSUPPORTED, "type", refusal)
    yield from mechanism.errors(resource)
    yield from (finding.as_problem("mechanism") for finding in validate(item.manifest) if finding.blocks)


def _not_verified(item: Item) -> Iterator[Problem]:
    """One that only observes can do no harm, so its adoption may wait for the controller."""
    cr = item.cr
    found = cr.mechanism.verdict([obj.seen for obj in cr.objects], item.resource).diagnosis
    if found and found.code in BOUND_TO_ANOTHER:
        message = f"It names {item.resource.name}, but its controller has bound another resource."
        yield Problem(WRONG_RESOURCE, "resource", message)
    if cr.own.seen.may_write and not cr.own.seen.is_bound:
        message = "Its controller has not reported which resource it manages. Attach it once it has."
        yield Problem(UNREPORTED, "resource", message)
