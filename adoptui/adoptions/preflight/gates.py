"""Whether a cluster's ACK controller can be trusted to adopt, and not to create or change."""

from dataclasses import dataclass

from adoptui.catalog import ResourceType
from adoptui.clusters.models import Cluster
from adoptui.clusters.survey import ack_controllers
from adoptui.core.problems import Problem
from adoptui.mechanisms import Diagnosis, Mechanism
from adoptui.mechanisms.gates import ADOPTION_GATE, Controller

GATES_OFF = "gates_off"


@dataclass(frozen=True)
class GateFinding:
    code: str
    message: str
    fix: str
    blocks: bool

    @property
    def diagnosis(self) -> Diagnosis:
        return Diagnosis(self.code, self.message, self.fix)

    @property
    def problem(self) -> Problem:
        return Problem(self.code, "cluster", f"{self.message} {self.fix}")


def check_gates(
    cluster: Cluster, mechanism: Mechanism, rtype: ResourceType, controllers: list[Controller] | None = None
) -> GateFinding | None:
    """None if all is well. Raises KubeError."""
    if not mechanism.gates:
        return None
    if controllers is None:
        controllers = ack_controllers(cluster.client, rtype.service)
    for controller in controllers:
        if off := [gate for gate in mechanism.gates if controller.gates.get(gate) is False]:
            harm = "try to create a new" if ADOPTION_GATE in off else "be free to change the"
            return GateFinding(
                GATES_OFF,
                f"The controller {controller.name} has {' and '.join(off)} turned off, so it would "
                f"{harm} {rtype.title}.",
                "Turn that on in its chart's featureGates, and try again.",
                blocks=True,
            )
    seen_on = controllers and all(gate in c.gates for c in controllers for gate in mechanism.gates)
    if seen_on or cluster.ack_gates_confirmed:
        return None
    # With nothing required in its spec, the empty CR is a valid order to create.
    could_create = ADOPTION_GATE in mechanism.gates and not rtype.ack.spec_required
    risk = f"create a new {rtype.title}" if could_create else "not simply observe"
    return GateFinding(
        "gates_unconfirmed",
        f"adoptui cannot see whether the ACK {rtype.service} controller has {' and '.join(mechanism.gates)} "
        f"turned on. If not, it would {risk}.",
        f"Check its feature gates, then have an admin set ack_gates_confirmed on the cluster {cluster.name}.",
        blocks=could_create,
    )
