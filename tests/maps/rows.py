"""Resources whose settings name each other, written straight to the database."""

from django.utils import timezone

from adoptui.catalog import AwsResource, get_type
from adoptui.catalog.configuration import Configuration
from adoptui.configuration.snapshots import record_scanned
from adoptui.inventory.models import Resource
from adoptui.inventory.store import store
from tests.web.rows import make_account


def many(type_name, names, *used, account=None, settings=None, **fields):
    account, rtype = account or make_account(), get_type(type_name)
    arn = f"arn:aws:{rtype.iam_prefix}:us-east-1:{account.account_id}:test-{rtype.kind.lower()}/"
    found = [
        AwsResource(
            type_name,
            account.account_id,
            "us-east-1",
            arn + name,
            name,
            dict.fromkeys(rtype.keys, name),
            **fields,
        )
        for name in names
    ]
    rows = store(account, found, Resource.objects.none()).appeared
    uses(rows, *used, settings=settings)
    return rows


def one(type_name, name, *used, **fields):
    return many(type_name, [name], *used, **fields)[0]


def uses(rows, *used, settings=None):
    read = Configuration(settings or {"Uses": [other.arn for other in used]})
    record_scanned(dict.fromkeys(rows, read), timezone.now())


def numbered(prefix, count):
    return [f"{prefix}-{number:03}" for number in range(count)]
