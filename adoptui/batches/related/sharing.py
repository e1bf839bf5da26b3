"""Which dependencies other applications need too: resources that the walk never came to."""

from collections import defaultdict

from django.db.models import Exists, OuterRef

from adoptui.batches.related.dependencies import Walk
from adoptui.catalog.references import child_types, is_principal
from adoptui.configuration import relations
from adoptui.configuration.models import Relation
from adoptui.core.rows import chunks
from adoptui.inventory.models import Resource

MAX_NAMED = 3


def note_sharing(walk: Walk) -> None:
    found = {entry.resource.fingerprint: entry for entry in walk.found if entry.resource}
    rows = [entry.resource for entry in found.values() if entry.resource]
    others = _other_users(rows, {*found, *(row.fingerprint for row in walk.followed)})
    # Whoever needs a role needs its policies too.
    waiting = set(others)
    while waiting:
        user = waiting.pop()
        for used in walk.uses[user] & found.keys():
            if not others[user] <= others[used]:
                others[used] |= others[user]
                waiting.add(used)
    first = {fingerprint: sorted(ids)[:MAX_NAMED] for fingerprint, ids in others.items()}
    named = Resource.objects.only("type", "name").in_bulk({pk for ids in first.values() for pk in ids})
    for fingerprint, ids in first.items():
        found[fingerprint].shared_count = len(others[fingerprint])
        found[fingerprint].shared_with = [named[pk] for pk in ids if pk in named]


def _other_users(rows: list[Resource], ours: set[str]) -> dict[str, set[int]]:
    """By fingerprint. A child that names nothing else, such as a key's alias, is no other application."""
    others = defaultdict(set)
    names_more = Exists(Relation.objects.filter(resource=OuterRef("resource")).exclude(pk=OuterRef("pk")))
    for chunk in chunks(rows):
        by_name = {name: row for row in chunk for name in (row.fingerprint, row.arn) if name}
        naming = relations.naming(chunk).filter(
            resource__gone_at=None, resource__aws_owned=False, resource__part_of=""
        )
        columns = ("resource", "resource__type", "resource__fingerprint", "fingerprint", "arn", "field")
        for user in naming.order_by().annotate(more=names_more).values(*columns, "more"):
            used = by_name.get(user["fingerprint"]) or by_name[user["arn"]]
            only_belongs = user["resource__type"] in child_types(used.type) and not user["more"]
            if not (user["resource__fingerprint"] in ours or only_belongs or is_principal(user["field"])):
                others[used.fingerprint].add(user["resource"])
    return others
