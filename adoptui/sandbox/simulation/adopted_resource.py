"""The reconciler of ACK's older AdoptedResource, which creates the kind's own CR."""

from adoptui.catalog import AwsResource, ResourceType
from adoptui.sandbox.kinds import ACK_DOMAIN, ack_kind
from adoptui.sandbox.kube import KubeError
from adoptui.sandbox.simulation.account import Account
from adoptui.sandbox.simulation.ack import ADOPTED, finalizer_of
from adoptui.sandbox.simulation.ack_fields import filled_spec, identity_status
from adoptui.sandbox.simulation.ack_reading import CallFailed, Place, read_one
from adoptui.sandbox.simulation.live_object import LiveObject
from adoptui.sandbox.simulation.manager import TryAgain

FINALIZER = f"finalizers.{ACK_DOMAIN}/AdoptedResource"
SUCCESS = {"type": "ACK.Adopted", "status": "True"}


class NotAdopted(Exception):
    """The message goes into the ACK.Adopted condition."""


class AdoptedResourceReconciler:
    wakes_on_annotations = False

    def __init__(self, account: Account, types: list[ResourceType]) -> None:
        self._account = account
        self._types = {(ack_kind(rtype).group, rtype.kind): rtype for rtype in types}

    def reconcile(self, cr: LiveObject) -> None:
        target = cr.spec.get("kubernetes", {})
        rtype = self._types.get((target.get("group"), target.get("kind")))
        if rtype is None:
            return
        if cr.is_being_deleted:
            cr.let_go(FINALIZER)
            return
        if SUCCESS in cr.status.get("conditions", []):
            return
        place = Place(cr)
        if place.other_account:
            raise TryAgain
        try:
            self._create_target(cr, rtype, self._find(cr, rtype, place), place)
        except (NotAdopted, CallFailed) as error:
            cr.write_status({"conditions": [{**SUCCESS, "status": "False", "message": str(error)}]})
            raise TryAgain from error
        cr.hold(FINALIZER)
        cr.write_status({"conditions": [SUCCESS]})

    def _find(self, cr: LiveObject, rtype: ResourceType, place: Place) -> AwsResource:
        aws = cr.spec["aws"]
        identifier = aws.get("arn" if rtype.ack.by_arn else "nameOrID")
        if not identifier and not rtype.ack.by_arn:
            raise NotAdopted("expected name identifier, found nil")
        keys = aws.get("additionalKeys", {}) | {rtype.identifier_key: identifier or ""}
        resource = read_one(self._account, rtype, place, keys)
        if resource is None:
            raise NotAdopted("resource not found")
        return resource

    def _create_target(
        self, cr: LiveObject, rtype: ResourceType, resource: AwsResource, place: Place
    ) -> None:
        kind = ack_kind(rtype)
        metadata = {"name": cr.name, "namespace": cr.namespace, **cr.spec["kubernetes"].get("metadata", {})}
        metadata["annotations"] = {**metadata.get("annotations", {}), ADOPTED: "true"}
        metadata["finalizers"] = [finalizer_of(rtype)]
        path = kind.path(metadata["namespace"], metadata["name"])
        if cr.kube.get(path):
            return  # whoever it belongs to, as the real one does
        spec = filled_spec(self._account, rtype, resource)
        body = {"apiVersion": kind.api_version, "kind": kind.name, "metadata": metadata, "spec": spec}
        try:
            cr.kube.create(kind.path(metadata["namespace"]), body)
        except KubeError as error:
            raise NotAdopted(str(error)) from error
        cr.kube.patch(f"{path}/status", {"status": identity_status(rtype, resource, place.region)})
