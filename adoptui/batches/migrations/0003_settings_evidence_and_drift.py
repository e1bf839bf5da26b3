from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("batches", "0002_redact_stored_values"),
    ]

    operations = [
        migrations.AddField(
            model_name="batch",
            name="resumed_at",
            field=models.DateTimeField(null=True),
        ),
    ]
