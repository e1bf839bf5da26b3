"""Crossplane: a managed resource that only observes."""

import re
from collections.abc import Sequence

from adoptui.catalog import GLOBAL, AwsResource, ResourceType, get_type
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.reading import evaluate_on
from adoptui.catalog.schema import CrossplaneMapping
from adoptui.core.problems import Problem
from adoptui.mechanisms import diagnoses
from adoptui.mechanisms.base import Destination, Mechanism, is_same_arn, refusal_of_all, refusals
from adoptui.mechanisms.kinds import ApiKind, KubeObject, annotations_of
from adoptui.mechanisms.observation import Observation, words_of
from adoptui.mechanisms.target import Target
from adoptui.mechanisms.verdict import Diagnosis, Outcome, Verdict, failed

EXTERNAL_NAME = "crossplane.io/external-name"
PAUSED = "crossplane.io/paused"
GROUP_SUFFIXES = {"namespaced": "aws.m.upbound.io", "cluster": "aws.upbound.io"}
PROVIDER_CONFIG_KINDS = ("ClusterProviderConfig", "ProviderConfig")
READING = {"Observe", "LateInitialize"}  # the policies that write nothing to AWS

REPLACEMENT = re.compile(r"requires replacing")
REPLACED_FIELD = re.compile(r'argument \\?"([^"\\]+)')
WAS_EMPTY = re.compile(r'requires replacing.*argument \\?"(\w+)[^"]*" from \\?"\\?" to')
NAME_COMPLAINT = re.compile(r"external.name|format of (ID|resource)", re.IGNORECASE)
WANTED_FORMAT = re.compile(r"(?:format|follow|expect\w+)\W+(?:of\W+)?([\w-]+(?:[/:,|][\w-]+)+)(?!.*expect)")

AWAITING_OBSERVATION = Verdict(
    Outcome.PENDING,
    Diagnosis(
        "awaiting_observation",
        "Crossplane accepted the resource but has not reported what it observed. It does so at its next "
        "poll, ten minutes apart by default.",
        "Wait for that poll. The adoption is verified as soon as the status is filled.",
    ),
)


class Crossplane(Mechanism):
    name = "crossplane"
    controller = "crossplane"
    uses_provider_config = True
    retention_hint = (
        "Write out its spec.managementPolicies without Delete, as in Observe, Create, Update, LateInitialize."
    )

    def __init__(self, scope: str) -> None:
        self.scope = scope
        self.title = "Crossplane" if scope == "namespaced" else "Crossplane (cluster-scoped)"

    def kinds(self, rtype: ResourceType) -> list[ApiKind]:
        if (mapping := rtype.crossplane) is None:
            return []
        group = f"{mapping.group}.{GROUP_SUFFIXES[self.scope]}"
        return [ApiKind(group, mapping.kind, mapping.plural, namespaced=self.scope == "namespaced")]

    def manifest(self, resource: AwsResource, kind: ApiKind, destination: Destination) -> KubeObject:
        mapping = _mapping(resource)
        for_provider = {"region": resource.region} if mapping.has_region else {}
        for parameter, expression in mapping.for_provider.items():
            if value := evaluate_on(expression, resource):
                for_provider[parameter] = value
        spec: KubeObject = {**self._guards(), "forProvider": for_provider}
        if destination.provider_config:
            config_kind, _, name = destination.provider_config.rpartition("/")
            spec["providerConfigRef"] = {"name": name}
            if kind.namespaced:
                spec["providerConfigRef"]["kind"] = config_kind or PROVIDER_CONFIG_KINDS[0]
        return {
            "apiVersion": kind.api_version,
            "kind": kind.kind,
            "metadata": destination.metadata({EXTERNAL_NAME: external_name(resource)}),
            "spec": spec,
        }

    def retain_patch(self, obj: KubeObject) -> KubeObject:
        patch: KubeObject = {} if self._is_guarded(obj) else {"spec": self._guards()}
        if PAUSED in annotations_of(obj):  # a paused resource would keep its finalizer for ever
            patch["metadata"] = {"annotations": {PAUSED: None}}
        return patch

    def is_managing(self, obj: KubeObject) -> bool:
        return bool({"*", "Update"} & _policies_of(obj))

    def target(self, obj: KubeObject, rtype: ResourceType) -> Target:
        seen, spec, status = self.observe(obj, rtype), obj.get("spec") or {}, obj.get("status") or {}
        arguments = {**(spec.get("forProvider") or {}), **(status.get("atProvider") or {})}
        names = dict.fromkeys(filter(None, (seen.ids.get("id"), annotations_of(obj).get(EXTERNAL_NAME))))
        region = seen.region or arguments.get("region")
        return Target(region, terraform_ids=list(names), terraform_arguments=arguments)

    def identity_fields(self, rtype: ResourceType) -> list[str]:
        return ["region", *rtype.crossplane.for_provider] if rtype.crossplane else []

    def observe(self, obj: KubeObject, rtype: ResourceType) -> Observation:
        observed = (obj.get("status") or {}).get("atProvider") or {}
        observed_id = rtype.crossplane.observed_id if rtype.crossplane else None
        terraform_id = str(observed.get("id") or evaluate(observed_id, observed) or "")
        arn = observed.get("arn") or (terraform_id if terraform_id.startswith("arn:") else "")
        is_own_arn = rtype.read.arn and rtype.crossplane and rtype.crossplane.reports_arn
        return Observation.of(
            obj,
            guarded=self._is_guarded(obj),
            retained=_retains(obj.get("spec") or {}),
            may_write=not _policies_of(obj) <= READING,
            arn=arn if is_own_arn else "",
            region=observed.get("region") or "",
            ids={"id": terraform_id} if terraform_id else {},
            vanished=not self._is_guarded(obj) and _has_vanished(obj),
        )

    def verdict(self, observations: Sequence[Observation], resource: AwsResource) -> Verdict:
        (seen,) = observations
        if seen.vanished:
            return failed(diagnoses.not_found_in_aws(resource, who="Crossplane"))
        # Ready=True can outlast a failed sync, so errors are read first.
        if error := seen.condition("Synced", "False") or seen.condition("LastAsyncOperation", "False"):
            return _explain_error(words_of(error), resource)
        if seen.arn and not is_same_arn(resource, seen.arn):
            return _bound_to_another(seen, resource, seen.arn)
        if seen.region and resource.region not in (GLOBAL, seen.region):
            return failed(diagnoses.wrong_resource(resource, f"{resource.name} in {seen.region}"))
        if not seen.conditions:
            return diagnoses.NO_ANSWER_YET
        if unready := seen.condition("Ready", "False"):
            return diagnoses.not_ready(Outcome.PENDING, words_of(unready))
        if not (seen.condition("Ready", "True") and seen.condition("Synced", "True")):
            return AWAITING_OBSERVATION
        if seen.arn or seen.ids.get("id") == terraform_id_of(resource):
            return Verdict(Outcome.CONFIRMED)
        mapping = _mapping(resource)
        if seen.ids and (mapping.terraform_id or not mapping.separator):  # else the ID is more than we know
            return _bound_to_another(seen, resource, seen.ids["id"])
        return diagnoses.UNVERIFIABLE

    def errors(self, resource: AwsResource) -> list[Problem]:
        problems = refusals(_mapping(resource).refuse, resource)
        if not problems and not external_name(resource):
            message = f"AWS did not report the ID by which Crossplane knows {resource.name}. Scan again."
            problems.append(Problem("unsupported_resource", "mechanism", message))
        return problems

    def refusal(self, rtype: ResourceType) -> str | None:
        if rtype.crossplane is None:
            return rtype.unavailable or "Crossplane's AWS provider has no kind for it."
        return rtype.unavailable or refusal_of_all(rtype.crossplane.refuse)

    def caution(self, rtype: ResourceType) -> str | None:
        return rtype.crossplane.caution if rtype.crossplane else None

    def _guards(self) -> KubeObject:
        orphan = {"deletionPolicy": "Orphan"} if self.scope == "cluster" else {}
        return {"managementPolicies": ["Observe"], **orphan}

    def _is_guarded(self, obj: KubeObject) -> bool:
        spec = obj.get("spec") or {}
        return all(spec.get(field) == value for field, value in self._guards().items())


def _policies_of(obj: KubeObject) -> set[str]:
    return set((obj.get("spec") or {}).get("managementPolicies", ["*"]))


def _retains(spec: KubeObject) -> bool:
    policies = spec.get("managementPolicies", ["*"])
    return "Delete" not in policies and ("*" not in policies or spec.get("deletionPolicy") == "Orphan")


def external_name(resource: AwsResource) -> str:
    return evaluate_on(_mapping(resource).external_name, resource) or ""


def terraform_id_of(resource: AwsResource) -> str:
    return evaluate_on(_mapping(resource).terraform_id, resource) or external_name(resource)


def _mapping(resource: AwsResource) -> CrossplaneMapping:
    mapping = get_type(resource.type).crossplane
    if mapping is None:
        raise LookupError(f"{resource.type} has no Crossplane kind")
    return mapping


def _has_vanished(obj: KubeObject) -> bool:
    """With no resource to compare with, Terraform finds every argument empty, and refuses to replace it."""
    status = obj.get("status") or {}
    messages = (c.get("message") or "" for c in status.get("conditions") or () if c.get("status") == "False")
    if not (found := next(filter(None, map(WAS_EMPTY.search, messages)), None)):
        return False
    # The same words follow an edit that gives a value to an argument which had none.
    stated, observed = (
        {name.lower(): value for name, value in (state or {}).items()}
        for state in ((obj.get("spec") or {}).get("forProvider"), status.get("atProvider"))
    )
    name = found[1].replace("_", "")
    return name not in stated or observed.get(name) not in (None, "", [], {})


def _bound_to_another(seen: Observation, resource: AwsResource, bound: str) -> Verdict:
    """A provider that only observes creates nothing, and another account or region is a fault of its own."""
    is_same_place = not seen.arn or seen.arn.split(":")[3:5] == resource.arn.split(":")[3:5]
    explain = diagnoses.recreated if not seen.guarded and is_same_place else diagnoses.wrong_resource
    return failed(explain(resource, bound))


def _explain_error(words: str, resource: AwsResource) -> Verdict:
    if REPLACEMENT.search(words):
        fields = ", ".join(REPLACED_FIELD.findall(words)) or "a field"
        return failed(
            Diagnosis(
                "replacement_refused",
                f"Crossplane wants to replace the resource because {fields} differs, and refused to: {words}",
                f"Make {fields} match AWS, or release this adoption and adopt with ACK. Do not allow the "
                "replacement: it would destroy the resource.",
            )
        )
    if NAME_COMPLAINT.search(words) and (wanted := WANTED_FORMAT.search(words)):
        return failed(
            Diagnosis(
                "external_name_rejected",
                f"The provider rejects the external name: {words}",
                f"Set the annotation {EXTERNAL_NAME} to {spell_out(wanted[1], resource)}.",
            )
        )
    return diagnoses.explain_error(words, resource)


def spell_out(wanted_format: str, resource: AwsResource) -> str:
    """Fill a provider's format, such as `cluster-name/service-name`, with the resource's own values."""
    rtype = get_type(resource.type)
    values = {key.lower(): value for key, value in resource.identity.items()}
    values.setdefault(rtype.kind.lower(), resource.identity[rtype.identifier_key])

    def value_for(placeholder: re.Match[str]) -> str:
        word = re.sub(r"[-_]", "", placeholder[0]).lower()
        return values.get(word) or values.get(word.removesuffix("name")) or placeholder[0]

    return re.sub(r"[\w-]+", value_for, wanted_format)
