"""Chooses the mechanism for a request from what the cluster serves right now."""

from dataclasses import dataclass, field

from adoptui.adoptions.preflight.gates import GATES_OFF, GateFinding, check_gates
from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.catalog import ResourceType
from adoptui.clusters.models import Cluster
from adoptui.clusters.survey import ack_controllers
from adoptui.core.problems import Problem, Refused
from adoptui.mechanisms import MECHANISMS, ApiKind, Mechanism
from adoptui.mechanisms.gates import Controller


@dataclass(frozen=True)
class Offer:
    mechanism: Mechanism
    kinds: list[ApiKind]  # at their served versions
    gates: GateFinding | None
    controllers: list[Controller] = field(default_factory=list)  # ACK's, where they can be seen


def choose_offer(request: AdoptionRequest, cluster: Cluster, rtype: ResourceType) -> Offer:
    """Raises Refused or KubeError."""
    asked = {m: m.refusal(rtype) for m in MECHANISMS if _is_wanted(m, request)}
    wanted = [mechanism for mechanism, refusal in asked.items() if not refusal]
    reasons = " ".join(dict.fromkeys(filter(None, asked.values())))
    if not wanted:
        has_kind = any(mechanism.kinds(rtype) for mechanism in asked)
        subject = f"{request.mechanism} cannot" if request.mechanism else "No mechanism can"
        code = "unsupported_resource" if has_kind else "kind_not_installed"
        raise Refused(Problem(code, "mechanism", f"{subject} adopt {rtype.name}. {reasons}"))
    gated: Offer | None = None
    missing: list[str] = []
    for mechanism in wanted:
        if gated and not mechanism.gates:
            break  # ACK's other mechanism is a fair substitute; another project's controller is not
        served = {kind.crd_name: cluster.client.served(kind) for kind in mechanism.kinds(rtype)}
        if absent := [name for name, kind in served.items() if kind is None]:
            missing.append(absent[-1])
            continue
        kinds = [kind for kind in served.values() if kind]
        controllers = ack_controllers(cluster.client, rtype.service) if mechanism.gates else []
        offer = Offer(mechanism, kinds, check_gates(cluster, mechanism, rtype, controllers), controllers)
        if offer.gates is None or offer.gates.code != GATES_OFF:
            return offer
        gated = gated or offer
    if gated:
        return gated
    crds = " or ".join(dict.fromkeys(missing))
    message = f"The cluster {cluster.name} has no CRD {crds}. Install the controller that provides it."
    raise Refused(Problem("kind_not_installed", "mechanism", f"{message} {reasons}".strip()))


def _is_wanted(mechanism: Mechanism, request: AdoptionRequest) -> bool:
    in_scope = not mechanism.uses_provider_config or request.scope in ("", mechanism.scope)
    return in_scope and request.mechanism in ("", mechanism.name)
