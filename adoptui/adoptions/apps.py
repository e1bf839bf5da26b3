from django.apps import AppConfig


class AdoptionsConfig(AppConfig):
    name = "adoptui.adoptions"

    def ready(self) -> None:
        from adoptui.adoptions.drift.compare import follow_reads
        from adoptui.configuration.snapshots import adopted_were_read

        adopted_were_read.connect(follow_reads)
