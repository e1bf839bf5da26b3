"""The generated CRDs must accept and default what the real ones do."""

import pytest

from adoptui.sandbox.crds import generated_crds
from tests.upstream import real_crds


def outline(crd):
    [version] = [version for version in crd["spec"]["versions"] if version["name"] in ("v1alpha1", "v1beta1")]
    schema = version["schema"]["openAPIV3Schema"]
    spec = schema["properties"]["spec"]
    return {
        "kind": crd["spec"]["names"]["kind"],
        "scope": crd["spec"]["scope"],
        "served": version["served"],
        "has_status": "status" in version["subresources"],
        "required": [sorted(part.get("required", [])) for part in (schema, spec)],
        "needs_region": "region" in spec["properties"].get("forProvider", {}).get("required", []),
        "defaults": {
            name: field["default"] for name, field in spec["properties"].items() if "default" in field
        },
    }


@pytest.mark.usefixtures("upstream")
def test_generated_crds_agree_with_the_real_ones():
    generated, real = (
        {crd["metadata"]["name"]: outline(crd) for crd in crds} for crds in (generated_crds(), real_crds())
    )
    assert generated == real
