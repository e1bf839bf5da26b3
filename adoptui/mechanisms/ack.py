"""ACK by annotation: the kind's own CR, with no spec."""

import json
from collections.abc import Sequence
from typing import Any

from adoptui.catalog import GLOBAL, AwsResource, ResourceType, get_type
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.reading import evaluate_on
from adoptui.core.problems import Problem
from adoptui.mechanisms import diagnoses
from adoptui.mechanisms.base import Destination, Mechanism, is_same_arn, refusal_of_all, refusals
from adoptui.mechanisms.gates import ADOPTION_GATE, READ_ONLY_GATE
from adoptui.mechanisms.kinds import ApiKind, KubeObject, annotations_of
from adoptui.mechanisms.observation import Observation, words_of
from adoptui.mechanisms.target import Target
from adoptui.mechanisms.verdict import Outcome, Verdict, failed

GROUP = "services.k8s.aws"
ADOPTED = f"{GROUP}/adopted"
ADOPTION_FIELDS = f"{GROUP}/adoption-fields"
ADOPTION_POLICY = f"{GROUP}/adoption-policy"
DELETION_POLICY = f"{GROUP}/deletion-policy"
IGNORE_FIELD_DRIFT = f"{GROUP}/ignore-field-drift"
READ_ONLY = f"{GROUP}/read-only"
REGION = f"{GROUP}/region"

GUARDS = {READ_ONLY: "true", DELETION_POLICY: "retain"}
ROUTINE_WAITING = ("Resource not synced", "Late initialization")


def region_annotation(resource: AwsResource) -> dict[str, str]:
    return {} if resource.region == GLOBAL else {REGION: resource.region}


def adoption_fields(resource: AwsResource) -> dict[str, str]:
    mapping = get_type(resource.type).ack
    fields = {name: value for name, value in resource.identity.items() if name not in mapping.ignores}
    fields |= {name: evaluate_on(field.value, resource) for name, field in mapping.other_fields.items()}
    return {name: value for name, value in sorted(fields.items()) if value}


def _stated_adoption_fields(obj: KubeObject) -> dict[str, Any]:
    try:
        fields = json.loads(annotations_of(obj).get(ADOPTION_FIELDS, "{}"))
    except (ValueError, RecursionError):  # the controller can make nothing of it either
        return {}
    return fields if isinstance(fields, dict) else {}


class Ack(Mechanism):
    name = "ack"
    title = "ACK"
    controller = "ack"
    covers_parts = True
    retention_hint = (
        f"Give it the annotation {DELETION_POLICY}: retain. Without that, only a default of its namespace or "
        "its controller can keep the resource."
    )
    gates: tuple[str, ...] = (ADOPTION_GATE, READ_ONLY_GATE)

    def kinds(self, rtype: ResourceType) -> list[ApiKind]:
        return [ApiKind(f"{rtype.service}.{GROUP}", rtype.kind, rtype.ack.plural)] if rtype.ack.plural else []

    def manifest(self, resource: AwsResource, kind: ApiKind, destination: Destination) -> KubeObject:
        annotations = {
            ADOPTION_POLICY: "adopt",
            ADOPTION_FIELDS: json.dumps(adoption_fields(resource), ensure_ascii=False),
            **GUARDS,
            **region_annotation(resource),
        }
        # Even an empty spec would trip the CRD's required fields.
        return {
            "apiVersion": kind.api_version,
            "kind": kind.kind,
            "metadata": destination.metadata(annotations),
        }

    def retain_patch(self, obj: KubeObject) -> KubeObject:
        return {} if GUARDS.items() <= annotations_of(obj).items() else {"metadata": {"annotations": GUARDS}}

    def is_managing(self, obj: KubeObject) -> bool:
        return annotations_of(obj).get(READ_ONLY, "").lower() != "true"

    def target(self, obj: KubeObject, rtype: ResourceType) -> Target:
        seen = self.observe(obj, rtype)
        region = seen.region or annotations_of(obj).get(REGION)
        if rtype.ack.status_identity.keys() & seen.ids.keys():
            return Target(region, seen.account_id, status_ids=seen.ids)
        identity = {**(obj.get("spec") or {}), **_stated_adoption_fields(obj), **seen.ids}
        domain = (obj.get("status") or {}).get("domainName")
        if rtype.name == "route53.RecordSet" and domain:  # its spec has only the subdomain
            identity["name"] = domain.replace("\\052", "*").removesuffix(".")
        return Target(region, seen.account_id, identity=identity)

    def identity_fields(self, rtype: ResourceType) -> list[str]:
        return list(rtype.ack_keys)

    def observe(self, obj: KubeObject, rtype: ResourceType) -> Observation:
        status = obj.get("status") or {}
        bound = status.get("ackResourceMetadata") or {}
        places = ((obj.get("spec") or {}, rtype.ack.spec_identity), (status, rtype.ack.status_identity))
        ids = {key: evaluate(at, part) for part, fields in places for key, at in fields.items()}
        return Observation.of(
            obj,
            guarded=not self.retain_patch(obj),
            retained=annotations_of(obj).get(DELETION_POLICY) == "retain",
            may_write=self.is_managing(obj),
            marked_adopted=annotations_of(obj).get(ADOPTED) == "true",
            arn=(rtype.ack.reports_arn and rtype.read.arn and bound.get("arn")) or "",
            account_id=bound.get("ownerAccountID") or "",
            region=bound.get("region") or "",
            ids={key: str(value) for key, value in ids.items() if value},
        )

    def verdict(self, observations: Sequence[Observation], resource: AwsResource) -> Verdict:
        seen = observations[-1]
        is_bound = seen.is_bound
        if is_bound and (other := _other_resource(seen, resource)):
            explain = diagnoses.wrong_resource if seen.marked_adopted else diagnoses.created_instead
            return failed(explain(resource, other))
        if terminal := seen.condition("ACK.Terminal", "True"):
            return diagnoses.explain_error(words_of(terminal), resource, final=True)
        if recoverable := seen.condition("ACK.Recoverable", "True"):
            return diagnoses.explain_error(words_of(recoverable), resource)
        if seen.condition("ACK.ResourceSynced", "True"):
            return Verdict(Outcome.CONFIRMED) if is_bound else diagnoses.UNVERIFIABLE
        if unsynced := seen.condition("ACK.ResourceSynced", "False", "Unknown"):
            words = words_of(unsynced)
            is_routine = not words or words.startswith(ROUTINE_WAITING)
            # A controller tells of a busy resource in `message` alone, such as a database that is stopped.
            is_busy = is_bound and unsynced["status"] == "False" and not unsynced["reason"]
            if is_routine or (is_busy and not diagnoses.DENIED.search(words)):
                outcome = Outcome.SETTLING if is_bound else Outcome.PENDING
                return diagnoses.not_ready(outcome, words or "it is not synced.")
            return diagnoses.explain_error(words, resource)
        return diagnoses.NO_ANSWER_YET

    def errors(self, resource: AwsResource) -> list[Problem]:
        return refusals(get_type(resource.type).ack.refuse, resource)

    def refusal(self, rtype: ResourceType) -> str | None:
        if rtype.part_of and (whole := rtype.keys[rtype.part_of].refers_to):
            return f"ACK has no kind for it: it is adopted with its {get_type(whole).title}."
        return rtype.unavailable or refusal_of_all(rtype.ack.refuse)

    def caution(self, rtype: ResourceType) -> str | None:
        return rtype.ack.caution


def _other_resource(seen: Observation, resource: AwsResource) -> str | None:
    """Describes what the controller bound, unless it is the resource that was meant."""
    bound = seen.arn or ", ".join(seen.ids.values())
    if seen.arn and not is_same_arn(resource, seen.arn):
        return bound
    if not seen.ids.items() <= resource.identity.items():
        return ", ".join(seen.ids.values())
    # An S3 ARN, or a bare ID, says nothing of account or region.
    if seen.account_id and seen.account_id != resource.account_id:
        return f"{bound} in account {seen.account_id}"
    if seen.region and resource.region not in (GLOBAL, seen.region):
        return f"{bound} in {seen.region}"
    return None
