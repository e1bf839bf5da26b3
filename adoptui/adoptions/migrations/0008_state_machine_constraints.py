from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("adoptions", "0007_state_machine_fields"),
        ("clusters", "0003_reachability"),
        ("inventory", "0005_index"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="adoption",
            name="may_exist",
        ),
        migrations.RemoveField(
            model_name="adoption",
            name="replacing",
        ),
        migrations.RemoveField(
            model_name="adoption",
            name="withheld",
        ),
        migrations.AlterField(
            model_name="adoption",
            name="export_hold",
            field=models.CharField(
                blank=True, choices=[("pruning", "Pruning"), ("conflict", "Conflict")], max_length=8
            ),
        ),
        migrations.AlterField(
            model_name="adoption",
            name="pending_action",
            field=models.CharField(
                blank=True,
                choices=[("promote", "Promote"), ("demote", "Demote"), ("refresh", "Refresh")],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="adoption",
            name="pending_step",
            field=models.CharField(
                blank=True,
                choices=[
                    ("approval", "Approval"),
                    ("remove", "Remove"),
                    ("observe", "Observe"),
                    ("hand_over", "Hand Over"),
                    ("take_back", "Take Back"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="adoption",
            name="presence",
            field=models.CharField(
                choices=[("absent", "Absent"), ("sent", "Sent"), ("stale", "Stale")],
                default="absent",
                max_length=8,
            ),
        ),
        migrations.AddConstraint(
            model_name="adoption",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("delivery__in", ["apply", "gitops"]),
                    ("mode__in", ["observe", "manage"]),
                    ("presence__in", ["absent", "sent", "stale"]),
                    (
                        "state__in",
                        [
                            "awaiting_approval",
                            "queued",
                            "waiting",
                            "adopted",
                            "degraded",
                            "failed",
                            "cancelled",
                            "releasing",
                            "released",
                        ],
                    ),
                ),
                name="adoption_values_are_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="adoption",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("pending_action", ""), ("pending_step", "")),
                    models.Q(
                        models.Q(
                            models.Q(
                                ("pending_action", "promote"),
                                ("pending_step__in", ("approval", "remove", "observe", "hand_over")),
                            ),
                            models.Q(
                                ("pending_action", "refresh"), ("pending_step__in", ("remove", "observe"))
                            ),
                            models.Q(("pending_action", "demote"), ("pending_step__in", ("take_back",))),
                            _connector="OR",
                        ),
                        ("state__in", ("waiting", "adopted", "degraded", "failed")),
                    ),
                    _connector="OR",
                ),
                name="pending_step_fits_action_and_state",
            ),
        ),
        migrations.AddConstraint(
            model_name="adoption",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("presence", "stale"), _negated=True), ("state", "queued"), _connector="OR"
                ),
                name="only_a_retry_has_a_stale_cr",
            ),
        ),
        migrations.AddConstraint(
            model_name="adoption",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("export_hold", ""),
                    models.Q(("delivery", "gitops"), ("export_hold__in", ["pruning", "conflict"])),
                    _connector="OR",
                ),
                name="only_git_has_export_holds",
            ),
        ),
    ]
