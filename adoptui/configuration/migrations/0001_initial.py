import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("inventory", "0010_settings_evidence_and_drift"),
    ]

    operations = [
        migrations.CreateModel(
            name="Relation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("field", models.TextField()),
                ("value", models.TextField()),
                ("arn", models.TextField(blank=True)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                (
                    "resource",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="relations",
                        to="inventory.resource",
                    ),
                ),
            ],
            options={
                "ordering": ["field", "value"],
                "indexes": [
                    models.Index(fields=["arn"], name="configurati_arn_d7ccc8_idx"),
                    models.Index(fields=["fingerprint"], name="configurati_fingerp_738cf0_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("settings", models.JSONField(default=dict)),
                ("unread", models.JSONField(default=list)),
                ("digest", models.CharField(max_length=64)),
                ("read_at", models.DateTimeField()),
                ("confirmed_at", models.DateTimeField()),
                ("superseded_at", models.DateTimeField(null=True)),
                ("is_evidence", models.BooleanField(default=False)),
                (
                    "resource",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshots",
                        to="inventory.resource",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("superseded_at", None), _negated=True),
                        fields=["superseded_at"],
                        name="superseded",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("superseded_at", None)),
                        fields=("resource",),
                        name="one_current_snapshot",
                    )
                ],
            },
        ),
    ]
