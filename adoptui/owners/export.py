"""The inventory as CSV, which the file import reads back."""

import json
from collections.abc import Iterator
from itertools import islice

from django.db.models import QuerySet
from django.http import StreamingHttpResponse

from adoptui.audit.spreadsheet import csv_lines
from adoptui.catalog import all_types
from adoptui.core.rows import CHUNK, batched
from adoptui.inventory.models import Resource
from adoptui.owners.display import attach_owners

IDENTITY_COLUMNS = ("arn", "account", "region", "type", "identifier")
OTHER_COLUMNS = ("name", "state", "owners", "will_not_adopt", "tags")


def csv_download(resources: QuerySet[Resource]) -> StreamingHttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="inventory.csv"'}
    lines = csv_lines(table(resources))
    blocks = iter(lambda: "".join(islice(lines, CHUNK)), "")
    return StreamingHttpResponse(blocks, content_type="text/csv; charset=utf-8", headers=headers)


def table(resources: QuerySet[Resource]) -> Iterator[tuple[str, ...]]:
    """A header, then a row for each resource, without holding them all in memory."""
    types = set(resources.order_by().values_list("type", flat=True).distinct())
    keys = sorted({key for rtype in all_types() if rtype.name in types for key in rtype.additional_keys})
    yield (*IDENTITY_COLUMNS, *keys, *OTHER_COLUMNS)
    # A type that a scan adds meanwhile would lack its keys' columns.
    rows = resources.filter(type__in=types).select_related("account").defer("search_text").iterator(CHUNK)
    for chunk in batched(rows, CHUNK):
        attach_owners(chunk)
        for row in chunk:
            stated = row.additional_keys
            yield (
                *(row.arn, row.account.name, row.region, row.type, row.identifier),
                *(stated.get(key, "") for key in keys),
                row.name,
                row.state,
                "; ".join(map(str, row.owners)),  # type: ignore[attr-defined]
                row.will_not_adopt,
                json.dumps(row.tags, ensure_ascii=False, sort_keys=True) if row.tags else "",
            )
