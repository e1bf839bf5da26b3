"""The Kubernetes kinds that stand for the catalog's types."""

from dataclasses import dataclass

from adoptui.catalog import ResourceType

ACK_DOMAIN = "services.k8s.aws"


@dataclass(frozen=True)
class Kind:
    group: str
    version: str
    name: str
    plural: str
    namespaced: bool = True

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}"

    @property
    def crd_name(self) -> str:
        return f"{self.plural}.{self.group}"

    def path(self, namespace: str | None = None, name: str | None = None) -> str:
        scope = f"/namespaces/{namespace}" if namespace and self.namespaced else ""
        return f"/apis/{self.api_version}{scope}/{self.plural}" + (f"/{name}" if name else "")


ADOPTED_RESOURCE = Kind(ACK_DOMAIN, "v1alpha1", "AdoptedResource", "adoptedresources")


def ack_kind(rtype: ResourceType) -> Kind:
    return Kind(f"{rtype.service}.{ACK_DOMAIN}", "v1alpha1", rtype.kind, rtype.ack.plural)


def crossplane_kinds(rtype: ResourceType) -> list[Kind]:
    """The namespaced kind, then the cluster-scoped one."""
    if not (mapping := rtype.crossplane):
        return []
    return [
        Kind(f"{mapping.group}.aws.m.upbound.io", "v1beta1", mapping.kind, mapping.plural),
        Kind(f"{mapping.group}.aws.upbound.io", "v1beta1", mapping.kind, mapping.plural, namespaced=False),
    ]
