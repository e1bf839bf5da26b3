import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("adoptions", "0008_state_machine_constraints"),
        ("clusters", "0003_reachability"),
        ("configuration", "0001_initial"),
        ("inventory", "0010_settings_evidence_and_drift"),
    ]

    operations = [
        migrations.CreateModel(
            name="Baseline",
            fields=[
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("lease_token", models.UUIDField(null=True)),
                ("lease_until", models.DateTimeField(null=True)),
                ("settings", models.JSONField(default=dict)),
                ("unread", models.JSONField(default=list)),
                (
                    "adoption",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="baseline",
                        serialize=False,
                        to="adoptions.adoption",
                    ),
                ),
                ("taken_at", models.DateTimeField(null=True)),
                ("compared", models.BigIntegerField(null=True)),
                ("ignored", models.JSONField(default=list)),
                ("controller_tags", models.JSONField(default=list)),
                ("uid", models.CharField(blank=True, max_length=64)),
                ("generation", models.PositiveIntegerField(default=0)),
                ("spec", models.JSONField(default=dict)),
                ("enforced", models.JSONField(default=list)),
                ("left", models.JSONField(default=list)),
                ("awaited", models.JSONField(default=list)),
                ("stamp", models.CharField(blank=True, max_length=64)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Drift",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.JSONField()),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("since", models.DateTimeField()),
                ("is_enforced", models.BooleanField()),
            ],
            options={
                "ordering": ["-since", "id"],
            },
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("requested_by", models.CharField(max_length=150)),
                ("approved_by", models.CharField(blank=True, max_length=150)),
                ("handed_over_at", models.DateTimeField()),
                ("generation", models.PositiveIntegerField(default=0)),
                ("stamp", models.CharField(blank=True, max_length=64)),
                ("foreseen_tags", models.JSONField(default=list)),
                ("left", models.JSONField(default=list)),
                ("read_before_at", models.DateTimeField(null=True)),
                ("concluded_at", models.DateTimeField(null=True)),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("unchanged", "Unchanged"),
                            ("changed", "Changed"),
                            ("incomplete", "Incomplete"),
                        ],
                        default="pending",
                        max_length=16,
                    ),
                ),
                ("compared", models.PositiveIntegerField(default=0)),
                ("expected", models.JSONField(default=list)),
                ("unexpected", models.JSONField(default=list)),
                ("by_other_writers", models.JSONField(default=list)),
                ("unread", models.JSONField(default=list)),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="adoption",
            name="changed_by_handover",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="adoption",
            name="drifted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="adoption",
            index=models.Index(fields=["drifted"], name="adoptions_a_drifted_ec8d34_idx"),
        ),
        migrations.AddField(
            model_name="drift",
            name="adoption",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="drift", to="adoptions.adoption"
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="adoption",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="evidence", to="adoptions.adoption"
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="after",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="configuration.snapshot",
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="before",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="configuration.snapshot",
            ),
        ),
    ]
