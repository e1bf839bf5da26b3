"""The rules' entry points. None of them changes the object that it is given."""

import re
from dataclasses import replace
from typing import Any

from adoptui.admission.ack import AckFamily
from adoptui.admission.adopted_resource import AdoptedResourceFamily
from adoptui.admission.crossplane import CrossplaneFamily
from adoptui.admission.family import Family
from adoptui.admission.findings import Finding
from adoptui.admission.forecast import forecast
from adoptui.admission.marks import ACK_GROUP, CROSSPLANE_GROUP
from adoptui.admission.names import check_has_name, check_metadata
from adoptui.admission.tree import LABELS, group_of, mapping_at, set_default, text_at
from adoptui.mechanisms.adopted_resource import ADOPTED_RESOURCE
from adoptui.mechanisms.kinds import MANAGED_BY_LABEL


def is_adoption(obj: Any) -> bool:
    return _family_class(obj) is not None


def family_of(obj: Any) -> Family | None:
    """The rules for a copy of the object, if it is an adoption."""
    family = _family_class(obj)
    return family(unshared(obj)) if family else None


def _family_class(obj: Any) -> type[Family] | None:
    group = group_of(obj)
    family: type[Family]
    if re.match(ACK_GROUP, group):
        family = AdoptedResourceFamily if text_at(obj, ("kind",)) == ADOPTED_RESOURCE.kind else AckFamily
    elif re.match(CROSSPLANE_GROUP, group):
        family = CrossplaneFamily
    else:
        return None
    return family if family(obj).is_adoption() else None


def apply_corrections(obj: Any) -> tuple[Any, list[Finding]]:
    """As `apply_defaults`, but it adds nothing."""
    family = family_of(obj)
    if family is None or not family.asks_for_adoption():
        return obj, []
    return family.obj, [finding.as_corrected() for finding in family.correct()]


def apply_defaults(obj: Any) -> tuple[Any, list[Finding]]:
    """A new object with its defaults, and a warning for each correction and each value beyond correction."""
    family = family_of(obj)
    if family is None or not family.asks_for_adoption():
        return obj, []
    corrections = [finding.as_corrected() for finding in family.correct()]
    set_default(family.obj, (*LABELS, MANAGED_BY_LABEL), "adoptui")
    family.add_defaults()
    return family.obj, corrections


def validate(obj: Any) -> list[Finding]:
    """Everything that is wrong with an object as it stands, including what defaulting would correct."""
    family = family_of(obj)
    if family is None:
        return []
    is_defaulted = family.asks_for_adoption()
    findings = [f if is_defaulted else replace(f, correction=None) for f in family.correct()]
    findings += check_has_name(family.obj)
    findings += check_metadata(mapping_at(family.obj, ("metadata",)), ("metadata",))
    findings += [*family.check(), *family.check_retention()]
    if family.is_found_by_its_name():  # another name would mean another resource
        findings = [replace(f, remedy=None) if f.path == ("metadata", "name") else f for f in findings]
    # A general rule and a particular one can find the same fault. The later one says more.
    return list({(finding.code, finding.path): finding for finding in findings}.values())


def validate_new(obj: Any) -> list[Finding]:
    """For a manifest that gets no preflight: its faults, and what else the catalog can foresee."""
    findings, family = validate(obj), family_of(obj)
    if family is None:
        return findings
    list(family.correct())
    told = {(finding.code, finding.path) for finding in findings}
    return findings + [finding for finding in forecast(family) if (finding.code, finding.path) not in told]


def validate_update(old: Any, new: Any) -> list[Finding]:
    """Only what the update itself gets wrong, so that a faulty object can be mended step by step."""
    if mapping_at(old, ("metadata",)).get("deletionTimestamp"):
        return []
    existing = set(validate(old))
    findings = [finding for finding in validate(new) if finding not in existing]
    before = family_of(old)
    if before and before.is_bound():
        after = type(before)(unshared(new))
        for family in (before, after):
            list(family.correct())  # another spelling of the same identity repoints nothing
        findings += [
            Finding(
                "already_bound",
                path,
                "This object is bound to an AWS resource, and the change would point it at another.",
                "Make it retain, delete it, and create a new one for the other resource.",
            )
            for path in before.repointed_in(after)
        ]
    return findings


def validate_delete(obj: Any) -> list[Finding]:
    family = family_of(obj)
    if family is None or isinstance(family, AdoptedResourceFamily):  # its target outlives it
        return []
    list(family.correct())
    return list(family.check_retention())


def unshared(node: Any) -> Any:
    """A copy in which editing one use of a YAML alias leaves the others alone."""
    if isinstance(node, dict):
        return {key: unshared(value) for key, value in node.items()}
    return [unshared(item) for item in node] if isinstance(node, list) else node
