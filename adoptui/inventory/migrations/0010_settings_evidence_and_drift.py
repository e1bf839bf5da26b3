from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("inventory", "0009_column_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="scan",
            name="configuration",
            field=models.CharField(
                choices=[("all", "Of every resource"), ("adopted", "Of adopted resources only")],
                default="all",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="scan",
            name="settings_done",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="scan",
            name="settings_total",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="scan",
            name="unread",
            field=models.JSONField(default=list),
        ),
        migrations.AddIndex(
            model_name="resource",
            index=models.Index(fields=["arn"], name="inventory_r_arn_bde6d6_idx"),
        ),
    ]
