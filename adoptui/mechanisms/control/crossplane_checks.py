"""Why Crossplane's provider must not manage a resource."""

import re
from collections.abc import Iterator
from typing import Any

from adoptui.catalog import ResourceType
from adoptui.catalog.arguments import Arguments, arguments_of
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.provider_rules import Refusal, rules_of
from adoptui.core.problems import Problem
from adoptui.mechanisms import fields
from adoptui.mechanisms.control.base import Facts
from adoptui.mechanisms.control.init_provider import unchecked_maps
from adoptui.mechanisms.control.references import references_in

UNREADABLE = "unreadable_configuration"
INSTEAD = "Keep observing it, or adopt it with ACK."
# The provider evaluates a string that is one valid line of HCL with a function call in it.
HCL_CALL = re.compile(r'[^"\n]*\$\{\w+\s*\(.*\}[^"\n]*')


def why_never_promoted(rtype: ResourceType) -> str | None:
    """Why no resource of this type can be promoted with Crossplane. None if some can."""
    if rtype.crossplane is None:
        return "Crossplane's AWS provider has no kind for it."
    return next((problem.message for problem in refusals_of_kind(rtype)), None)


def refusals_of_kind(rtype: ResourceType) -> Iterator[Problem]:
    if arguments_of(rtype) is None:
        message = "adoptui does not know which of this kind's arguments Terraform would reset."
        yield Problem(UNREADABLE, "type", f"{message} {INSTEAD}")
    for refusal in rules_of(rtype).refuse:
        if refusal.is_unconditional:
            yield Problem(refusal.code, "type", refusal.message)


def refusals_of_resource(rtype: ResourceType, facts: Facts, *, has_tags: bool) -> Iterator[Problem]:
    arguments, rules = arguments_of(rtype) or Arguments(), rules_of(rtype)
    if (has_tags and facts.aws.tags is None) or (rules.needs_reply and not facts.aws.settings):
        message = (
            "adoptui could not read its tags or settings, and Crossplane still reports those that were "
            "deleted. Apply the policy that `adoptui iam-policy` prints."
        )
        yield Problem(UNREADABLE, "account", message)
    for refusal in rules.refuse:
        if not refusal.is_unconditional and _applies(refusal, facts):
            yield Problem(refusal.code, "spec.forProvider", refusal.message)
    for path in _missing_secrets(facts, arguments):
        message = (
            "The provider needs a value that it does not report. Put the present value in a Secret, "
            f"and name that in spec.forProvider.{path}."
        )
        yield Problem(UNREADABLE, path, message)
    for path in arguments.hollow:
        if path not in rules.blocks and _is_in_doubt(path, facts):
            message = f"Crossplane does not report whether {path} is set, so it might remove that."
            yield Problem(UNREADABLE, path, f"{message} {INSTEAD}")
    for path in unchecked_maps(facts.filled, arguments, rules) if arguments.framework else ():
        message = f"Crossplane may still report keys in {path} that were deleted, and would write them back."
        yield Problem(UNREADABLE, path, f"{message} {INSTEAD}")
    yield from _garbled_text(facts)


def _applies(refusal: Refusal, facts: Facts) -> bool:
    return bool(
        (not refusal.has or fields.values_at(facts.filled, refusal.has))
        and not any(fields.values_at(facts.filled, path) for path in refusal.lacks)
        and (not refusal.aws or evaluate(refusal.aws, facts.aws.settings))
    )


def _missing_secrets(facts: Facts, arguments: Arguments) -> Iterator[str]:
    for path in sorted(path for path in arguments.required if path.endswith("SecretRef")):
        parent, _, name = path.rpartition(".")
        if any(name not in block for block in _blocks_at(facts.filled, parent)):
            yield path


def _is_in_doubt(path: str, facts: Facts) -> bool:
    """Such a block is one of several choices, so there is no doubt where another is made."""
    parent, _, name = path.rpartition(".")
    return bool(parent) and any(
        name not in block and not any(isinstance(value, dict | list) for value in block.values())
        for block in _blocks_at(facts.filled, parent)
    )


def _blocks_at(node: Any, path: str) -> list[Any]:
    if isinstance(node, list):
        return [block for item in node for block in _blocks_at(item, path)]
    name, _, rest = path.partition(".")
    if not name:
        return [node]
    return _blocks_at(node[name], rest) if name in node else []


def _garbled_text(facts: Facts) -> Iterator[Problem]:
    references = tuple(references_in(facts.filled))
    for name, value in fields.without(facts.filled, references).items():
        texts = list(_texts(value))
        if any("\ufffd" in text for text in texts):
            message = f"{name} holds bytes that are no text, and Crossplane would write back a damaged copy."
            yield Problem("would_change", name, f"{message} {INSTEAD}")
        elif any(map(HCL_CALL.fullmatch, texts)):
            message = f"{name} holds a call such as ${{upper(…)}}, which the provider would evaluate."
            yield Problem("would_change", name, f"{message} {INSTEAD}")


def _texts(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    elif isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from _texts(inner)
