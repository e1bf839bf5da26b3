"""What Git should hold for any set of adoptions. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterable

from adoptui.adoptions.models import ENDED, Adoption, Mode, State, Step
from adoptui.adoptions.promotion_review import filled_state
from adoptui.adoptions.sightings import fetch
from adoptui.kube import KubeError
from adoptui.manifests import bundles
from adoptui.mechanisms import ADOPTION_LABEL, ApiKind, KubeObject, fields
from adoptui.mechanisms.kinds import REDACTED_ANNOTATION, annotations_of
from adoptui.problems import Conflict, Problem

MOST_FETCHED = 10  # of one kind; more are listed
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


def why_not_export(adoption: Adoption) -> str | None:
    if adoption.state == State.AWAITING_APPROVAL:
        return "This adoption has not been approved yet."
    if adoption.state in ENDED:
        return f"This adoption is {adoption.state}, so Git should hold nothing for it."
    if adoption.withheld:
        return "Git should hold nothing for this adoption now. Remove its manifest."
    return None


def require_exportable(adoption: Adoption) -> None:
    if reason := why_not_export(adoption):
        raise Conflict(Problem("wrong_state", "state", reason))


def export_yaml(adoptions: Iterable[Adoption], *, full: bool = False) -> str:
    return bundles.as_yaml(obj for objects in manifests(adoptions, full=full).values() for obj in objects)


def export_kustomize(adoptions: Iterable[Adoption], *, full: bool = False) -> bytes:
    """A zip file with a kustomize folder for each cluster."""
    return bundles.as_kustomize(manifests(adoptions, full=full))


def manifests(adoptions: Iterable[Adoption], *, full: bool = False) -> dict[str, list[KubeObject]]:
    """By cluster. Leaves out those that `why_not_export` names. Raises Refused if a cluster is unreadable."""
    by_cluster: dict[str, list[KubeObject]] = {}
    wanted = []
    for adoption in adoptions:
        by_cluster.setdefault(adoption.cluster.name, [])  # an empty folder still tells Git to prune
        if not why_not_export(adoption):
            wanted.append(adoption)
    try:
        live = _live_objects([adoption for adoption in wanted if _takes_live_state(adoption, full=full)])
        for adoption in wanted:
            by_cluster[adoption.cluster.name] += _objects(adoption, live.get(adoption))
    except KubeError as error:
        raise Conflict(Problem(error.code, "cluster", error.message)) from error
    return by_cluster


def _takes_live_state(adoption: Adoption, *, full: bool) -> bool:
    if adoption.pending_step == Step.TAKE_BACK and adoption.by_git and adoption.mechanism == "ack":
        return True  # ACK would not fill a spec again that the commit took away
    if adoption.is_under_way or adoption.state in (State.QUEUED, State.RELEASING):
        return False  # the stored manifest is the next step
    # Under a controller in charge, a shorter manifest would take fields away from the live spec.
    return adoption.mode == Mode.MANAGE or (full and adoption.state == State.ADOPTED)


def _live_objects(adoptions: list[Adoption]) -> dict[Adoption, KubeObject | None]:
    by_kind: defaultdict[tuple[int, ApiKind], list[Adoption]] = defaultdict(list)
    for adoption in adoptions:
        by_kind[adoption.cluster_id, adoption.crs[-1].api_kind].append(adoption)
    live: dict[Adoption, KubeObject | None] = {}
    for (_, kind), alike in by_kind.items():
        listed = (
            alike[0].cluster.client.list_all(kind, ADOPTION_LABEL)[0] if len(alike) > MOST_FETCHED else []
        )
        by_uid = {obj["metadata"]["uid"]: obj for obj in listed}
        live |= {adoption: by_uid.get(adoption.crs[-1].uid) or fetch(adoption.crs[-1]) for adoption in alike}
    return live


def _objects(adoption: Adoption, obj: KubeObject | None) -> list[KubeObject]:
    if obj is None or (adoption.is_under_way and not _has_applied_spec(obj)):
        is_stale = adoption.mode == Mode.MANAGE and not adoption.is_under_way
        return [adoption.control.observing() if is_stale else adoption.manifest]
    adopted_resource = [adoption.manifest] if len(adoption.crs) > 1 else []
    return [*adopted_resource, _whole(adoption, obj)]


def _whole(adoption: Adoption, obj: KubeObject) -> KubeObject:
    control, manage = adoption.control, adoption.mode == Mode.MANAGE and not adoption.is_under_way
    state = fields.without_system_tags(control.stated(obj)) if manage else filled_state(adoption, obj)
    if not (secrets := fields.secret_paths(state, control.marks)):
        return control.manifest(state, manage=manage)
    if manage and control.controller == "ack" and not _has_applied_spec(obj):
        return control.manifest(manage=True)  # in a new cluster, ACK fills it from AWS again
    manifest = control.manifest(fields.redacted(state, control.marks))  # never in charge
    manifest["metadata"]["annotations"][REDACTED_ANNOTATION] = ", ".join(secrets)
    return manifest


def _has_applied_spec(obj: KubeObject) -> bool:
    """If so, applying a manifest without a spec would empty the live one."""
    appliers = [entry for entry in obj["metadata"].get("managedFields", []) if entry["operation"] == "Apply"]
    by_server = any("f:spec" in entry.get("fieldsV1", {}) for entry in appliers)
    return by_server or '"spec":' in annotations_of(obj).get(LAST_APPLIED, "")
