import json
from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q

BITS = {"cluster": 1, "cloudformation": 2, "terraform": 4, "controller": 8}
STACK_KINDS = ("cloudformation", "terraform")


def fill(apps: Any, schema_editor: Any) -> None:
    resources = apps.get_model("inventory.Resource").objects.order_by()
    ownerships = apps.get_model("owners.Ownership").objects.order_by()
    adoptions = apps.get_model("adoptions.Adoption").objects.order_by()

    for kind, bit in BITS.items():
        owned = resources.filter(pk__in=ownerships.filter(kind=kind).values("resource"))
        owned.update(owner_kinds=F("owner_kinds") + bit)
    stacks = defaultdict(set)
    for pk, kind, source in ownerships.filter(kind__in=STACK_KINDS).values_list("resource", "kind", "source"):
        stacks[pk].add((kind, source))
    with schema_editor.connection.cursor() as cursor:
        values = [(json.dumps(sorted(pairs)), pk) for pk, pairs in stacks.items()]
        cursor.executemany("UPDATE inventory_resource SET stacks = %s WHERE id = %s", values)

    by_ack = ownerships.filter(claim__crd__endswith=".services.k8s.aws")
    resources.filter(pk__in=by_ack.values("resource")).update(owner_covers_parts=True)
    with_ack = adoptions.filter(mechanism__startswith="ack")
    resources.filter(adoption_id__in=with_ack.values("pk")).update(adoption_covers_parts=True)

    covering_parent = resources.filter(
        Q(adoption_covers_parts=True) | Q(owner_covers_parts=True),
        fingerprint=OuterRef("part_of"),
        account=OuterRef("account"),
    )
    is_left = Q(~Exists(covering_parent), state="unadopted", aws_owned=False, owner_kinds__in=[0, 2, 4, 6])
    resources.exclude(is_left).update(triage="")
    resources.exclude(will_not_adopt="").update(triage="will_not_adopt")


class Migration(migrations.Migration):
    dependencies = [
        ("inventory", "0007_columns"),
        ("adoptions", "0001_initial"),
        ("owners", "0004_controllers_from_tags"),
    ]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
