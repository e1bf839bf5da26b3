"""The files of a cluster's folder, for any set of adoptions. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Q

from adoptui.adoptions.delivery.commits import Commit, awaited_commit, changes_for, place_of
from adoptui.adoptions.delivery.entries import Entry, offered
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import ENDED
from adoptui.configuration.models import Relation
from adoptui.core.rows import chunks
from adoptui.manifests.files import ManifestFile, Place

ELSEWHERE = (
    "It was attached, so change it where your repository holds it. The adoption's export shows what it needs."
)


def files_of(
    entries: Mapping[Adoption, Entry], commit: Commit | None = None
) -> dict[Adoption, list[ManifestFile]]:
    """For the commit that each one awaits, unless one is given."""
    names = _names_used_by([adoption for adoption, entry in entries.items() if entry.is_filled])
    return {
        adoption: list(
            _files(adoption, entry, commit or awaited_commit(adoption), names[adoption.resource_id])
        )
        for adoption, entry in entries.items()
    }


def withdrawn_files(adoption: Adoption) -> list[ManifestFile]:
    """Of one that Git is not to apply. Its objects only serve to find the files."""
    objects = {obj["kind"]: obj for obj in (adoption.control.manifest(), adoption.control.observing())}
    place = place_of(adoption)
    assert place != Place.LISTED
    return [
        ManifestFile(path=cr.file, obj=offered(objects[cr.kind]), place=place, is_foreign=cr.is_foreign)
        for cr in adoption.crs
    ]


def _files(
    adoption: Adoption, entry: Entry, commit: Commit | None, names: dict[str, str]
) -> Iterator[ManifestFile]:
    resource = adoption.resource
    place = f"{resource.region}, account {resource.account.account_id}"
    title = f"{resource.rtype.title} {resource.name} ({place})"
    for obj in entry.objects:
        cr = next(cr for cr in adoption.crs if cr.kind == obj["kind"])
        is_own_kind = cr is adoption.crs[-1]
        kept = entry.kept.message if entry.kept and is_own_kind else ""
        yield ManifestFile(
            path=cr.file,
            title=title,
            obj=obj,
            names=names,
            changes=tuple(changes_for(adoption, commit, obj)) if is_own_kind else (),
            only_in_git=ELSEWHERE if cr.is_foreign else kept,
            is_foreign=cr.is_foreign,
        )


def _names_used_by(adoptions: Sequence[Adoption]) -> defaultdict[int, dict[str, str]]:
    """For each resource, the CRs of the adopted resources that its settings name, by the value that does."""
    names: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for chunk in chunks(adoptions):
        clusters = {adoption.resource_id: adoption.cluster.name for adoption in chunk}
        relations = Relation.objects.filter(resource__in=list(clusters))
        is_named = Q(fingerprint__in=relations.values("fingerprint"))
        is_named |= Q(resource__arn__in=relations.exclude(arn="").values("arn"))
        others = (
            Adoption.objects.filter(is_named).exclude(state__in=ENDED).select_related("resource", "cluster")
        )
        by_key = {key: other for other in others for key in (other.fingerprint, other.resource.arn) if key}
        for relation in relations:
            if other := by_key.get(relation.fingerprint) or by_key.get(relation.arn):
                elsewhere = (
                    "" if other.cluster.name == clusters[relation.resource_id] else f" in {other.cluster}"
                )
                names[relation.resource_id][relation.value] = f"{other.crs[-1]}{elsewhere}"
    return names
