"""Reads the live CRs of many adoptions, in whichever way asks less of the cluster."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.jobs.threads import map_in_threads
from adoptui.mechanisms import ADOPTION_LABEL, ApiKind, KubeObject

MAX_FETCHED = 10  # of one kind; more are listed
MAX_LISTED_FOR_EACH = 20  # that is wanted
THREADS = 4


def live_objects(adoptions: Iterable[Adoption]) -> dict[Adoption, KubeObject | None]:
    """Raises KubeError."""
    by_kind: defaultdict[tuple[int, ApiKind], list[CustomResource]] = defaultdict(list)
    for adoption in adoptions:
        by_kind[adoption.cluster_id, adoption.crs[-1].api_kind].append(adoption.crs[-1])
    live: dict[Adoption, KubeObject | None] = {}
    for alike in by_kind.values():
        listed = _listed(alike) if _is_worth_listing(alike) else {}
        others = [cr for cr in alike if cr.uid not in listed]
        fetched = dict(zip(others, map_in_threads(CustomResource.fetch, others, THREADS), strict=True))
        live |= {cr.adoption: listed.get(cr.uid) or fetched[cr] for cr in alike}
    return live


def _is_worth_listing(alike: Sequence[CustomResource]) -> bool:
    cr = alike[0]
    known = CustomResource.objects.filter(active=True, cluster=cr.cluster_id, group=cr.group, kind=cr.kind)
    return len(alike) > MAX_FETCHED and len(alike) * MAX_LISTED_FOR_EACH >= known.count()


def _listed(alike: Sequence[CustomResource]) -> dict[str, KubeObject]:
    uids, objects = {cr.uid for cr in alike}, alike[0].client.each(alike[0].api_kind, ADOPTION_LABEL)
    return {obj["metadata"]["uid"]: obj for obj in objects if obj["metadata"]["uid"] in uids}
