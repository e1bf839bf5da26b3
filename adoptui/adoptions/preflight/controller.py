"""The preflight's look at the controller. A known mismatch is an error; what cannot be seen, a warning."""

from collections.abc import Iterator

from adoptui.adoptions.preflight.offer import Offer
from adoptui.catalog import AwsResource, ResourceType
from adoptui.catalog.handover import marks_of
from adoptui.clusters import recent
from adoptui.core.problems import Problem
from adoptui.kube import KubeClient
from adoptui.mechanisms import KubeObject, Mechanism, reach
from adoptui.mechanisms.gates import Controller, name_of
from adoptui.mechanisms.kinds import annotations_of
from adoptui.mechanisms.secrecy import secret_fields

CONTROLLER_UNSEEN, CONFIG_UNSEEN = "controller_unseen", "provider_config_unseen"
WARNINGS = (CONTROLLER_UNSEEN, CONFIG_UNSEEN)
MAX_FIELDS_NAMED = 5


def check_controller(
    client: KubeClient, offer: Offer, resource: AwsResource, manifest: KubeObject, namespace: KubeObject
) -> Iterator[Problem]:
    """Those whose code is in WARNINGS do not block. `namespace` is empty if it could not be read."""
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
) -> Iterator[Problem]:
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
        message = f"The controller {name} {reason}. Change the request, or the controller's settings."
        yield Problem("not_watched", field, message)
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


def _check_provider(client: KubeClient, group: str) -> Iterator[Problem]:
    providers = [found for found in recent.deployments(client) or () if reach.is_provider(found, group)]
    if not providers:
        yield _unseen(f"Crossplane provider-aws-{group}")
    elif all(map(reach.is_stopped, providers)):
        yield _stopped(providers[0])


def _check_provider_config(
    client: KubeClient, scope: str, resource: AwsResource, manifest: KubeObject
) -> Iterator[Problem]:
    reference = manifest["spec"].get("providerConfigRef", {})
    default_kind = "ClusterProviderConfig" if scope == "namespaced" else "ProviderConfig"
    kind, name = (
        reach.PROVIDER_CONFIGS[scope, reference.get("kind", default_kind)],
        reference.get("name", "default"),
    )
    config = recent.provider_config(
        client, kind, manifest["metadata"]["namespace"] if kind.namespaced else "", name
    )
    if config is None:
        message = f"The {kind.kind} {name} does not exist, or adoptui may not read it. Check its name."
        yield Problem(CONFIG_UNSEEN, "provider_config", message)
    elif (account := reach.provider_account(config)) not in (None, resource.account_id):
        yield _wrong_account("provider_config", account, f"The {kind.kind} {name}", resource)


def _unseen(controller: str, comfort: str = "") -> Problem:
    message = f"adoptui sees no {controller}, so it cannot tell that one runs and watches this namespace."
    return Problem(CONTROLLER_UNSEEN, "cluster", message + comfort)


def _stopped(deployment: KubeObject) -> Problem:
    message = f"The controller {name_of(deployment)} has no running pod. Start it, and try again."
    return Problem("controller_not_running", "cluster", message)


def _wrong_account(field: str, account: str | None, source: str, resource: AwsResource) -> Problem:
    message = (
        f"{source} leads to account {account}, and {resource.name} is in {resource.account_id}. "
        f"Choose a {field.replace('_', ' ')} that leads there."
    )
    return Problem("wrong_account", field, message)
