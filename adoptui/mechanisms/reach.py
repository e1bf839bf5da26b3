"""Whether a controller will see a CR, and in which AWS account it will look. None means "cannot tell"."""

import re
from collections.abc import Iterable, Mapping

from adoptui.catalog.identify import parse_arn
from adoptui.mechanisms.ack import GROUP
from adoptui.mechanisms.crossplane import GROUP_SUFFIXES
from adoptui.mechanisms.fields import values_at
from adoptui.mechanisms.gates import GO_BOOLEANS, Controller, flag_of
from adoptui.mechanisms.kinds import ApiKind, KubeObject, annotations_of, labels_of

RUNS_ELSEWHERE = "adoptui/runs-elsewhere"  # on a Deployment that only states a controller's settings
PROVIDER_LABEL = "pkg.crossplane.io/provider"
PROVIDER_TAG = re.compile(r":v(\d+)\.(\d+)\.(\d+)")
ROLE_ANNOTATION = "eks.amazonaws.com/role-arn"
ROLE_SELECTORS = ApiKind(GROUP, "IAMRoleSelector", "iamroleselectors", False, "v1alpha1")
# By the mechanism's scope and the kind that a CR refers to.
PROVIDER_CONFIGS = {
    (scope, kind): ApiKind(GROUP_SUFFIXES[scope], kind, f"{kind.lower()}s", namespaced, "v1beta1")
    for scope, kind, namespaced in (
        ("namespaced", "ClusterProviderConfig", False),
        ("namespaced", "ProviderConfig", True),
        ("cluster", "ProviderConfig", False),
    )
}
REQUIREMENT = re.compile(r"(!?)\s*([\w./-]+)\s*(?:(==?|!=)\s*([\w.-]*)|\s(in|notin)\s*\(([^)]*)\))?")


def is_stopped(deployment: KubeObject) -> bool:
    if annotations_of(deployment).get(RUNS_ELSEWHERE) == "true":
        return False
    status = deployment.get("status") or {}
    has_none = "observedGeneration" in status and not status.get("availableReplicas")
    return deployment["spec"].get("replicas") == 0 or has_none


def why_it_ignores(controller: Controller, kind: str, metadata: KubeObject) -> tuple[str, str] | None:
    """The request's field that is at fault, and the reason."""
    namespaces, kinds = (_listed(controller, flag) for flag in ("--watch-namespace", "--reconcile-resources"))
    if namespaces and metadata.get("namespace") not in namespaces:
        return "namespace", f"watches only the namespaces {', '.join(namespaces)}"
    if kinds and kind.lower() not in map(str.lower, kinds):
        return "type", f"reconciles only the kinds {', '.join(kinds)}"
    selector = flag_of(controller.container, "--watch-selectors")
    if selects(selector, metadata["labels"]) is False:
        return "labels", f"watches only objects whose labels match {selector}"
    return None


def selects(selector: str, labels: Mapping[str, str]) -> bool | None:
    for text in filter(str.strip, re.split(r",(?![^(]*\))", selector)):
        if not (found := REQUIREMENT.fullmatch(text.strip())):
            return None
        absent, key, comparison, value, membership, values = found.groups()
        if comparison or membership:
            choices = [choice.strip() for choice in (value if comparison else values).split(",")]
            holds = (labels.get(key) in choices) != ((comparison or membership) in ("!=", "notin"))
        else:
            holds = (key in labels) != bool(absent)
        if not holds:
            return False
    return True


def namespace_account(controller: Controller | None, namespace: KubeObject) -> str | None:
    """Empty if the namespace leaves it to the controller's own role."""
    annotations = annotations_of(namespace)
    carm = GO_BOOLEANS.get(flag_of(controller.container, "--enable-carm").lower()) if controller else None
    if carm is False:
        return ""
    if f"{GROUP}/team-id" in annotations:
        return None  # a ConfigMap, which we may not read, holds its role
    account = annotations.get(f"{GROUP}/owner-account-id", "")
    # Older controllers that watch one namespace do not read its annotations.
    is_unread = carm is None and controller and len(_listed(controller, "--watch-namespace")) == 1
    return None if account and is_unread else account


def selected_roles(
    selectors: Iterable[KubeObject], namespace: KubeObject, kind: ApiKind, labels: Mapping[str, str]
) -> list[str]:
    def matches(spec: KubeObject) -> bool:
        places = spec.get("namespaceSelector") or {}
        own = {"group": kind.group, "version": kind.version, "kind": kind.kind}
        kinds = spec.get("resourceTypeSelector") or [{}]
        return (
            (not places.get("names") or namespace["metadata"]["name"] in places["names"])
            and _has_labels(places.get("labelSelector"), labels_of(namespace))
            and _has_labels(spec.get("resourceLabelSelector"), labels)
            and any(all(entry.get(part) in (None, "", own[part]) for part in own) for entry in kinds)
        )

    return [spec.get("arn", "") for selector in selectors if matches(spec := selector.get("spec") or {})]


def is_provider(deployment: KubeObject, group: str) -> bool:
    """One of the provider family, such as provider-aws-s3, or the one that holds every group."""
    pod = deployment["spec"]["template"]
    names = [labels_of(pod).get(PROVIDER_LABEL, ""), *(c.get("image", "") for c in pod["spec"]["containers"])]
    pattern = rf"(^|[/-])provider-(upjet-)?aws(-{re.escape(group)})?([:@]|$)"
    return any(re.search(pattern, name) for name in names)


def provider_version(deployments: Iterable[KubeObject], group: str) -> tuple[int, ...] | None:
    """The newest, as an old revision stays for a while. None if an image is named only by its digest."""
    pods = [d["spec"]["template"]["spec"] for d in deployments if is_provider(d, group)]
    tags = [PROVIDER_TAG.search(pod["containers"][0].get("image", "")) for pod in pods]
    versions = [tuple(map(int, tag.groups())) for tag in tags if tag]
    return max(versions, default=None) if all(tags) else None


def provider_account(config: KubeObject) -> str | None:
    """The last role that is assumed decides. Keys in a Secret do not say whose they are."""
    for path in ("assumeRoleChain", "credentials.webIdentity", "credentials.upbound.webIdentity"):
        if roles := values_at(config, f"spec.{path}.roleARN"):
            return account_of(roles[-1])
    return None


def account_of(role_arn: str) -> str | None:
    arn = parse_arn(role_arn)
    return (arn.account_id or None) if arn else None


def _listed(controller: Controller, flag: str) -> list[str]:
    return flag_of(controller.container, flag).replace(",", " ").split()


def _has_labels(selector: KubeObject | None, labels: Mapping[str, str]) -> bool:
    return ((selector or {}).get("matchLabels") or {}).items() <= labels.items()
