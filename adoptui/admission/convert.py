"""Rewrites an AdoptedResource as the kind's own CR, adopted by annotation."""

import json
from dataclasses import replace
from typing import Any

from adoptui.admission.adopted_resource import AWS, KEYS, TARGET, AdoptedResourceFamily
from adoptui.admission.findings import Finding
from adoptui.admission.review import apply_defaults, validate
from adoptui.admission.tree import Tree, mapping_at, text_at
from adoptui.mechanisms.ack import ADOPTION_FIELDS, ADOPTION_POLICY, GROUP
from adoptui.mechanisms.adopted_resource import ADOPTED_RESOURCE

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
# The annotation form has one object, so its region cannot disagree with another's.
MOOT = ("deprecated", "region_mismatch")


def is_adopted_resource(obj: Any) -> bool:
    group = text_at(obj, ("apiVersion",)).partition("/")[0]
    return (group, text_at(obj, ("kind",))) == (GROUP, ADOPTED_RESOURCE.kind)


def convert(obj: Tree) -> tuple[Tree | None, list[Finding]]:
    """The new object, or None if the findings have an error."""
    source, _ = apply_defaults(obj)
    findings = [
        replace(finding, blocks=True) if finding.code == "unknown_kind" else finding
        for finding in validate(source)
        if finding.code not in MOOT
    ]
    family = AdoptedResourceFamily(source)
    if family.rtype is None or any(finding.blocks for finding in findings):
        return None, findings
    identifier = text_at(source, (*AWS, "arn" if family.rtype.ack.by_arn else "nameOrID"))
    fields = {family.rtype.identifier_key: identifier, **mapping_at(source, KEYS)}
    own, target = mapping_at(source, ("metadata",)), mapping_at(source, TARGET)
    labels, annotations = (
        {**mapping_at(own, (s,)), **mapping_at(target, (s,))} for s in ("labels", "annotations")
    )
    annotations.pop(LAST_APPLIED, None)
    annotations |= {ADOPTION_POLICY: "adopt", ADOPTION_FIELDS: json.dumps(fields, ensure_ascii=False)}
    # The controller gives the target the AdoptedResource's name and namespace, unless it states its own.
    place = {key: value for key in ("name", "namespace") if (value := target.get(key) or own.get(key))}
    metadata = {**place, **target, **place, "labels": labels, "annotations": annotations}
    return {
        "apiVersion": f"{family.target_group}/v1alpha1",
        "kind": family.target_kind,
        "metadata": metadata,
    }, findings
