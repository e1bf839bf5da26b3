"""Everything that is checked before an adoption is queued. Nothing here writes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID

from adoptui.access.limits import Permissions
from adoptui.admission import validate
from adoptui.admission.external_names import UNSAFE_EXTERNAL_NAME
from adoptui.admission.names import check_metadata, check_name, is_namespace
from adoptui.adoptions.delivery import DELIVERIES, get_delivery
from adoptui.adoptions.preflight.controller import WARNINGS, check_controller, secret_warnings
from adoptui.adoptions.preflight.dry_run import NO_DRY_RUN, DryRunCache, namespace_missing
from adoptui.adoptions.preflight.lookups import Memo, Records
from adoptui.adoptions.preflight.offer import Offer, choose_offer
from adoptui.adoptions.preflight.related import warnings_about
from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.audit.actors import Actor
from adoptui.catalog import AwsResource, ResourceType, get_type
from adoptui.clusters import reachability
from adoptui.clusters.models import Cluster
from adoptui.clusters.survey import read_namespace
from adoptui.core.problems import Problem, Refused
from adoptui.inventory.resolve import Resolved, confirmed, resolve
from adoptui.kube import KubeError
from adoptui.mechanisms import (
    ADOPTION_LABEL,
    MECHANISM_NAMES,
    SCOPES,
    Destination,
    KubeObject,
)
from adoptui.mechanisms.crossplane import PROVIDER_CONFIG_KINDS
from adoptui.mechanisms.names import default_name

ALREADY_ADOPTED = "already_adopted"
# These decide what is adopted and whether it is safe, so a request may not set them.
RESERVED_PREFIXES = ("adoptui/", "services.k8s.aws/", "crossplane.io/")


@dataclass
class Plan:
    """As much as could be worked out. With no errors, every field is set."""

    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    resolved: Resolved | None = None
    cluster: Cluster | None = None
    offer: Offer | None = None
    destination: Destination | None = None
    manifest: KubeObject | None = None

    @property
    def passed_dry_run(self) -> bool:
        return not self.errors and NO_DRY_RUN not in self.warnings

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.errors += refusal.errors
            self.warnings += refusal.warnings
        except KubeError as error:
            self.errors.append(Problem(error.code, "cluster", error.message))


def preview(request: AdoptionRequest, adoption_id: UUID | None = None, *, actor: Actor | None = None) -> Plan:
    """With an actor, that user's limits are checked too."""
    plan = Plan()
    with plan.collecting():
        plan.resolved = confirmed(resolve(request))
    preflight = Preflight(request, actor)
    preflight.expect([plan.resolved.resource] if plan.resolved else [])
    preflight.check(plan, request.namespace, request.name, adoption_id)
    if plan.cluster and reachability.is_cut_off(plan.errors):
        reachability.schedule_health_check(plan.cluster)
    return plan


class Preflight:
    """Judges any number of resources for one destination. What is the same for many is checked once."""

    def __init__(self, request: AdoptionRequest, actor: Actor | None) -> None:
        """The request's source, namespace and name are not read."""
        self._request, self._memo, self.records = request, Memo(), Records([])
        self._allowance = Permissions.of(actor)
        self._choice_errors = _choice_errors(request)
        self._request_errors = _syntax_errors(request) + self._choice_errors

    def expect(self, resources: Sequence[AwsResource]) -> None:
        """Name all that will be judged."""
        self.records = Records(resources, self._request.cluster)

    def check(self, plan: Plan, namespace: str, name: str = "", adoption_id: UUID | None = None) -> Plan:
        """Completes a plan. Without `resolved` in it, only the destination is judged."""
        if plan.resolved:
            plan.warnings += plan.resolved.warnings
            errors, warnings = self.ownership_problems(plan.resolved.resource)
            plan.errors += errors
            plan.warnings += warnings
        with plan.collecting():
            plan.cluster = self.cluster()
        if plan.cluster and (barred := self._allowance.errors(plan.cluster.name, namespace or None)):
            plan.errors += barred
            return plan
        plan.errors += _metadata_errors({"name": name, "namespace": namespace}) + self._request_errors
        if plan.resolved and plan.cluster and not self._choice_errors:
            with plan.collecting():
                self._plan_manifest(plan, plan.resolved.resource, namespace, name, adoption_id)
        return plan

    def ownership_problems(self, resource: AwsResource) -> tuple[list[Problem], list[Problem]]:
        """The errors and warnings that hold wherever the resource is to go."""
        held = _held(resource, self.records)
        return (held, []) if held else self.records.of_other_owners[resource.fingerprint]

    def cluster(self) -> Cluster:
        return self._memo.once("cluster", lambda: Cluster.named(self._request.cluster))

    def offer(self, type_name: str) -> Offer:
        """Raises Refused or KubeError."""
        return self._memo.once(
            ("offer", type_name), lambda: choose_offer(self._request, self.cluster(), get_type(type_name))
        )

    def _plan_manifest(
        self, plan: Plan, resource: AwsResource, namespace: str, name: str, adoption_id: UUID | None
    ) -> None:
        request = self._request
        plan.offer = offer = self.offer(resource.type)
        if not offer.kinds[0].namespaced:
            plan.errors += self._allowance.errors(self.cluster().name, "")
        if offer.gates:
            (plan.errors if offer.gates.blocks else plan.warnings).append(offer.gates.problem)
        plan.warnings += self._memo.once(
            ("cautions", resource.type), lambda: _cautions(request, offer, get_type(resource.type))
        )
        plan.warnings += warnings_about(resource, offer.mechanism, self.records)
        if unsafe := offer.mechanism.errors(resource):
            raise Refused(*unsafe)
        kind = offer.kinds[0]
        plan.destination = destination = Destination(
            name=name or default_name(resource),
            namespace=namespace if kind.namespaced else "",
            labels={**request.labels, **({ADOPTION_LABEL: str(adoption_id)} if adoption_id else {})},
            annotations=dict(request.annotations),
            provider_config=request.provider_config,
        )
        plan.manifest = manifest = offer.mechanism.manifest(resource, kind, destination)
        if not plan.errors:  # else the rules would repeat what is wrong with the request
            _apply_rules(plan, manifest)
        found = self._namespace(destination.namespace) if kind.namespaced else {}
        if not plan.errors:
            for problem in self._controller_problems(offer, resource, manifest, found):
                (plan.warnings if problem.code in WARNINGS else plan.errors).append(problem)
        # The cluster would only repeat what is already known to be wrong.
        if not plan.errors:
            self._try_in_cluster(plan, offer, manifest)

    def _namespace(self, name: str) -> KubeObject:
        return self._memo.once(("namespace", name), lambda: _read_namespace(self.cluster(), name))

    def _controller_problems(
        self, offer: Offer, resource: AwsResource, manifest: KubeObject, namespace: KubeObject
    ) -> list[Problem]:
        def check() -> list[Problem]:
            return list(check_controller(self.cluster().client, offer, resource, manifest, namespace))

        alike = ("controller", resource.type, resource.account_id, manifest["metadata"].get("namespace"))
        problems = self._memo.once(alike, check)
        return problems if all(p.code in WARNINGS for p in problems) else check()  # errors name the resource

    def _try_in_cluster(self, plan: Plan, offer: Offer, manifest: KubeObject) -> None:
        delivery = get_delivery(self._request.delivery)
        dry_runs = self._memo.once("dry runs", lambda: DryRunCache(self.cluster(), delivery))
        try:
            warnings = dry_runs.warnings(offer, manifest)
        except Refused as refusal:
            plan.errors += refusal.errors
            warnings = refusal.warnings
        known = [warning.message for warning in plan.warnings]  # our own webhook would repeat them
        plan.warnings += [new for new in warnings if not any(message in new.message for message in known)]


def held_by_another(resource: AwsResource) -> list[Problem]:
    return _held(resource, Records([resource]))


def _held(resource: AwsResource, records: Records) -> list[Problem]:
    if (holder := records.holders.get(resource.fingerprint)) is None:
        return []
    message = (
        f"{resource.name} already has the adoption {holder.pk} ({holder.state}), as {holder.qualified_name} "
        f"in the cluster {holder.cluster}. Release that one first."
    )
    return [Problem(ALREADY_ADOPTED, "resource", message)]


def _metadata_errors(metadata: KubeObject) -> list[Problem]:
    return [finding.as_problem(".".join(map(str, finding.path))) for finding in check_metadata(metadata, ())]


def _syntax_errors(request: AdoptionRequest) -> list[Problem]:
    """These need no manifest, so they are reported even while the resource is unknown."""
    pairs = {"labels": dict(request.labels), "annotations": dict(request.annotations)}
    errors = _metadata_errors(pairs)
    config_kind, _, config_name = request.provider_config.rpartition("/")
    if request.provider_config:
        errors += [
            found.as_problem("provider_config") for found in check_name(config_name, ("provider_config",))
        ]
    if config_kind not in ("", *PROVIDER_CONFIG_KINDS):
        message = "Write NAME, ProviderConfig/NAME or ClusterProviderConfig/NAME."
        errors.append(Problem("invalid_value", "provider_config", message))
    return errors + [
        Problem("invalid_value", f"{section}.{key}", f'"{key}" is reserved: adoptui sets it. Remove it.')
        for section, stated in pairs.items()
        for key in stated
        if key.startswith(RESERVED_PREFIXES)
    ]


def _choice_errors(request: AdoptionRequest) -> list[Problem]:
    stated = {
        "mechanism": (request.mechanism, MECHANISM_NAMES),
        "scope": (request.scope, SCOPES),
        "delivery": (request.delivery, list(DELIVERIES)),
    }
    return [
        Problem("invalid_value", name, f'"{value}" is not a {name}. Use one of: {", ".join(choices)}.')
        for name, (value, choices) in stated.items()
        if value and value not in choices
    ]


def _cautions(request: AdoptionRequest, offer: Offer, rtype: ResourceType) -> list[Problem]:
    caution = offer.mechanism.caution(rtype)
    warnings = [Problem("caution", "type", caution)] if caution else []
    return warnings + secret_warnings(offer.mechanism, rtype) + _unused_fields(request, offer)


def _apply_rules(plan: Plan, manifest: KubeObject) -> None:
    """The rules for hand-written manifests. A request answers them by choosing another mechanism."""
    for finding in validate(manifest):
        is_choice = finding.code in (UNSAFE_EXTERNAL_NAME, "deprecated")
        problem = finding.as_problem("mechanism" if is_choice else finding.field)
        (plan.errors if finding.blocks else plan.warnings).append(problem)


def _unused_fields(request: AdoptionRequest, offer: Offer) -> list[Problem]:
    if offer.mechanism.uses_provider_config:
        return []
    return [
        Problem(
            "ignored_field",
            name,
            f"Only Crossplane uses {name}, and the mechanism is {offer.mechanism.name}.",
        )
        for name in ("provider_config", "scope")
        if getattr(request, name)
    ]


def _read_namespace(cluster: Cluster, namespace: str) -> KubeObject:
    if not namespace:
        raise Refused(Problem("required", "namespace", "Choose the namespace for the custom resource."))
    found = read_namespace(cluster.client, namespace) if is_namespace(namespace) else {}
    if found is None:
        raise Refused(namespace_missing(cluster, namespace))
    return found
