"""What Git should hold for any set of adoptions. Nothing here changes one."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import IO
from uuid import UUID

from django.db.models import Q, QuerySet

from adoptui.adoptions.delivery import THROUGH_GIT
from adoptui.adoptions.delivery.entries import Entry, entry_for, takes_live_state
from adoptui.adoptions.delivery.files import files_of, withdrawn_files
from adoptui.adoptions.delivery.live import live_objects
from adoptui.adoptions.delivery.notes import MAX_NAMED, Notes
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.queries import ids_of, load_in_parts
from adoptui.adoptions.states import ENDED, State, Step
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Conflict, Forbidden, Problem, counted
from adoptui.kube import KubeError
from adoptui.manifests import bundles
from adoptui.manifests.files import ManifestFile
from adoptui.mechanisms import appliers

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


def export_yaml(
    out: IO[bytes],
    ids: Collection[UUID],
    *,
    full: bool = False,
    with_state: bool = True,
    with_foreign: bool = True,
) -> None:
    """Raises Refused. Without `with_state`, so does any manifest that does more than name its resource."""
    notes = Notes()
    files = _noted_files(dict.fromkeys(ids, full), notes, with_state=with_state, with_foreign=with_foreign)
    bundles.write_yaml(out, files, notes.lines)
    if notes.kept:
        fix = "Keep the copy in Git. The kustomize folder (layout=kustomize) leaves that file as it is."
        raise Conflict(*(Problem(p.code, p.field, f"{p.message} {fix}") for _, p in notes.kept[:MAX_NAMED]))


def export_kustomize(
    out: IO[bytes], cluster: Cluster, ids: Collection[UUID], *, full: bool = False, with_state: bool = True
) -> None:
    """A zip file with the cluster's folder. That has one index, so it holds all that Git should hold."""
    wanted, notes = dict.fromkeys(ids_of(in_git(cluster)), False) | dict.fromkeys(ids, full), Notes()
    files = _noted_files(wanted, notes, with_state=with_state, with_foreign=False)
    bundles.write_kustomize(out, cluster.name, files, notes.lines)


def export_files(cluster: Cluster, *, with_state: bool = True) -> Iterator[ManifestFile]:
    """For a checkout, so also what must leave it. Raises Refused."""
    ended = Adoption.objects.filter(cluster=cluster, delivery__in=THROUGH_GIT, state__in=ENDED)
    for part in _settled_parts({*ids_of(in_git(cluster)), *ids_of(ended)}, with_foreign=True):
        yield from _files(_allowed_entries(dict.fromkeys(part, False), with_state=with_state))
        yield from (file for adoption in part if _must_leave(adoption) for file in withdrawn_files(adoption))


def entries_of(adoptions: Mapping[Adoption, bool]) -> dict[Adoption, Entry]:
    """Each adoption comes with whether its whole state is asked for. Raises Refused or KubeError."""
    wanted = [adoption for adoption in adoptions if not why_not_export(adoption)]
    live = live_objects(adoption for adoption in wanted if takes_live_state(adoption))
    return {
        adoption: entry_for(adoption, live.get(adoption), full=adoptions[adoption]) for adoption in wanted
    }


def _noted_files(
    wanted: Mapping[UUID, bool], notes: Notes, *, with_state: bool, with_foreign: bool
) -> Iterator[ManifestFile]:
    for part in _settled_parts(wanted, with_foreign=with_foreign):
        own = {a: wanted[a.pk] for a in part if with_foreign or not a.is_foreign}
        entries = _allowed_entries(own, with_state=with_state)
        notes.add(part, entries)
        yield from _files(entries)


def _settled_parts(ids: Collection[UUID], *, with_foreign: bool) -> Iterator[Sequence[Adoption]]:
    """A part's live CRs are to be read after its rows, so that no manifest is older than its adoption."""
    preparing: list[str] = []
    for part in load_in_parts(sorted(ids)):
        preparing += (str(a.crs[-1]) for a in part if _is_preparing(a) and (with_foreign or not a.is_foreign))
        if not preparing:
            yield part
    if preparing:
        message = (
            f"adoptui is preparing the next manifest of {counted(len(preparing), 'adoption')}, such as "
            f"{preparing[0]}, so this download would be incomplete. Try again in a moment."
        )
        raise Conflict(Problem("wrong_state", "state", message))


def _is_preparing(adoption: Adoption) -> bool:
    """Once a promotion is asked for, or a CR is pruned for one, its next manifest is a moment away."""
    if adoption.export_hold and adoption.pending_step == Step.REMOVE:
        return not any(cr.observed for cr in adoption.crs)
    return adoption.pending_step == Step.PREPARE


def _must_leave(adoption: Adoption) -> bool:
    if adoption.state in ENDED:  # a file that is known only by its name may be another CR's by now
        return not (adoption.is_detached or adoption.is_foreign)
    return bool(adoption.export_hold)


def _allowed_entries(adoptions: Mapping[Adoption, bool], *, with_state: bool) -> dict[Adoption, Entry]:
    try:
        entries = entries_of(adoptions)
    except KubeError as error:
        raise Conflict(Problem(error.code, "cluster", error.message)) from error
    if not with_state and any(entry.is_filled for entry in entries.values()):
        raise Forbidden(OPERATORS_ONLY)
    return entries


def _files(entries: Mapping[Adoption, Entry]) -> Iterable[ManifestFile]:
    return (file for files in files_of(entries).values() for file in files)
