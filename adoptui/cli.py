"""The `adoptui` command."""

import os
import sys
from importlib import import_module

# These start without Django's settings, which would open the user's data folder.
STANDALONE_COMMANDS = {"demo": "adoptui.commands.demo"}


def main() -> None:
    if len(sys.argv) > 1 and sys.argv[1] in STANDALONE_COMMANDS:
        sys.exit(import_module(STANDALONE_COMMANDS[sys.argv[1]]).main(sys.argv[2:]))

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "adoptui.settings"
    try:
        import_module("adoptui.settings")
    except ImproperlyConfigured as error:
        sys.exit(f"adoptui: {error}")
    execute_from_command_line(["adoptui", *sys.argv[1:]])
