"""What Crossplane's managementPolicies and deletionPolicy allow it to do."""

from collections.abc import Iterator
from typing import Any

from adoptui.admission.family import would_delete
from adoptui.admission.findings import Finding, Move, Write, deprecated, show
from adoptui.admission.keys import check_choice
from adoptui.admission.tree import Tree, correct_case, replace_entry

POLICIES, DELETION_POLICY = "managementPolicies", "deletionPolicy"
POLICIES_PATH, DELETION_PATH = ("spec", POLICIES), ("spec", DELETION_POLICY)
EVERYTHING = "*"
ALL_BUT_DELETE = ["Observe", "Create", "Update", "LateInitialize"]
ACTIONS = (*ALL_BUT_DELETE, "Delete", EVERYTHING)
WRITING_ACTIONS = ("Create", "Update", "Delete", EVERYTHING)
DELETION_POLICIES = ("Orphan", "Delete")
OLD_POLICY = "managementPolicy"
OLD_POLICIES = {"ObserveOnly": ["Observe"], "OrphanOnDelete": ALL_BUT_DELETE, "FullControl": [EVERYTHING]}


def policies_of(spec: Tree) -> list[Any]:
    stated = spec.get(POLICIES)
    return [EVERYTHING] if stated is None else stated if isinstance(stated, list) else [stated]


def only_observes(spec: Tree) -> bool:
    actions = [str(action).lower() for action in policies_of(spec)]
    writes = any(action.lower() in actions for action in WRITING_ACTIONS)
    return spec.get(OLD_POLICY) == "ObserveOnly" or (not writes and any("observe" in a for a in actions))


def correct_policies(spec: Tree) -> Iterator[Finding]:
    if POLICIES not in spec and (current := OLD_POLICIES.get(str(spec.get(OLD_POLICY)))):
        replace_entry(spec, OLD_POLICY, POLICIES, list(current))
        yield deprecated(("spec", OLD_POLICY), f"{POLICIES}: [{', '.join(current)}]")
    if isinstance(policies := spec.get(POLICIES), list):
        for index in range(len(policies)):
            yield from correct_case(policies, (*POLICIES_PATH, index), ACTIONS)
    yield from correct_case(spec, DELETION_PATH, DELETION_POLICIES)


def check_policies(spec: Tree, *, namespaced: bool) -> Iterator[Finding]:
    if DELETION_POLICY in spec and namespaced:
        message = f"A namespaced Crossplane kind has no {DELETION_POLICY}, so this protects nothing."
        yield Finding(
            "unsupported_setting",
            DELETION_PATH,
            message,
            f"Remove it, and leave Delete out of {POLICIES}.",
            remedy=Move(None) if spec[DELETION_POLICY] == "Orphan" and not _deletes(spec) else None,
        )
    elif DELETION_POLICY in spec:
        yield from check_choice(spec[DELETION_POLICY], DELETION_PATH, DELETION_POLICIES)
    if isinstance(policies := spec.get(POLICIES), list):
        yield from _check_actions(policies)
    elif policies is not None:
        message = f"{show(policies)} is not a list."
        remedy = Write(("Observe",)) if policies == "Observe" else None
        yield Finding("invalid_value", POLICIES_PATH, message, "Write it like [Observe].", remedy=remedy)


def check_crossplane_retention(spec: Tree, *, namespaced: bool) -> Iterator[Finding]:
    policies = policies_of(spec)
    # Delete among the policies wins over Orphan.
    if "Delete" in policies or (namespaced and EVERYTHING in policies):
        yield would_delete(
            POLICIES_PATH, f"List the actions without Delete, such as [{', '.join(ALL_BUT_DELETE)}]."
        )
    elif EVERYTHING in policies and spec.get(DELETION_POLICY) != "Orphan":
        yield would_delete(DELETION_PATH, 'Set it to "Orphan".')


def _deletes(spec: Tree) -> bool:
    """By what it states. Where it states nothing, the default will retain."""
    return POLICIES in spec and any(action in ("Delete", EVERYTHING) for action in policies_of(spec))


def _check_actions(policies: list[Any]) -> Iterator[Finding]:
    unknown = [f for i, a in enumerate(policies) for f in check_choice(a, (*POLICIES_PATH, i), ACTIONS)]
    yield from unknown
    if not unknown and (fix := _way_to_a_supported_set(set(policies))):
        message = "Crossplane does not support this set of policies."
        yield Finding("unsupported_setting", POLICIES_PATH, message, fix)


def _way_to_a_supported_set(actions: set[str]) -> str | None:
    """None for the sets that crossplane-runtime lists. The empty one pauses the resource."""
    if actions <= {EVERYTHING}:
        return None
    if EVERYTHING in actions or "Observe" not in actions:
        return 'Use "*" alone, or a list that has Observe.'
    if "Delete" in actions and "Create" not in actions and actions != {"Observe", "Delete"}:
        return "Remove Delete. Without Create, it goes only with Observe alone."
    return None
