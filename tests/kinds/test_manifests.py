"""Every type's manifest, by every mechanism, passes adoptui's own rules and the real CRD."""

from dataclasses import replace

from adoptui.admission import apply_defaults, validate
from adoptui.mechanisms import Destination, mechanisms_for
from adoptui.sandbox.kinds import Kind
from tests.catalog.entries import each, usable_types

pytestmark = each(usable_types())


def test_each_manifest_passes_a_strict_dry_run(samples, api_server, rtype):
    kube, served = api_server
    resource = samples.sample(rtype.name)
    mechanisms = mechanisms_for(rtype)
    assert len(mechanisms) == 2 * bool(rtype.ack.plural) + 2 * bool(rtype.crossplane)
    for mechanism in mechanisms:
        assert mechanism.errors(resource) == [] or mechanism.refusal(rtype)
        kinds = mechanism.kinds(rtype)
        destination = Destination("sample", "default" if kinds[0].namespaced else "", provider_config="main")
        for version in served[kinds[0].crd_name]:
            at_version = [replace(kind, version=version) for kind in kinds]
            manifest = mechanism.manifest(resource, at_version[0], destination)
            assert apply_defaults(manifest) == (manifest, [])
            assert [finding for finding in validate(manifest) if finding.blocks] == []
            for kind, obj in zip(at_version, mechanism.objects(manifest, at_version), strict=True):
                path = Kind(kind.group, version, kind.kind, kind.plural, kind.namespaced).path("default")
                assert kube.create(f"{path}?dryRun=All&fieldValidation=Strict", obj)["kind"] == kind.kind
