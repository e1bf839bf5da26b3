from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("adoptions", "0013_mark_unprotected"),
        ("clusters", "0004_pull_requests"),
        ("inventory", "0013_former_arns"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="adoption",
            name="adoptions_a_batch_i_3257c3_idx",
        ),
        migrations.AddIndex(
            model_name="adoption",
            index=models.Index(
                fields=["batch_id", "state", "batch_position", "pending_step", "id"],
                name="adoptions_a_batch_i_2bb6d1_idx",
            ),
        ),
    ]
