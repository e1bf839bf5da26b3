from django.apps import AppConfig
from django.db.models.signals import post_delete, post_migrate


class InventoryConfig(AppConfig):
    name = "adoptui.inventory"

    def ready(self) -> None:
        from adoptui.inventory import search

        post_migrate.connect(search.install, self)
        post_delete.connect(search.prune, self.get_model("Account"))
