from collections import defaultdict
from typing import Any

from django.db import migrations

from adoptui.catalog import AwsResource
from adoptui.core.rows import save_all
from adoptui.owners import keys


def point_claims(apps: Any, schema_editor: Any) -> None:
    """A scan matches only the rows that changed, so it would never get to these."""
    claims = apps.get_model("owners", "Claim").objects.exclude(kind="cluster")
    by_key = defaultdict(list)
    for claim in claims.exclude(account_id=None).exclude(region=None):
        by_key[claim.key].append(claim)
    types = [rtype.name for rtype in keys.types_in(set(claims.values_list("family", flat=True)))]
    rows = apps.get_model("inventory", "Resource").objects.filter(type__in=types).select_related("account")
    for row in rows.order_by().iterator():
        place = (row.account.account_id, row.region)
        resource = AwsResource(row.type, *place, row.arn, row.name, row.identity, row.details)
        for claim in (claim for key in keys.keys_of(resource) for claim in by_key.get(key, ())):
            if keys.is_at(resource, claim.account_id, claim.region) and not (
                row.gone_at and claim.fingerprint
            ):
                claim.fingerprint = row.fingerprint
    save_all([claim for own in by_key.values() for claim in own if claim.fingerprint], ["fingerprint"])
    # They lack the resources of types that the catalog does not have.
    apps.get_model("owners", "Stack").objects.update(version="")


class Migration(migrations.Migration):
    dependencies = [("owners", "0006_boards")]

    operations = [migrations.RunPython(point_claims, migrations.RunPython.noop)]
