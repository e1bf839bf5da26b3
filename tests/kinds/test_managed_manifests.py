"""What a promotion with Crossplane writes passes the real CRD, with its CEL rules, on the real API server."""

from adoptui.catalog.arguments import arguments_of
from adoptui.catalog.hazards import hazards_of
from adoptui.mechanisms import get_mechanism
from adoptui.mechanisms.control.crossplane_checks import why_never_promoted
from adoptui.sandbox.kinds import Kind
from tests.catalog.entries import each, usable_types
from tests.kinds.promoting import control_of, imagined
from tests.kinds.upjet import crd_of, schema_at

SCOPES = ("namespaced", "cluster")
SCALARS = {"string": "sample", "number": 1, "integer": 1, "boolean": True}

pytestmark = each([rtype for rtype in usable_types() if rtype.crossplane and not why_never_promoted(rtype)])


def everything(schema):
    """A value for each field."""
    if "items" in schema:
        return [everything(schema["items"])]
    if "properties" in schema:
        return {name: everything(inner) for name, inner in schema["properties"].items()}
    if "additionalProperties" in schema:
        return {"sample": everything(schema["additionalProperties"])}
    return SCALARS.get(schema.get("type"), {})


def secrets(schema, paths):
    """What a user has to add before the plan lets a promotion go ahead."""
    if "items" in schema:
        return [secrets(schema["items"], paths)]
    known, heads = schema["properties"], [path.partition(".") for path in paths]
    return {
        name: secrets(known[name], [r for n, _, r in heads if n == name]) if rest else everything(known[name])
        for name, _, rest in heads
        if name in known
    }


def test_the_managed_manifest_passes_a_strict_dry_run(api_server, rtype):
    kube, _ = api_server
    needed = [path for path in arguments_of(rtype).required if path.endswith("SecretRef")]
    for scope in SCOPES:
        kind = get_mechanism("crossplane", scope).kinds(rtype)[0]
        for version in filter(
            lambda v: v["served"], crd_of(rtype.crossplane.terraform, scope)["spec"]["versions"]
        ):
            control, schema = (
                control_of(imagined(rtype), scope, version["name"]),
                schema_at(version, "spec", "forProvider"),
            )
            obj = control.manifest() | {
                "status": {"atProvider": everything(schema_at(version, "status", "atProvider"))}
            }
            obj["spec"]["forProvider"] |= secrets(schema, needed)
            left = list(hazards_of(rtype).written_paths("crossplane"))
            manifest = control.manifest(control.filled(obj, schema), manage=True, left=left)
            path = Kind(kind.group, version["name"], kind.kind, kind.plural, kind.namespaced).path("default")
            created = kube.create(f"{path}?dryRun=All&fieldValidation=Strict", manifest)
            assert created["spec"]["managementPolicies"] == ["Observe", "Update"]
