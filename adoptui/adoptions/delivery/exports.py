"""What Git should hold for any set of adoptions. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from django.db.models import Q, QuerySet

from adoptui.adoptions.delivery import THROUGH_GIT
from adoptui.adoptions.delivery.entries import Entry, entry_for, takes_live_state
from adoptui.adoptions.delivery.files import files_of, withdrawn_files
from adoptui.adoptions.models import DETACHED, Adoption
from adoptui.adoptions.queries import load_adoptions
from adoptui.adoptions.states import ENDED, State, Step
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Conflict, Forbidden, Problem, counted
from adoptui.core.rows import chunks
from adoptui.kube import KubeError
from adoptui.manifests import bundles
from adoptui.manifests.files import ManifestFile
from adoptui.mechanisms import ADOPTION_LABEL, ApiKind, KubeObject, appliers

MAX_FETCHED = 10  # of one kind; more are listed
MAX_NAMED = 50
LEFT_OUT = Q(state=State.AWAITING_APPROVAL) | ~Q(export_hold="")
OPERATORS_ONLY = Problem(
    "forbidden", "", "This export holds the settings of resources, so it takes the operator role."
)


def why_not_export(adoption: Adoption) -> str | None:
    if adoption.state == State.AWAITING_APPROVAL:
        return "This adoption has not been approved yet."
    if adoption.state in ENDED:
        return f"This adoption is {adoption.state}, so Git should hold nothing for it."
    if adoption.export_hold:
        return "Git should hold nothing for this adoption now. Remove its manifest."
    return None


def require_exportable(adoption: Adoption) -> None:
    if reason := why_not_export(adoption):
        raise Conflict(Problem("wrong_state", "state", reason))


def in_git(cluster: Cluster) -> QuerySet[Adoption]:
    """Also those that adoptui created and Git has since taken up: leaving them out would prune them."""
    is_applied = Q(custom_resources__observed__applied_by__in=list(appliers.MARKS))
    active = Adoption.objects.filter(cluster=cluster).exclude(state__in=ENDED).order_by()
    return active.filter(Q(delivery__in=THROUGH_GIT) | Q(pk__in=active.filter(is_applied).values("pk")))


def loaded(adoptions: QuerySet[Adoption]) -> list[Adoption]:
    return [
        row for chunk in chunks(list(adoptions.values_list("pk", flat=True))) for row in load_adoptions(chunk)
    ]


def export_yaml(
    adoptions: Iterable[Adoption], *, full: bool = False, with_state: bool = True, is_folder: bool = False
) -> str:
    """Raises Refused. Without `with_state`, so does any manifest that does more than name its resource."""
    chosen = list(adoptions)
    wanted = {adoption: full for adoption in chosen if not (is_folder and adoption.is_foreign)}
    entries = _settled_entries(wanted, with_state=with_state)
    if kept := [entry.kept for entry in entries.values() if entry.kept]:
        fix = "Keep the copy in Git. The kustomize folder (layout=kustomize) leaves that file as it is."
        raise Conflict(*(Problem(p.code, p.field, f"{p.message} {fix}") for p in kept[:MAX_NAMED]))
    return bundles.as_yaml(_files(entries), _notes(chosen, entries)) if entries else ""


def export_kustomize(
    adoptions: Iterable[Adoption],
    *,
    full: bool = False,
    with_state: bool = True,
    clusters: Iterable[Cluster] = (),
) -> bytes:
    """A zip file with the folder of each of their clusters, and of `clusters`.

    A folder has one index, so it also holds the rest of what Git should hold for its cluster.
    """
    chosen = list(adoptions)
    folders = {}
    for cluster in {*clusters, *(adoption.cluster for adoption in chosen)}:
        own = dict.fromkeys(loaded(in_git(cluster)), False)
        own |= {adoption: full for adoption in chosen if adoption.cluster_id == cluster.pk}
        wanted = {adoption: is_full for adoption, is_full in own.items() if not adoption.is_foreign}
        entries = _settled_entries(wanted, with_state=with_state)
        folders[cluster.name] = bundles.Folder(_files(entries), list(_notes(list(own), entries)))
    return bundles.as_kustomize(folders)


def export_files(cluster: Cluster, *, with_state: bool = True) -> list[ManifestFile]:
    """For a checkout, so also what must leave it. Raises Refused."""
    active = loaded(in_git(cluster))
    ended = Adoption.objects.filter(cluster=cluster, delivery__in=THROUGH_GIT, state__in=ENDED)
    # A file that is known only by its name may be another CR's by now.
    ended = ended.exclude(DETACHED).exclude(custom_resources__is_foreign=True)
    leaving = [*loaded(ended), *(adoption for adoption in active if adoption.export_hold)]
    files = _files(_settled_entries(dict.fromkeys(active, False), with_state=with_state))
    files += [file for adoption in leaving for file in withdrawn_files(adoption)]
    return sorted(files, key=lambda file: file.path)


def entries_of(adoptions: Mapping[Adoption, bool]) -> dict[Adoption, Entry]:
    """Each adoption comes with whether its whole state is asked for. Raises Refused or KubeError."""
    wanted = [adoption for adoption in adoptions if not why_not_export(adoption)]
    live = _live_objects([adoption for adoption in wanted if takes_live_state(adoption)])
    return {
        adoption: entry_for(adoption, live.get(adoption), full=adoptions[adoption]) for adoption in wanted
    }


def _settled_entries(adoptions: Mapping[Adoption, bool], *, with_state: bool) -> dict[Adoption, Entry]:
    _require_settled(adoptions)
    try:
        entries = entries_of(adoptions)
    except KubeError as error:
        raise Conflict(Problem(error.code, "cluster", error.message)) from error
    if not with_state and any(entry.is_filled for entry in entries.values()):
        raise Forbidden(OPERATORS_ONLY)
    return entries


def _files(entries: Mapping[Adoption, Entry]) -> list[ManifestFile]:
    return [file for files in files_of(entries).values() for file in files]


def _require_settled(adoptions: Iterable[Adoption]) -> None:
    """Once a promotion is asked for, or a CR is pruned for one, its next manifest is a moment away."""
    removing = [a for a in adoptions if a.export_hold and a.pending_step == Step.REMOVE]
    pruned = [adoption for adoption in removing if not any(cr.observed for cr in adoption.crs)]
    if preparing := pruned + [adoption for adoption in adoptions if adoption.pending_step == Step.PREPARE]:
        message = (
            f"adoptui is preparing the next manifest of {counted(len(preparing), 'adoption')}, such as "
            f"{preparing[0].crs[-1]}, so this download would be incomplete. Try again in a moment."
        )
        raise Conflict(Problem("wrong_state", "state", message))


def _notes(adoptions: Sequence[Adoption], entries: Mapping[Adoption, Entry]) -> Iterator[str]:
    left_out = sorted(
        f"  {a.crs[0]}: {_why_left_out(a)}." for a in adoptions if a not in entries and a.state not in ENDED
    )
    if left_out:
        yield f"This holds {len(entries)} of {len(entries) + len(left_out)} adoptions. It leaves out:"
        yield from left_out[:MAX_NAMED]
        yield from [f"  and {len(left_out) - MAX_NAMED} more."] if left_out[MAX_NAMED:] else []
    yield from sorted(entry.note for entry in entries.values() if entry.note)
    yield from sorted(
        f"Keep Git's own {adoption.crs[-1].file}. {entry.kept.message}"
        for adoption, entry in entries.items()
        if entry.kept
    )


def _why_left_out(adoption: Adoption) -> str:
    if adoption.export_hold:
        return "Git is to drop it for now"
    return (
        "your repository has its own manifest, which must stay listed"
        if adoption.is_foreign
        else "it awaits approval"
    )


def _live_objects(adoptions: list[Adoption]) -> dict[Adoption, KubeObject | None]:
    by_kind: defaultdict[tuple[int, ApiKind], list[Adoption]] = defaultdict(list)
    for adoption in adoptions:
        by_kind[adoption.cluster_id, adoption.crs[-1].api_kind].append(adoption)
    live: dict[Adoption, KubeObject | None] = {}
    for (_, kind), alike in by_kind.items():
        listed = alike[0].cluster.client.list_all(kind, ADOPTION_LABEL)[0] if len(alike) > MAX_FETCHED else []
        by_uid = {obj["metadata"]["uid"]: obj for obj in listed}
        live |= {adoption: by_uid.get(adoption.crs[-1].uid) or adoption.crs[-1].fetch() for adoption in alike}
    return live
