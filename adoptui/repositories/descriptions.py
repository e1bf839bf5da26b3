"""The words of a pull request. Whatever comes from AWS or a user is set as code, which no forge acts on."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from django.conf import settings

from adoptui.adoptions.delivery.commits import Commit
from adoptui.adoptions.models import Adoption
from adoptui.core.problems import counted
from adoptui.git.forges import STATUS_CONTEXT
from adoptui.manifests.rendering import one_line

MAX_VALUE_LENGTH = 120
MAX_TEXT_LENGTH = 600
MAX_CHANGES = 20
MAX_WARNINGS = 30
FULL = "This pull request is full. Any more resources of this step follow in the next, even if you close it."
WORDS = {
    Commit.ADOPT: (
        "Adopt {what} in {cluster}, observe-only",
        "The controller only reads. Nothing changes in AWS, even if a custom resource is deleted.",
    ),
    Commit.UNLIST: (
        "Take {what} out of {cluster} for a moment",
        "The custom resources are pruned, and AWS stays as it is. The next pull request brings them back, so "
        "that their controller reads AWS afresh.",
    ),
    Commit.OBSERVE: (
        "Observe {what} afresh in {cluster}",
        "This is still observe-only. Once the controller has read AWS again, the promotion follows.",
    ),
    Commit.PROMOTE: (
        "Promote {what} in {cluster}",
        "**Merging lets the controller write to AWS.** The diff holds each resource's whole configuration "
        "as AWS has it now, so only the controller's own tags get added. adoptui keeps reading AWS, and "
        f"renews this pull request if something changes. Merge it only while `{STATUS_CONTEXT}` passes.",
    ),
    Commit.UPDATE: (
        "Accept drift of {what} in {cluster}",
        "These values were changed in AWS. Until this is merged, the controller will put the old ones back.",
    ),
    Commit.DEMOTE: (
        "Demote {what} in {cluster}",
        "The controller goes back to observing, and no longer writes to AWS.",
    ),
    Commit.RETAIN: (
        "Protect {what} in {cluster} from deletion",
        "As they are, pruning these custom resources could delete what they stand for in AWS.",
    ),
    Commit.RELEASE: (
        "Release {what} from {cluster}",
        "The custom resources are pruned. They retain what they stand for, so AWS stays as it is.",
    ),
}


def title_of(step: str, adoptions: Sequence[Adoption]) -> str:
    """Also the commit's message. It has only names that Kubernetes or adoptui has checked."""
    what = counted(len(adoptions), "resource") if adoptions[1:] else str(adoptions[0].crs[-1])
    return WORDS[Commit(step)][0].format(what=what, cluster=adoptions[0].cluster)


def body_of(
    step: str, adoptions: Sequence[Adoption], left_out: Sequence[tuple[Adoption, str]], limit: int
) -> str:
    """Whole resources are dropped from the end, so that no code span is cut open."""
    lines = [WORDS[Commit(step)][1], "", *_people(adoptions), *_warnings(adoptions)]
    if len(adoptions) + len(left_out) >= settings.PULL_REQUEST_SIZE:
        lines += [FULL, ""]
    sections = [f"- {code(str(adoption.crs[-1]))} is left out: {code(why)}" for adoption, why in left_out]
    sections += map(_section, sorted(adoptions, key=lambda adoption: adoption.crs[-1].file))
    room, shown = limit - len("\n".join(lines)) - MAX_TEXT_LENGTH, 0
    while shown < len(sections) and (room := room - len(sections[shown]) - 1) > 0:
        shown += 1
    rest = [f"- and {len(sections) - shown:,} more, which adoptui lists"] if sections[shown:] else []
    return "\n".join([*lines, "### Resources", "", *sections[:shown], *rest])


def link_to(adoption: Adoption) -> str:
    path = f"/batches/{adoption.batch_id}/" if adoption.batch_id else f"/adoptions/{adoption.pk}/"
    return settings.PUBLIC_URL and f"{settings.PUBLIC_URL}{path}"


def code(text: str, limit: int = MAX_TEXT_LENGTH) -> str:
    text = one_line(text if len(text) <= limit else f"{text[:limit]}…")
    fence = "`" * (max(map(len, re.findall(r"`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if len(fence) > 1 or not text.strip() else f"{fence}{text}{fence}"


def _people(adoptions: Sequence[Adoption]) -> Iterator[str]:
    operations = [adoption.pending for adoption in adoptions if adoption.pending]
    requests: Sequence[Any] = operations or [adoption for adoption in adoptions if not adoption.adopted_at]
    for verb in ("requested", "approved"):
        if names := sorted({getattr(request, f"{verb}_by") for request in requests} - {""}):
            yield f"{verb.capitalize()} in adoptui by {', '.join(map(code, names[:MAX_CHANGES]))}."
    yield "Closing this pull request cancels the step."
    yield from [f"[See it in adoptui]({link})"] if (link := link_to(adoptions[0])) else []
    yield ""


def _warnings(adoptions: Sequence[Adoption]) -> Iterator[str]:
    warnings = Counter(
        text for adoption in adoptions if adoption.pending for text in adoption.pending.plan.warnings
    )
    if warnings:
        yield from ("### Warnings that were acknowledged", "")
        for text, count in warnings.most_common(MAX_WARNINGS):
            yield f"- {counted(count, 'resource')}: {code(text)}"
        yield from [f"- and {len(warnings) - MAX_WARNINGS:,} more"] if len(warnings) > MAX_WARNINGS else []
        yield ""


def _section(adoption: Adoption) -> str:
    resource, operation = adoption.resource, adoption.pending
    lines = [f"- {resource.rtype.title} {code(resource.name)}, as {code(str(adoption.crs[-1]))}"]
    changes = (
        [*operation.plan.changes, *((".".join(c.path), c.was, c.to) for c in operation.changes)]
        if operation
        else []
    )
    if operation and operation.plan.compared:
        lines[0] += f": {counted(operation.plan.compared, 'value')} compared with AWS"
    lines += [
        f"  - {code(field)} from {_value(old)} to {_value(new)}" for field, old, new in changes[:MAX_CHANGES]
    ]
    lines += [f"  - and {len(changes) - MAX_CHANGES} more"] if changes[MAX_CHANGES:] else []
    if operation and operation.followed:
        lines.append(
            f"  - changed in AWS since the plan, and taken in: {code(', '.join(operation.followed))}"
        )
    if adoption.changed_by_handover:
        lines.append(
            f"  - **its handover changed** {code(adoption.changed_by_handover)}, so merge this at once"
        )
    return "\n".join(lines)


def _value(value: Any) -> str:
    return "nothing" if value is None else code(json.dumps(value, ensure_ascii=False), MAX_VALUE_LENGTH)
