"""Promotes and demotes Crossplane's CRs."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import datetime
from typing import cast

from adoptui.catalog import AwsResource, ResourceType
from adoptui.catalog.arguments import Arguments, arguments_of
from adoptui.catalog.field_types import ANY_KEY, Shape, shape_of
from adoptui.catalog.handover import Controller
from adoptui.catalog.provider_rules import rules_of
from adoptui.core.problems import Problem
from adoptui.mechanisms import fields
from adoptui.mechanisms.comparison import AwsState
from adoptui.mechanisms.control import crossplane_checks, init_provider
from adoptui.mechanisms.control.base import Control, Facts
from adoptui.mechanisms.control.for_provider import for_provider, hashes_in
from adoptui.mechanisms.control.references import holding_references, references_in, with_references
from adoptui.mechanisms.crossplane import GROUP_SUFFIXES
from adoptui.mechanisms.kinds import HANDOVER_ANNOTATION, REDACTED_ANNOTATION, KubeObject
from adoptui.mechanisms.observation import Observation
from adoptui.mechanisms.reach import provider_version

OBSERVING = ["Observe"]
# Without LateInitialize, the provider adds nothing to what was confirmed.
MANAGING = ["Observe", "Update"]
FIRST_THAT_MANAGES = (1, 20, 0)  # older providers reject those policies, but only after the dry run
FIRST_WITHOUT_HASHES = (2, 0, 0)  # also the first with namespaced kinds


class CrossplaneControl(Control):
    controller: Controller = "crossplane"
    observes_by_itself = True
    kept_fields = ("writeConnectionSecretToRef", "publishConnectionDetailsTo")
    state_paths = (("spec", "forProvider"), ("spec", "initProvider"))
    guard_paths = (("spec", "managementPolicies"), ("spec", "deletionPolicy"))

    def __init__(self, resource: AwsResource, manifest: KubeObject, plain: Sequence[str] = ()) -> None:
        super().__init__(resource, manifest, plain)
        self._arguments, self._rules = arguments_of(self.rtype) or Arguments(), rules_of(self.rtype)

    def stated(self, obj: KubeObject) -> KubeObject:
        return cast(KubeObject, init_provider.merged(*_halves(obj)))

    def observed(self, obj: KubeObject) -> KubeObject:
        return (obj.get("status") or {}).get("atProvider") or {}

    def left_in(self, obj: KubeObject) -> list[str]:
        enforced, initial = _halves(obj)
        return sorted(set(init_provider.paths_only_in(initial, enforced)))

    def left_to_writers(self, obj: KubeObject) -> list[str]:
        unchecked = self._unchecked(self.stated(obj))
        return [path for path in self.left_in(obj) if path not in unchecked]

    def enforced_in(self, obj: KubeObject) -> list[str]:
        """Terraform resets an argument that is left out, unless it computes it."""
        enforced, initial = _halves(obj)
        is_spared = self._arguments.computed | initial.keys()
        return [name for name in self.marks.shape if name in enforced or name not in is_spared]

    def filled(self, obj: KubeObject, schema: KubeObject, aws: AwsState | None = None) -> KubeObject:
        state = for_provider(self.observed(obj), schema, self._arguments, self._rules, aws)
        return cast(KubeObject, with_references(state, self.stated(obj)) | self._identity())

    def manifest(
        self, state: KubeObject | None = None, *, manage: bool = False, left: Sequence[str] = ()
    ) -> KubeObject:
        obj = deepcopy(self._manifest)
        obj["metadata"]["annotations"].pop(HANDOVER_ANNOTATION, None)
        state = state or self._bare(self._manifest)
        ignored = [*left, *self._unchecked(state), *self._rules.not_in_aws] if manage else []
        enforced, initial = init_provider.split(state, ignored)
        obj["spec"].pop("initProvider", None)
        obj["spec"] |= {
            "managementPolicies": list(MANAGING if manage else OBSERVING),
            "forProvider": enforced,
        }
        obj["spec"] |= {"initProvider": initial} if initial else {}
        return obj

    def patch(
        self, obj: KubeObject, state: KubeObject | None, *, manage: bool, mark: str, left: Sequence[str] = ()
    ) -> KubeObject:
        wanted = self.manifest(state or self._bare(obj), manage=manage, left=left)["spec"]
        spec = {name: wanted[name] for name in ("managementPolicies", "deletionPolicy") if name in wanted}
        enforced, initial = _halves(obj)
        spec["forProvider"] = fields.merge_patch(enforced, wanted["forProvider"])
        spec["initProvider"] = wanted.get("initProvider") and fields.merge_patch(
            initial, wanted["initProvider"]
        )
        return {
            "metadata": {"annotations": {HANDOVER_ANNOTATION: mark, REDACTED_ANNOTATION: None}},
            "spec": spec,
        }

    def has_answered(self, seen: Observation, generation_before: int) -> bool | None:
        if not seen.synced_generation:  # providers on a runtime before 1.20 do not report it
            return None
        return seen.synced_generation >= seen.generation and (seen.generation != generation_before or None)

    def observed_at(self, obj: KubeObject, settled_generation: int) -> datetime | None:
        """A later poll that found nothing new has left no trace."""
        managers = obj["metadata"].get("managedFields") or ()
        times = [entry["time"] for entry in managers if "f:status" in entry.get("fieldsV1", {})]
        return max(map(datetime.fromisoformat, times), default=None)

    def errors(self, facts: Facts) -> Iterator[Problem]:
        version = self._provider_version(facts)
        if version and version < FIRST_THAT_MANAGES:
            message = (
                f"The provider is v{'.'.join(map(str, version))}, and only v1.20.0 and later can update a "
                "resource without the right to create or delete it. Upgrade the provider."
            )
            yield Problem("provider_too_old", "cluster", message)
        yield from crossplane_checks.refusals_of_kind(self.rtype)
        yield from crossplane_checks.refusals_of_resource(self.rtype, facts, has_tags=self.has_tags)
        if version and version >= FIRST_WITHOUT_HASHES:  # these reset what is left out
            for path in hashes_in(self.observed(facts.obj), self._rules):
                message = (
                    f"Crossplane reports {path} as a hash. Retry the adoption, so that it reads it anew."
                )
                yield Problem(crossplane_checks.UNREADABLE, path, message)

    def warnings(self, facts: Facts) -> Iterator[Problem]:
        message = (
            "If this resource is deleted in AWS, Crossplane creates it again, unless one of its arguments "
            "can be set only at creation. Demote or release it before you delete it."
        )
        yield Problem("recreates", "", message)
        observed = self.observed(facts.obj)
        left_out = (*self._rules.leave_out, *hashes_in(observed, self._rules))
        if paths := [path for path in left_out if fields.values_at(observed, path)]:
            message = f"Left out of forProvider, so Crossplane leaves them as they are: {', '.join(paths)}."
            yield Problem("not_copied", "", message)
        if paths := self._unchecked(facts.filled):
            message = (
                f"adoptui cannot check {', '.join(paths)} for keys that were deleted in AWS. "
                "That goes into initProvider, so Crossplane does not enforce it."
            )
            yield Problem("not_enforced", "", message)
        if paths := sorted({path for path in references_in(facts.filled) if path.endswith("SecretRef")}):
            message = (
                f"The provider writes the value of {', '.join(paths)} to AWS. It must be the present one."
            )
            yield Problem("secret_written", "", message)
        if not self._provider_version(facts):
            message = "adoptui cannot see the provider's version. One before v1.20.0 will report an error."
            yield Problem("provider_unconfirmed", "cluster", message)

    def added_tags(self, facts: Facts) -> dict[str, str | None]:
        if "tags" not in self._arguments.maps:
            return {}
        obj = facts.obj
        return {
            "crossplane-kind": f"{obj['kind']}.{obj['apiVersion'].partition('/')[0]}".lower(),
            "crossplane-name": obj["metadata"]["name"],
            "crossplane-providerconfig": (obj["spec"].get("providerConfigRef") or {}).get("name"),
        }

    def why_not_leave(self, path: str, facts: Facts) -> str | None:
        if self._arguments.framework:
            return "For this kind, Crossplane enforces initProvider too. Stop that writer first."
        if (whole := init_provider.whole_list(path, self._arguments)) != path:
            return f"Crossplane cannot ignore one field of an item in {whole}. Stop that writer first."
        return None

    def _unchecked(self, state: KubeObject) -> list[str]:
        if self._arguments.framework:  # refused, since initProvider would not help
            return []
        return init_provider.unchecked_maps(state, self._arguments, self._rules)

    def _bare(self, obj: KubeObject) -> KubeObject:
        return holding_references(self.stated(obj)) | self._identity()

    def _provider_version(self, facts: Facts) -> tuple[int, ...] | None:
        """As its Deployment says, or else the least that the CR proves."""
        group, _, suffix = facts.obj["apiVersion"].partition("/")[0].partition(".")
        if suffix == GROUP_SUFFIXES["namespaced"]:
            return FIRST_WITHOUT_HASHES
        least = FIRST_THAT_MANAGES if Observation.of(facts.obj).synced_generation else None
        return provider_version(facts.deployments, group) or least

    def _identity(self) -> KubeObject:
        """These stay as they were sent: the provider may report a name as an ARN."""
        keys = {"region", *(self.rtype.crossplane.for_provider if self.rtype.crossplane else ())}
        return {name: value for name, value in self.stated(self._manifest).items() if name in keys}


def _halves(obj: KubeObject) -> tuple[KubeObject, KubeObject]:
    return obj["spec"].get("forProvider") or {}, obj["spec"].get("initProvider") or {}


def for_provider_schema(crd: KubeObject, version: str, rtype: ResourceType) -> KubeObject:
    """The CRD's own. Where that takes any field at all, the catalog's stands in."""
    schema: KubeObject = next(
        (v["schema"]["openAPIV3Schema"] for v in crd["spec"]["versions"] if v["name"] == version), {}
    )
    for name in ("spec", "forProvider"):
        schema = schema.get("properties", {}).get(name, {})
    if schema.get("properties") and not schema.get("x-kubernetes-preserve-unknown-fields"):
        return schema
    return _as_schema(shape_of(rtype, "crossplane"))


def _as_schema(shape: Shape) -> KubeObject:
    if isinstance(shape, str) or ANY_KEY in shape:
        return {}
    return {"properties": {name: _as_schema(inner) for name, inner in shape.items()}}
