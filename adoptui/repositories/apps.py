from django.apps import AppConfig


class RepositoriesConfig(AppConfig):
    name = "adoptui.repositories"

    def ready(self) -> None:
        from adoptui.adoptions.edits import changed
        from adoptui.repositories.job import follow_adoption

        changed.connect(follow_adoption)
