"""What the preflight would say of the resource, as far as the manifest and the catalog tell."""

import re
from collections.abc import Iterator
from typing import Any

from adoptui.admission.ack import POLICY_PATH, AckFamily
from adoptui.admission.ack_annotations import ADOPT_OR_CREATE
from adoptui.admission.adoption_fields import value_at
from adoptui.admission.family import Claim, Family
from adoptui.admission.findings import Finding, show, warning
from adoptui.admission.tree import LABELS, mapping_at, text_at
from adoptui.admission.values import text_of
from adoptui.catalog.expressions import evaluate, fields_read_by
from adoptui.catalog.identify import hints, is_well_formed
from adoptui.catalog.schema import AckMapping
from adoptui.mechanisms.kinds import ADOPTION_LABEL

ID_KEY = re.compile(r"id|uuid|.*ID")
ANOTHER_WAY = "Adopt it with the other controller, if that has a kind for it."


def forecast(family: Family) -> Iterator[Finding]:
    """Nothing for what has had its preflight, or has found its resource."""
    if ADOPTION_LABEL in mapping_at(family.obj, LABELS) or family.is_bound():
        return
    if isinstance(family, AckFamily):
        yield from family.check_discarded_spec()
    if claim := family.claim():
        yield from _check_ids(family.obj, claim)
        # The catalog's knowledge is of lookups by the keys, and adopt-or-create goes by the whole spec.
        if text_at(family.obj, POLICY_PATH) != ADOPT_OR_CREATE:
            yield from _check_refusals(family.obj, claim)
        if claim.mapping.caution:
            yield warning("caution", ("kind",), claim.mapping.caution, "Check this before you apply it.")


def _check_ids(obj: Any, claim: Claim) -> Iterator[Finding]:
    """People name a resource by what they call it, where the controller wants the ID that AWS gave it."""
    rtype, name = claim.rtype, claim.rtype.identifier_key
    key, path = rtype.keys[name], claim.keys.get(name)
    has_form = any(name in form.groupindex for form in rtype.accepts)
    if not (path and has_form and ID_KEY.fullmatch(name) and key.holds == "name" and not key.prefix):
        return
    value = text_of(value_at(obj, path))
    if value and not value.startswith("arn:"):
        takes_any = isinstance(claim.mapping, AckMapping) and name in claim.mapping.name_or_arn
        if not (is_well_formed(rtype, value) if takes_any else name in hints(rtype, value)):
            yield Finding("invalid_value", path, f"{show(value)} is not the ID of a {rtype.name}.", key.help)


def _check_refusals(obj: Any, claim: Claim) -> Iterator[Finding]:
    """A test is made only where the manifest states all that it reads."""
    paths = claim.fields | claim.keys
    stated = {name: text for name, path in paths.items() if (text := text_of(value_at(obj, path)))}
    tests = {claim.rtype.unavailable: "`true`"} if claim.rtype.unavailable else claim.mapping.refuse
    for reason, test in tests.items():
        read = sorted(fields_read_by(test) - {"details"})
        if stated.keys() >= set(read) and evaluate(test, {**stated, "details": stated}):
            places = tuple(paths[name] for name in read) or (("kind",),)
            # ACK's refusals are of a CR with no spec, and a spec may give the lookup what it lacks.
            blocks = bool(read) or not (isinstance(claim.mapping, AckMapping) and claim.fields)
            yield Finding("unsupported_resource", places[0], reason, ANOTHER_WAY, blocks, rests_on=places)
