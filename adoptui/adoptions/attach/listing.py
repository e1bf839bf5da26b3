"""Lists a cluster's CRs. No spec leaves this module, since it can hold secrets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from adoptui.adoptions.delivery.entries import NO_SUBSTITUTION
from adoptui.adoptions.models import DeliveryName
from adoptui.adoptions.preflight.plan import RESERVED_PREFIXES
from adoptui.adoptions.states import Mode
from adoptui.catalog import ResourceType
from adoptui.core.problems import Problem
from adoptui.kube import KubeClient, KubeError
from adoptui.mechanisms import ADOPTION_LABEL, ApiKind, Destination, KubeObject, Mechanism, Observation
from adoptui.mechanisms.ack import GROUP, Ack
from adoptui.mechanisms.adopted_resource import ADOPTED_RESOURCE, AckAdoptedResource
from adoptui.mechanisms.kinds import MANAGED_BY_LABEL, annotations_of, labels_of, value_at
from adoptui.owners.checks import OWNERS_UNKNOWN
from adoptui.owners.keys import Pointer
from adoptui.owners.kubernetes.custom_resources import pointers_of
from adoptui.owners.kubernetes.listings import Holder, holders_of

# What controllers and delivery tools write on a live CR, and no manifest should hold.
NOT_STATED = (
    *RESERVED_PREFIXES,
    "upjet.crossplane.io/",
    "kubectl.kubernetes.io/",
    "kapp.k14s.io/",
    "meta.helm.sh/",
    "helm.toolkit.fluxcd.io/name",
    "kustomize.toolkit.fluxcd.io/name",
    "argocd.argoproj.io/tracking-id",
    "argocd.argoproj.io/instance",
)


@dataclass(frozen=True)
class LiveObject:
    kind: ApiKind
    uid: str
    resource_version: str
    label: str
    seen: Observation


@dataclass
class ExistingCr:
    objects: list[LiveObject]  # one for each of the mechanism's kinds
    mechanism: Mechanism
    types: list[ResourceType]  # those that its kind can hold
    pointers: list[Pointer]
    destination: Destination
    is_ours: bool  # some adoptui wrote it
    is_export: bool
    parent: str  # the object that made it, and would make it again

    def __str__(self) -> str:
        """As a claim's address."""
        place = "/".join(filter(None, (self.destination.namespace, self.destination.name)))
        return f"{self.own.kind.kind}.{self.own.kind.group} {place}"

    @property
    def own(self) -> LiveObject:
        """The kind's own CR."""
        return self.objects[-1]

    @property
    def mode(self) -> Mode:
        return Mode.MANAGE if self.own.seen.may_write else Mode.OBSERVE

    @property
    def applier(self) -> str:
        return self.objects[0].seen.applied_by

    @property
    def delivery(self) -> DeliveryName:
        return DeliveryName.GITOPS if self.applier or self.is_export else DeliveryName.APPLY


@dataclass
class Listing:
    crs: list[ExistingCr] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def list_crs(client: KubeClient, types: Iterable[ResourceType]) -> Listing:
    """Raises KubeError if the cluster is away. A kind that may not be listed is a warning."""
    listing, holders = Listing(), defaultdict(list)
    for holder in holders_of(types):
        holders[holder.kind].append(holder)
    groups = client.groups() & {GROUP, *(kind.group for kind in holders)}
    served = {group: client.served_versions(group) for group in groups}

    def objects_of(kind: ApiKind) -> Iterator[tuple[ApiKind, KubeObject]]:
        if version := served.get(kind.group, {}).get(kind.plural):
            kind = replace(kind, version=version)
            try:
                yield from ((kind, obj) for obj in client.each(kind))
            except KubeError as error:
                if error.is_transient:
                    raise
                message = f"{kind.crd_name} could not be listed, so none of them is attached. {error.message}"
                listing.warnings.append(Problem(OWNERS_UNKNOWN, "cluster", message))

    sources = {_source_key(obj): (kind, obj) for kind, obj in objects_of(ADOPTED_RESOURCE) if _is_ours(obj)}
    for kind, alike in holders.items():
        listing.crs += [_existing(*found, alike, sources) for found in objects_of(kind)]
    return listing


def _existing(
    kind: ApiKind,
    obj: KubeObject,
    holders: Sequence[Holder],
    sources: Mapping[tuple[str, ...], tuple[ApiKind, KubeObject]],
) -> ExistingCr:
    """`sources` are the AdoptedResources that adoptui wrote."""
    mechanism, found = holders[0].mechanism, [(kind, obj)]
    if isinstance(mechanism, Ack) and (source := sources.get(_source_key(obj))):
        mechanism, found = AckAdoptedResource(), [source, *found]
    _, first = found[0]
    parents = (owner for owner in first["metadata"].get("ownerReferences") or () if owner.get("controller"))
    return ExistingCr(
        objects=[_live(*each, mechanism, holders[0].rtype) for each in found],
        mechanism=mechanism,
        types=[holder.rtype for holder in holders],
        pointers=[pointer for h in holders for pointer in pointers_of(obj, h.mechanism, h.rtype)],
        destination=_destination(first),
        is_ours=_is_ours(first),
        is_export=_is_ours(first) and NO_SUBSTITUTION.items() <= annotations_of(first).items(),
        parent=next((f"{owner['kind']} {owner['name']}" for owner in parents), ""),
    )


def _live(kind: ApiKind, obj: KubeObject, mechanism: Mechanism, rtype: ResourceType) -> LiveObject:
    metadata, label = obj["metadata"], labels_of(obj).get(ADOPTION_LABEL, "")
    return LiveObject(
        kind, metadata["uid"], metadata["resourceVersion"], label, mechanism.observe(obj, rtype)
    )


def _destination(obj: KubeObject) -> Destination:
    """A team's annotations may hold anything, so only those that steer an ACK controller are kept."""
    annotations = {k: v for k, v in annotations_of(obj).items() if _is_ours(obj) or f".{GROUP}/" in k}
    config = value_at(obj, ("spec", "providerConfigRef")) or {}
    return Destination(
        name=obj["metadata"]["name"],
        namespace=obj["metadata"].get("namespace", ""),
        labels=_stated(labels_of(obj)),
        annotations=_stated(annotations),
        provider_config="/".join(filter(None, (config.get("kind"), config.get("name")))),
    )


def _stated(pairs: Mapping[str, str]) -> dict[str, str]:
    return {key: value for key, value in pairs.items() if not key.startswith(NOT_STATED)}


def _is_ours(obj: KubeObject) -> bool:
    return ADOPTION_LABEL in labels_of(obj) and labels_of(obj).get(MANAGED_BY_LABEL) == "adoptui"


def _source_key(obj: KubeObject) -> tuple[str, ...]:
    """The same for an AdoptedResource and for the CR that was made from it."""
    metadata = obj["metadata"]
    return metadata.get("namespace", ""), metadata["name"], labels_of(obj).get(ADOPTION_LABEL, "")
