from django.apps import AppConfig


class ConfigurationConfig(AppConfig):
    name = "adoptui.configuration"

    def ready(self) -> None:
        from adoptui.configuration import snapshots
        from adoptui.inventory import scanner, scans

        scanner.settings_read.connect(snapshots.record_scanned)
        scans.listed.connect(snapshots.prune)
