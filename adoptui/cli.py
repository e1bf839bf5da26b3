"""The `adoptui` command."""

import os
import sys
import tempfile
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

USER_STORAGE = ("DATABASE_URL", "CELERY_BROKER_URL", "ADOPTUI_SECRET_KEY")


def main() -> None:
    if sys.argv[1:2] != ["demo"]:
        _run_with_settings()
        return
    # Done before the settings load, since they open the data folder.
    with tempfile.TemporaryDirectory(prefix="adoptui-demo-", ignore_cleanup_errors=True) as folder:
        for name in USER_STORAGE:
            os.environ.pop(name, None)
        os.environ.update(ADOPTUI_DATA_DIR=folder, ADOPTUI_DEMO="on")
        _run_with_settings()


def _run_with_settings() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "adoptui.settings"
    try:
        import_module("adoptui.settings")
    except ImproperlyConfigured as error:
        sys.exit(f"adoptui: {error}")
    execute_from_command_line(["adoptui", *sys.argv[1:]])
