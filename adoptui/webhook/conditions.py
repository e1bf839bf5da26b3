"""The CEL that keeps a request with nothing to judge away from the webhook, and so from its outages."""

import json
from collections.abc import Iterable

from adoptui.admission.ack_annotations import KNOWN as ACK_ANNOTATIONS
from adoptui.admission.crossplane import CREATED_BY_CROSSPLANE
from adoptui.admission.crossplane_policies import DELETION_POLICY, POLICIES, WRITING_ACTIONS
from adoptui.admission.marks import ACK_GROUP, ANY_MARK, CROSSPLANE_GROUP
from adoptui.catalog import all_types
from adoptui.mechanisms import mechanisms_for
from adoptui.mechanisms.ack import ADOPTED
from adoptui.mechanisms.adopted_resource import ADOPTED_RESOURCE
from adoptui.mechanisms.crossplane import EXTERNAL_NAME

IS_ADOPTED_RESOURCE = f"request.kind.kind == {json.dumps(ADOPTED_RESOURCE.kind)}"
IS_CROSSPLANE = f"request.kind.group.matches({json.dumps(CROSSPLANE_GROUP)})"
MARKS = [key for key in (*ACK_ANNOTATIONS, EXTERNAL_NAME) if key != ADOPTED]  # the controller sets that one


def match_conditions(operation: str, controller_users: str) -> list[dict[str, str]]:
    """All must hold. One that is false settles it, even if another cannot be evaluated."""
    conditions = {
        "ack-or-crossplane": f"request.kind.group.matches({json.dumps(ACK_GROUP)}) || {IS_CROSSPLANE}",
        "not-a-controller": f"!request.userInfo.username.matches({json.dumps(controller_users)})",
    }
    subjects = {"CREATE": ["object"], "UPDATE": ["object", "oldObject"], "DELETE": ["oldObject"]}[operation]
    conditions["an-adoption"] = _any(_is_adoption(subject, operation) for subject in subjects)
    if operation == "UPDATE":
        conditions["not-being-deleted"] = "!has(oldObject.metadata.deletionTimestamp)"
        conditions["marks-changed"] = _marks_changed()
    return [{"name": name, "expression": expression} for name, expression in conditions.items()]


def _is_adoption(subject: str, operation: str) -> str:
    annotations, labels = (f"{subject}.metadata.?{part}.orValue({{}})" for part in ("annotations", "labels"))
    has_marks = _any(
        f"{keys}.exists(key, key.matches({json.dumps(ANY_MARK)}))" for keys in (annotations, labels)
    )
    policies = f"{subject}.?spec.?{POLICIES}.orValue([])"
    only_observes = (
        f'{policies}.exists(action, action.matches("(?i)observe")) && '
        f"!{policies}.exists(action, action in {json.dumps(WRITING_ACTIONS)})"
    )
    is_created = f"{json.dumps(CREATED_BY_CROSSPLANE)} in {annotations}"
    is_adopted = [] if operation == "CREATE" else [f"{json.dumps(ADOPTED)} in {annotations}"]
    return _any([IS_ADOPTED_RESOURCE, f"({has_marks}) && !({is_created})", only_observes, *is_adopted])


def _marks_changed() -> str:
    def differs(path: str) -> str:
        return f"object.{path}.orValue(null) != oldObject.{path}.orValue(null)"

    # A field that appears before the mark does is the controller's filling in.
    new, old = (f"{o}.?spec.?forProvider.orValue({o}.?spec.orValue({{}}))" for o in ("object", "oldObject"))
    fields = f'{json.dumps(_identity_fields())}[?(request.resource.resource + "." + request.kind.group)]'
    was_adopted = f"{json.dumps(ADOPTED)} in oldObject.metadata.?annotations.orValue({{}})"
    is_repointed = f"f in {old} ? !(f in {new} && {new}[f] == {old}[f]) : f in {new} && {was_adopted}"
    return _any(
        [
            f"{json.dumps(MARKS)}.exists(key, {differs('metadata.?annotations[?key]')})",
            f"{IS_ADOPTED_RESOURCE} && {differs('?spec')}",
            f"{IS_CROSSPLANE} && ({_any(differs(f'?spec.?{name}') for name in (POLICIES, DELETION_POLICY))})",
            f"has(object.spec) && {fields}.orValue([]).exists(f, {is_repointed})",
        ]
    )


def _identity_fields() -> dict[str, list[str]]:
    """By CRD name: the fields of `spec`, or of `spec.forProvider`, that say which resource is meant."""
    fields = {}
    for rtype in all_types():
        for mechanism in mechanisms_for(rtype):
            fields[mechanism.kinds(rtype)[-1].crd_name] = mechanism.identity_fields(rtype)
    return fields


def _any(expressions: Iterable[str]) -> str:
    return " || ".join(f"({expression})" for expression in expressions)
