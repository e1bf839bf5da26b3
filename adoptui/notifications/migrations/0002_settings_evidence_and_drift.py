from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notification",
            name="event",
            field=models.CharField(
                choices=[
                    ("batch.finished", "Batch Finished"),
                    ("batch.paused", "Batch Paused"),
                    ("approval.awaited", "Approval Awaited"),
                    ("adoption.degraded", "Adoption Degraded"),
                    ("drift.found", "Drift Found"),
                    ("test", "Test"),
                ],
                max_length=32,
            ),
        ),
    ]
