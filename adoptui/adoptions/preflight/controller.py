"""The preflight's look at the controller. A known mismatch is an error; what cannot be seen, a warning."""

from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus

from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight.offer import Offer
from adoptui.catalog import AwsResource, ResourceType
from adoptui.catalog.handover import marks_of
from adoptui.clusters import recent
from adoptui.clusters.survey import ack_controllers
from adoptui.core.problems import Problem
from adoptui.kube import KubeClient, KubeError
from adoptui.mechanisms import KubeObject, Mechanism, reach
from adoptui.mechanisms.gates import Controller, name_of
from adoptui.mechanisms.kinds import annotations_of
from adoptui.mechanisms.secrecy import secret_fields

CONTROLLER_UNSEEN, CONFIG_UNSEEN = "controller_unseen", "provider_config_unseen"
WARNINGS = (CONTROLLER_UNSEEN, CONFIG_UNSEEN)
MAX_FIELDS_NAMED = 5


@dataclass(frozen=True)
class Finding:
    code: str
    field: str
    cause: str
    fix: str = ""
    silences: bool = False  # the controller writes no status at all


def check_controller(
    client: KubeClient, offer: Offer, resource: AwsResource, manifest: KubeObject, namespace: KubeObject
) -> Iterator[Problem]:
    """Those whose code is in WARNINGS do not block. `namespace` is empty if it could not be read."""
    for found in _findings(client, offer, resource, manifest, namespace):
        yield Problem(found.code, found.field, f"{found.cause} {found.fix}".strip())


def obstacle_to(adoption: Adoption) -> Finding | None:
    """What is known to keep a controller from answering. Raises KubeError."""
    client, resource, mechanism = adoption.cluster.client, adoption.resource, adoption.adapter
    controllers = ack_controllers(client, resource.rtype.service) if mechanism.gates else []
    offer = Offer(mechanism, [cr.api_kind for cr in adoption.crs], None, controllers)
    found = _findings(client, offer, resource.as_aws(), adoption.manifest, {})
    return next((finding for finding in found if finding.silences), None)


def _findings(
    client: KubeClient, offer: Offer, resource: AwsResource, manifest: KubeObject, namespace: KubeObject
) -> Iterator[Finding]:
    if offer.mechanism.uses_provider_config:
        yield from _check_provider(client, offer.kinds[0].group.partition(".")[0])
        yield from _check_provider_config(client, offer.mechanism.scope, resource, manifest)
    else:
        yield from _check_ack(client, offer, resource, manifest["metadata"], namespace)


def secret_warnings(mechanism: Mechanism, rtype: ResourceType) -> list[Problem]:
    marks = marks_of(rtype, mechanism.controller)
    paths = sorted(secret_fields(marks), key=lambda path: (path.count("."), path))
    if not paths or "environment variables" in (mechanism.caution(rtype) or ""):  # which says it already
        return []
    named = ", ".join(paths[:MAX_FIELDS_NAMED]) + (" and more" if paths[MAX_FIELDS_NAMED:] else "")
    message = (
        f"The controller copies {named} into the custom resource in plain text, where anyone who "
        "can read that sees them. Move any secret out of them first."
    )
    return [Problem("copies_secrets", "type", message)]


def _check_ack(
    client: KubeClient, offer: Offer, resource: AwsResource, metadata: KubeObject, namespace: KubeObject
) -> Iterator[Finding]:
    kind = offer.kinds[-1]
    reasons = {c.name: reach.why_it_ignores(c, kind.kind, metadata) for c in offer.controllers}
    watching = [controller for controller in offer.controllers if not reasons[controller.name]]
    running = [controller for controller in watching if not reach.is_stopped(controller.deployment)]
    if not offer.controllers:
        yield _unseen(
            f"ACK {kind.group.partition('.')[0]} controller", " That is normal with AWS-managed ACK."
        )
    elif not watching:
        name = offer.controllers[0].name
        field, reason = reasons[name] or ("", "")
        fix = "Change the controller's settings, or adopt in a way that they admit."
        yield Finding("not_watched", field, f"The controller {name} {reason}.", fix, silences=True)
    elif not running:
        yield _stopped(watching[0].deployment)
    if namespace and (running or not offer.controllers):
        routes = [_route(client, offer, c, metadata, namespace) for c in running or [None]]  # type: ignore[list-item]
        if all(account not in (None, resource.account_id) for account, _ in routes):
            yield _wrong_account("namespace", *routes[0], resource)


def _route(
    client: KubeClient,
    offer: Offer,
    controller: Controller | None,
    metadata: KubeObject,
    namespace: KubeObject,
) -> tuple[str | None, str]:
    """The account that the controller would use, and what says so."""
    gate = controller.gates.get("IAMRoleSelector") if controller else None
    if gate or controller is None:
        selectors = recent.role_selectors(client)
        roles = reach.selected_roles(selectors or (), namespace, offer.kinds[-1], metadata["labels"])
        if roles or (gate and selectors is None):
            return reach.account_of(roles[0]) if len(roles) == 1 else None, "An IAMRoleSelector"
    account = reach.namespace_account(controller, namespace)
    if account != "" or controller is None:
        return account or None, f"The namespace {metadata['namespace']}"
    name = controller.deployment["spec"]["template"]["spec"].get("serviceAccountName", "default")
    own = recent.service_account(client, controller.deployment["metadata"]["namespace"], name) or {}
    role = annotations_of(own).get(reach.ROLE_ANNOTATION, "")
    return reach.account_of(role), f"The role of the controller {controller.name}"


def _check_provider(client: KubeClient, group: str) -> Iterator[Finding]:
    providers = [found for found in recent.deployments(client) or () if reach.is_provider(found, group)]
    if not providers:
        yield _unseen(f"Crossplane provider-aws-{group}")
    elif all(map(reach.is_stopped, providers)):
        yield _stopped(providers[0])


def _check_provider_config(
    client: KubeClient, scope: str, resource: AwsResource, manifest: KubeObject
) -> Iterator[Finding]:
    reference = manifest["spec"].get("providerConfigRef", {})
    default_kind = "ClusterProviderConfig" if scope == "namespaced" else "ProviderConfig"
    kind, name = (
        reach.PROVIDER_CONFIGS[scope, reference.get("kind", default_kind)],
        reference.get("name", "default"),
    )
    namespace = manifest["metadata"]["namespace"] if kind.namespaced else ""
    title = f"The {kind.kind} {name}"
    try:
        config = recent.provider_config(client, kind, namespace, name)
    except KubeError as error:
        if error.status != HTTPStatus.FORBIDDEN:
            raise
        cause = f"adoptui may not read the {kind.kind} {name}, so it cannot tell that it exists."
        yield Finding(CONFIG_UNSEEN, "provider_config", cause, "Check its name.")
        return
    if config is None:
        where = f" in the namespace {namespace}" if namespace else ""
        cause = f"{title} does not exist{where}, and Crossplane does nothing without it."
        fix = "Create it, or adopt with one that exists."
        yield Finding(CONFIG_UNSEEN, "provider_config", cause, fix, silences=True)
    elif (account := reach.provider_account(config)) not in (None, resource.account_id):
        yield _wrong_account("provider_config", account, title, resource)


def _unseen(controller: str, comfort: str = "") -> Finding:
    cause = f"adoptui sees no {controller}, so it cannot tell that one runs and watches this namespace."
    return Finding(CONTROLLER_UNSEEN, "cluster", cause + comfort)


def _stopped(deployment: KubeObject) -> Finding:
    cause = f"The controller {name_of(deployment)} has no running pod."
    return Finding("controller_not_running", "cluster", cause, "Start it.", silences=True)


def _wrong_account(field: str, account: str | None, source: str, resource: AwsResource) -> Finding:
    cause = f"{source} leads to account {account}, and {resource.name} is in {resource.account_id}."
    return Finding("wrong_account", field, cause, f"Choose a {field.replace('_', ' ')} that leads there.")
