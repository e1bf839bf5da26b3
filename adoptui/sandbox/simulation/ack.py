"""One ACK kind's reconciler: adoption by annotation, a few updates, and deletion."""

import json

from botocore.exceptions import ClientError

from adoptui.catalog import AwsResource, ResourceType
from adoptui.sandbox.deployments import Gates, read_gates
from adoptui.sandbox.kinds import ACK_DOMAIN, ack_kind
from adoptui.sandbox.kube import Json, KubeError
from adoptui.sandbox.simulation import ack_conditions as conditions
from adoptui.sandbox.simulation.account import Account
from adoptui.sandbox.simulation.ack_fields import filled_spec, identity_status, keys_on, resource_metadata
from adoptui.sandbox.simulation.ack_reading import DEFAULT_KEYS, CallFailed, Place, read_one
from adoptui.sandbox.simulation.live_object import LiveObject
from adoptui.sandbox.simulation.manager import TryAgain
from adoptui.sandbox.simulation.settings import add_own_tags, enforce

ADOPTED = f"{ACK_DOMAIN}/adopted"
POLICIES = ("adopt", "adopt-or-create")
# These show ResourceSynced=False for a moment on their way to success, even when read-only.
LATE_INITIALIZING = {"applicationautoscaling.ScalableTarget"}
GO_TYPE_NAMES = {int: "number", float: "number", bool: "bool", list: "array", dict: "object", str: "string"}


class Terminal(Exception):
    """A fault in the CR. The controller reports it once and does not try again."""


def finalizer_of(rtype: ResourceType) -> str:
    return f"finalizers.{ack_kind(rtype).group}/{rtype.kind}"


class AckReconciler:
    wakes_on_annotations = False

    def __init__(self, account: Account, rtype: ResourceType) -> None:
        self._account = account
        self._rtype = rtype
        self._finalizer = finalizer_of(rtype)
        # UID -> the generation that we wrote. Reconciling that again would only overwrite a test's edits.
        self._settled: dict[str, int] = {}

    def reconcile(self, cr: LiveObject) -> None:
        if self._settled.pop(cr.uid, None) == cr.generation and not cr.after_restart:
            return
        place = Place(cr)
        if place.other_account:
            cr.write_status({"conditions": conditions.no_role(place.other_account)})
            raise TryAgain
        gates = read_gates(cr.kube, self._rtype.service)
        is_read_only = gates.read_only and _setting(cr, "read-only").lower() == "true"
        try:
            if cr.is_being_deleted:
                self._finalize(cr, place, is_read_only=is_read_only)
            else:
                self._sync(cr, place, gates=gates, is_read_only=is_read_only)
        except Terminal as error:
            cr.write_status({"conditions": conditions.terminal(str(error))})
        except CallFailed as error:
            metadata = resource_metadata(place.region)
            cr.write_status({"ackResourceMetadata": metadata, "conditions": conditions.recoverable(error)})
            raise TryAgain from error

    def _sync(self, cr: LiveObject, place: Place, *, gates: Gates, is_read_only: bool) -> None:
        policy = _adoption_policy(cr)
        is_adopted = _setting(cr, "adopted").lower() == "true"
        is_adopting = (
            gates.adoption and bool(policy) and not is_adopted and self._finalizer not in cr.finalizers
        )
        keys = self._adoption_fields(cr) if is_adopting else keys_on(cr, self._rtype)
        resource = read_one(self._account, self._rtype, place, keys)
        generation = cr.generation
        if resource is None:
            if is_adopted or is_read_only or (is_adopting and policy == "adopt"):
                raise TryAgain  # and the status stays as it was, even if that is nothing, or success
            resource = self._create(place)
            cr.hold(self._finalizer, spec=filled_spec(self._account, self._rtype, resource))
        elif is_adopting:
            spec = filled_spec(self._account, self._rtype, resource)
            for assumed in DEFAULT_KEYS.get(self._rtype.name, {}).keys() - keys.keys():
                del spec[assumed]  # AWS assumed it, so the controller never learns it
            self._adopt(cr, spec, identity_status(self._rtype, resource, place.region))
        elif not is_read_only:
            enforce(self._account, self._rtype, resource, self._desired(cr, resource, gates))
            add_own_tags(self._account, self._rtype, resource, cr.namespace or "")
        written = cr.generation  # the reply to a status write may show an edit or a deletion made since
        identity = identity_status(self._rtype, resource, place.region)
        if is_adopting and self._rtype.name in LATE_INITIALIZING:
            cr.write_status(identity | {"conditions": conditions.late_initializing()})
        cr.write_status(identity | {"conditions": conditions.synced()})
        if written != generation:
            self._settled[cr.uid] = written

    def _adopt(self, cr: LiveObject, spec: Json, identity: Json) -> None:
        """Two writes. After the first the CR counts as adopted, so the second is never repeated."""
        cr.hold(self._finalizer, {ADOPTED: "true"})
        try:
            cr.write_spec(spec)
        except KubeError as error:
            cr.write_status(identity | {"conditions": conditions.unknown(str(error))})
            raise TryAgain from error

    def _desired(self, cr: LiveObject, resource: AwsResource, gates: Gates) -> Json:
        ignored = _setting(cr, "ignore-field-drift").replace("spec.", "").replace(",", " ").split()
        if not (ignored and gates.ignore_field_drift):
            return cr.spec
        in_aws = filled_spec(self._account, self._rtype, resource)
        return cr.spec | {name: in_aws[name] for name in ignored if name in in_aws}

    def _adoption_fields(self, cr: LiveObject) -> dict[str, str]:
        fields = _string_map(_setting(cr, "adoption-fields"))
        for key in self._rtype.ack.required:
            if key not in fields:
                raise Terminal(f"Error populating adoption fields: required field missing: {key}")
        return fields

    def _create(self, place: Place) -> AwsResource:
        """A KMS key needs no field at all, so it is what a CR meant for adoption can create by mistake."""
        client = self._account.client(self._rtype, place.region)
        if self._rtype.name != "kms.Key":
            cause = "the sandbox's simulated controller creates nothing but KMS keys"
            raise CallFailed(
                client.meta.service_model.service_id, f"Create{self._rtype.kind}", cause, is_reply=False
            )
        key_id = client.create_key()["KeyMetadata"]["KeyId"]
        return self._account.find(self._rtype, place.region, key_id, {})[0]

    def _finalize(self, cr: LiveObject, place: Place, *, is_read_only: bool) -> None:
        if self._finalizer not in cr.finalizers:
            return
        namespace_policy = place.defaults.get(f"{self._rtype.service}.{ACK_DOMAIN}/deletion-policy")
        policy = _setting(cr, "deletion-policy") or namespace_policy or "delete"
        if policy == "delete" and not is_read_only:
            self._delete(cr, place)
        cr.let_go(self._finalizer)

    def _delete(self, cr: LiveObject, place: Place) -> None:
        resource = read_one(self._account, self._rtype, place, keys_on(cr, self._rtype))
        try:
            if resource:
                self._account.delete(self._rtype, resource)
        except ClientError as error:
            service = self._account.client(self._rtype, place.region).meta.service_model.service_id
            cause = "api error {Code}: {Message}".format_map(error.response["Error"])
            raise CallFailed(service, error.operation_name, cause, is_reply=True) from error


def _setting(cr: LiveObject, name: str) -> str:
    return cr.annotations.get(f"{ACK_DOMAIN}/{name}", "")


def _adoption_policy(cr: LiveObject) -> str:
    policy = _setting(cr, "adoption-policy")
    if policy and policy not in POLICIES:
        supported = " and ".join(f'"{name}"' for name in POLICIES)
        raise Terminal(f"unrecognized adoption policy {policy}. Supported policies are {supported}")
    return policy


def _string_map(text: str) -> dict[str, str]:
    """Decoded as strictly as Go does it."""
    prefix = "unmarshalling adoption-fields annotation"
    try:
        fields = json.loads(text)
    except ValueError as error:
        raise Terminal(f"{prefix}: {error if text else 'unexpected end of JSON input'}") from error
    if fields is None:
        return {}
    expected: list[tuple[object, type, str]] = [(fields, dict, "map[string]string")]
    if isinstance(fields, dict):
        expected = [(value, str, "string") for value in fields.values() if value is not None]
    for value, wanted, go_type in expected:
        if not isinstance(value, wanted):
            found = GO_TYPE_NAMES[type(value)]
            raise Terminal(f"{prefix}: json: cannot unmarshal {found} into Go value of type {go_type}")
    return {key: value or "" for key, value in fields.items()}
