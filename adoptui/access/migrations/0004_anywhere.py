from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import Q


def grant_anywhere(apps: Any, schema_editor: Any) -> None:
    """Having no limit used to mean anywhere. Whoever had that right keeps it, as a limit that says so."""
    Limit, User = apps.get_model("access", "Limit"), apps.get_model("access", "User")
    limited = User.objects.filter(Q(limits__isnull=False) | Q(groups__limits__isnull=False))
    # Single sign-on put those who may act anywhere in a mapped group without limits. It still can,
    # unless that would free a member whom another group limits.
    mapped = [ours for _, ours in settings.OIDC.group_map] if settings.OIDC else []
    groups = apps.get_model("auth", "Group").objects.filter(name__in=mapped, limits=None)
    grants = [
        Limit(group=group, cluster="*") for group in groups if not limited.filter(groups=group).exists()
    ]
    grants += [Limit(user=user, cluster="*") for user in User.objects.exclude(pk__in=limited)]
    Limit.objects.bulk_create(grants, 500)


def forget_anywhere(apps: Any, schema_editor: Any) -> None:
    apps.get_model("access", "Limit").objects.filter(cluster="*").delete()


class Migration(migrations.Migration):
    dependencies = [("access", "0003_sso_expiry_and_counters")]

    operations = [migrations.RunPython(grant_anywhere, forget_anywhere)]
