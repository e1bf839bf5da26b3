"""ACK by `AdoptedResource`, from which older controllers create the kind's own CR, the target."""

from collections.abc import Sequence

from adoptui.catalog import AwsResource, ResourceType, get_type
from adoptui.mechanisms import diagnoses
from adoptui.mechanisms.ack import GROUP, GUARDS, Ack, adoption_fields, region_annotation
from adoptui.mechanisms.base import Destination
from adoptui.mechanisms.gates import READ_ONLY_GATE
from adoptui.mechanisms.kinds import ApiKind, KubeObject
from adoptui.mechanisms.observation import Observation, words_of
from adoptui.mechanisms.verdict import Verdict

ADOPTED_RESOURCE = ApiKind(GROUP, "AdoptedResource", "adoptedresources")


class AckAdoptedResource(Ack):
    name = "ack-adopted-resource"
    title = "ACK AdoptedResource"
    gates = (READ_ONLY_GATE,)
    is_indirect = True
    silence_hint = "Controllers on ACK runtime 0.53 or later ignore AdoptedResource: use the mechanism ack."

    @property
    def direct(self) -> Ack:
        return Ack()

    def kinds(self, rtype: ResourceType) -> list[ApiKind]:
        targets = super().kinds(rtype)
        return [ADOPTED_RESOURCE, *targets] if targets else []

    def manifest(self, resource: AwsResource, kind: ApiKind, destination: Destination) -> KubeObject:
        rtype = get_type(resource.type)
        target = self.kinds(rtype)[-1]
        keys = adoption_fields(resource)
        name = keys.pop(rtype.ack_name_key) if rtype.ack_name_key else resource.identity[rtype.identifier_key]
        aws: KubeObject = {"arn" if rtype.ack.by_arn else "nameOrID": name}
        if keys:
            aws["additionalKeys"] = keys
        # The lookup reads the region from this object, and later syncs read it from the target.
        region = region_annotation(resource)
        return {
            "apiVersion": kind.api_version,
            "kind": kind.kind,
            "metadata": destination.metadata(region),
            "spec": {
                "aws": aws,
                "kubernetes": {
                    "group": target.group,
                    "kind": target.kind,
                    "metadata": destination.metadata({**GUARDS, **region}),
                },
            },
        }

    def objects(self, manifest: KubeObject, kinds: Sequence[ApiKind]) -> list[KubeObject]:
        target, metadata = kinds[-1], manifest["spec"]["kubernetes"]["metadata"]
        return [manifest, {"apiVersion": target.api_version, "kind": target.kind, "metadata": metadata}]

    def retain_patch(self, obj: KubeObject) -> KubeObject:
        if obj["kind"] != ADOPTED_RESOURCE.kind:
            return super().retain_patch(obj)
        # The controller may yet create a target from this template.
        patch = super().retain_patch((obj.get("spec") or {}).get("kubernetes") or {})
        return {"spec": {"kubernetes": patch}} if patch else {}

    def verdict(self, observations: Sequence[Observation], resource: AwsResource) -> Verdict:
        if refusal := observations[0].condition("ACK.Adopted", "False"):
            return diagnoses.explain_error(words_of(refusal), resource)
        return super().verdict(observations, resource)
