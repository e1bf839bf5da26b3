from importlib import import_module

from django.apps import AppConfig


class AccessConfig(AppConfig):
    name = "adoptui.access"

    def ready(self) -> None:
        import_module("adoptui.access.sign_ins")
