"""One Crossplane kind's reconciler: it observes, deletes, updates a few settings, and recreates a gateway."""

from botocore.exceptions import ClientError

from adoptui.catalog import AwsResource, ResourceType
from adoptui.catalog.reading import evaluate_on
from adoptui.sandbox.denying_endpoint import denial_message
from adoptui.sandbox.environment import DEFAULT_REGION
from adoptui.sandbox.provider import CONFIG_KINDS
from adoptui.sandbox.simulation.account import Account
from adoptui.sandbox.simulation.crossplane_settings import at_provider, create_again, enforce
from adoptui.sandbox.simulation.live_object import LiveObject, condition
from adoptui.sandbox.simulation.manager import TryAgain
from adoptui.sandbox.steering import is_restricted

EXTERNAL_NAME = "crossplane.io/external-name"
FINALIZER = "finalizer.managedresource.crossplane.io"
# The provider reads an argument that is left out as its default, not as "any".
DEFAULT_ARGUMENTS = {"ecs.Service": {"cluster": "default"}, "iam.Policy": {"path": "/"}}
# Where the external name is the whole Terraform ID, these arguments take no part in the lookup.
IGNORED_ARGUMENTS = {"ecs.TaskDefinition": {"family"}, "rds.DBInstance": {"identifier"}}


class ReconcileError(Exception):
    """The message goes into the Synced condition."""


class CrossplaneReconciler:
    wakes_on_annotations = True

    def __init__(self, account: Account, rtype: ResourceType) -> None:
        assert rtype.crossplane is not None
        self._account = account
        self._rtype = rtype
        self._mapping = rtype.crossplane

    def reconcile(self, cr: LiveObject) -> None:
        try:
            if cr.is_being_deleted:
                self._finalize(cr)
            elif _has_provider_config(cr):
                self._observe(cr)
            else:
                raise TryAgain  # the provider writes no status at all
        except ReconcileError as error:
            others = [entry for entry in cr.status.get("conditions", []) if entry["type"] != "Synced"]
            failure = condition("Synced", "False", reason="ReconcileError", message=str(error))
            cr.write_status({"conditions": [*others, failure]})
            raise TryAgain from error

    def _observe(self, cr: LiveObject) -> None:
        resource = self._find(cr)
        is_managing = bool({"Update", "*"} & set(cr.spec["managementPolicies"]))
        if resource is None and is_managing:
            self._update_what_is_gone(cr)
            raise TryAgain
        if resource is None:
            raise ReconcileError("observe failed: external resource does not exist")
        name = _external_name(cr)
        region = {"region": resource.region} if self._mapping.has_region else {}
        arn = {"arn": resource.arn} if resource.arn else {}
        observed = {**arn, "id": evaluate_on(self._mapping.terraform_id, resource) or name, **region}
        observed |= at_provider(self._account, self._rtype, resource)
        if not cr.namespace:  # its versions differ in this block's type, and no webhook converts them here
            observed.pop("environment", None)
        ready = condition("Ready", "True", reason="Available")
        cr.hold(FINALIZER)
        separator = self._mapping.separator
        if separator and separator in name:
            cr.write_status({"atProvider": observed, "conditions": [ready]})
            raise _replacement(name, name.rpartition(separator)[2])
        if is_managing:
            enforce(self._account, self._rtype, resource, cr.spec, _own_tags(cr))
        synced = condition("Synced", "True", reason="ReconcileSuccess") | {
            "observedGeneration": cr.generation
        }
        # This merges, as the provider does: a key or a block that is gone from AWS stays in atProvider.
        cr.write_status({"atProvider": observed, "conditions": [ready, synced]})

    def _update_what_is_gone(self, cr: LiveObject) -> None:
        """Without Create the runtime goes on to Update, and Terraform applies that to an empty state."""
        if (created := create_again(self._account, self._rtype, cr.spec["forProvider"])) is None:
            raise _replacement("", _external_name(cr))
        cr.hold(FINALIZER, {EXTERNAL_NAME: created})

    def _finalize(self, cr: LiveObject) -> None:
        if FINALIZER in cr.finalizers and _may_delete(cr) and (resource := self._find(cr)):
            try:
                self._account.delete(self._rtype, resource)
            except ClientError as error:
                raise ReconcileError(f"delete failed: {error}") from error
        cr.let_go(FINALIZER)

    def _find(self, cr: LiveObject) -> AwsResource | None:
        if is_restricted(cr.namespace):
            denial = denial_message(self._rtype.action(self._rtype.get or self._rtype.list))
            raise ReconcileError(f"observe failed: api error AccessDeniedException: {denial}")
        region = cr.spec["forProvider"].get("region", DEFAULT_REGION)
        # Most external names are identifiers, which spares listing the whole type.
        named = self._account.find(self._rtype, region, _external_name(cr), {})
        return self._match(cr, named) or self._match(cr, self._account.everything(self._rtype, region))

    def _match(self, cr: LiveObject, resources: list[AwsResource]) -> AwsResource | None:
        given = DEFAULT_ARGUMENTS.get(self._rtype.name, {}) | cr.spec["forProvider"]
        arguments = self._mapping.for_provider.keys() - IGNORED_ARGUMENTS.get(self._rtype.name, set())
        for resource in resources:
            if evaluate_on(self._mapping.external_name, resource) == _external_name(cr) and all(
                evaluate_on(self._mapping.for_provider[name], resource) == given.get(name)
                for name in arguments
            ):
                return resource
        return None


def _has_provider_config(cr: LiveObject) -> bool:
    reference = cr.spec["providerConfigRef"]
    group, name = cr.kind.group.partition(".")[2], reference.get("kind", "ProviderConfig")
    kinds = (kind for kind in CONFIG_KINDS if (kind.group, kind.name) == (group, name))
    return any(cr.kube.get(kind.path(cr.namespace, reference["name"])) for kind in kinds)


def _external_name(cr: LiveObject) -> str:
    return cr.annotations.get(EXTERNAL_NAME, cr.name)


def _replacement(old_name: str, new_name: str) -> ReconcileError:
    return ReconcileError(
        "update failed: refuse to update the external resource because the following update requires "
        f'replacing it: cannot change the value of the argument "name" from "{old_name}" to "{new_name}"'
    )


def _own_tags(cr: LiveObject) -> dict[str, str]:
    return {
        "crossplane-kind": f"{cr.kind.name}.{cr.kind.group}".lower(),
        "crossplane-name": cr.name,
        "crossplane-providerconfig": cr.spec["providerConfigRef"]["name"],
    }


def _may_delete(cr: LiveObject) -> bool:
    """An explicit Delete outranks `deletionPolicy: Orphan`; the wildcard does not."""
    policies = cr.spec["managementPolicies"]
    return "Delete" in policies or ("*" in policies and cr.spec.get("deletionPolicy") != "Orphan")
