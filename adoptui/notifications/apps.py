from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "adoptui.notifications"

    def ready(self) -> None:
        from adoptui.adoptions.edits import changed
        from adoptui.batches.progress import halted
        from adoptui.notifications.news import of_adoption, of_batch

        changed.connect(of_adoption)
        halted.connect(of_batch)
