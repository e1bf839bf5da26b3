from django.apps import AppConfig


class BatchesConfig(AppConfig):
    name = "adoptui.batches"

    def ready(self) -> None:
        from adoptui.adoptions.edits import batches_changed
        from adoptui.batches.progress import follow_adoptions

        batches_changed.connect(follow_adoptions)
