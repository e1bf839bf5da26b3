"""The places under which a type is listed: each of its parents, and each value that its listing needs."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import product
from typing import Any

from adoptui.aws.reader import Reader
from adoptui.catalog import ResourceType, get_type
from adoptui.catalog.expressions import evaluate
from adoptui.catalog.identify import is_owned_by
from adoptui.catalog.reading import Context, parent_of, read_identity, read_refs, skip_cause, split_item
from adoptui.catalog.schema import Parent

Step = Callable[[Context], None]


def agrees(known: Mapping[str, Any], found: Mapping[str, Any]) -> bool:
    return all(known.get(name, value) == value for name, value in found.items())


class Branches:
    def __init__(self, reader: Reader, spawn: Callable[[Step, Context], None]) -> None:
        self._reader = reader
        self._spawn = spawn

    def walk(self, rtype: ResourceType, then: Step, context: Context) -> None:
        """Spawn `then` once for each branch that agrees with what the context already knows."""
        parent = parent_of(rtype)
        for branch in self._with_each_result(rtype, _with_each_value(rtype, context)):
            if parent is None or parent.gives.keys() <= branch.keys():
                self._spawn(then, branch)
                continue
            parent_type = get_type(parent.type)
            known = {
                source: branch[name]
                for name, source in parent.gives.items()
                if name in branch and source in parent_type.keys
            }
            under_each = partial(self._under_each, parent, then, branch)
            self.walk(parent_type, under_each, {**known, **self._reader.place})

    def _with_each_result(self, rtype: ResourceType, contexts: Iterator[Context]) -> list[Context]:
        branches = list(contexts)
        for name, call in rtype.list.before.items():
            branches = [
                {**branch, name: value}
                for branch in branches
                if not evaluate(call.unless, branch)
                for value in self._reader.whole(rtype, call, branch) or ()
            ]
        return branches

    def _under_each(self, parent: Parent, then: Step, child: Context, context: Context) -> None:
        """From the parent's listing alone, so that children need no permission to describe it."""
        rtype = get_type(parent.type)
        for item in self._reader.parent_items(rtype, context):
            for listed in split_item(rtype, context, item):
                facts = _facts(rtype, listed)
                if facts is None or (parent.only and not evaluate(parent.only, facts)):
                    continue
                values = {name: evaluate(source, facts) for name, source in parent.gives.items()}
                given = {name: value for name, value in values.items() if value is not None}
                if agrees(child, given):
                    self._spawn(then, {**child, **given})


def _with_each_value(rtype: ResourceType, context: Context) -> Iterator[Context]:
    choices = dict(rtype.list.over)
    if (each := rtype.list.each) and rtype.keys[each].choices:
        choices[each] = rtype.keys[each].choices
    unknown = [name for name in choices if name not in context]
    for values in product(*(choices[name] for name in unknown)):
        yield {**context, **dict(zip(unknown, values, strict=True))}


def _facts(rtype: ResourceType, listed: Context) -> Context | None:
    """None for a parent that the listing shows to be left out, whose children are left out with it."""
    if rtype.list.refs:
        return {**listed, **read_refs(rtype, listed)}
    if skip_cause(rtype, listed):
        return None
    facts = {**listed, **read_identity(rtype, listed)}
    arn = evaluate(rtype.read.arn, facts) or ""
    return {**facts, "arn": arn} if is_owned_by(rtype, arn, listed["account"]) else None
