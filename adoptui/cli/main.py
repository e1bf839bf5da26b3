"""The `adoptui` command."""

import os
import sys
import tempfile
from argparse import ArgumentParser
from importlib import import_module

HELP = """usage: adoptui COMMAND [--help]

  serve            run the dashboard, the API and the background work
  demo             the same, on a sandbox with a seeded account and cluster
  web, worker, scheduler, watcher
                   run one part of serve, on PostgreSQL and Redis
  backup, restore  copy the data while running, and bring it back
  token            print a new API token
  changepassword   set a user's password
  unlock           let a user who is locked out sign in again
  createsuperuser  add an admin
  lint             check adoption manifests offline
  convert          rewrite AdoptedResources to adopt by annotation
  webhook          serve the admission webhook
  webhook-config   print the objects that register the webhook
  iam-policy       print the least AWS policy that adoptui needs
  rbac             print the least Kubernetes role that adoptui needs

These drive the server at ADOPTUI_URL, with ADOPTUI_TOKEN:

  scan             read AWS into the inventory
  plan             show what adopt or promote would do
  adopt            adopt resources as a batch, observe-only
  promote          let the controller manage a batch's resources
  wait             wait until a batch or a cluster has come to rest
  pull             write a cluster's manifests into a checkout
  verify           check the evidence, and look for drift

Django's own commands work too; `adoptui help --commands` lists them."""

# These start without Django, a database or a data folder. Each is a module of adoptui.cli.
CLIENT = ("scan", "plan", "adopt", "promote", "wait", "pull", "verify")
STANDALONE = (*CLIENT, "convert", "iam-policy", "lint", "rbac", "webhook", "webhook-config")
USER_STORAGE = ("DATABASE_URL", "CELERY_BROKER_URL", "ADOPTUI_SECRET_KEY")
USER_SERVICES = ("ADOPTUI_OIDC_ISSUER", "ADOPTUI_PASSWORD_SIGN_IN", "ADOPTUI_NOTIFY_URL")


def main() -> None:
    match sys.argv[1:]:
        case [] | ["help" | "--help" | "-h"]:
            print(HELP)
        case ["help", command] if command in STANDALONE:
            _run_standalone(command, ["--help"])
        case [command, *arguments] if command in STANDALONE:
            _run_standalone(command, arguments)
        case ["demo", *_]:
            _run_on_scratch_data()
        case _:
            _run_with_django()


def _run_standalone(command: str, arguments: list[str]) -> None:
    module = import_module(f"adoptui.cli.{command.replace('-', '_')}")
    parser = ArgumentParser(f"adoptui {command}", description=module.__doc__)
    module.add_arguments(parser)
    try:
        sys.exit(module.run(parser.parse_intermixed_args(arguments)))
    except BrokenPipeError:  # as in `adoptui lint . | head`
        os._exit(1)


def _run_on_scratch_data() -> None:
    """Done before the settings load, since they open the data folder."""
    with tempfile.TemporaryDirectory(prefix="adoptui-demo-", ignore_cleanup_errors=True) as folder:
        for name in (*USER_STORAGE, *USER_SERVICES):
            os.environ.pop(name, None)
        os.environ.update(ADOPTUI_DATA_DIR=folder, ADOPTUI_DEMO="on")
        _run_with_django()


def _run_with_django() -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    from adoptui.core.disks import DISK_FULL, is_disk_full
    from adoptui.core.processes import collect_less_often

    collect_less_often()
    os.environ["DJANGO_SETTINGS_MODULE"] = "adoptui.settings"
    try:
        import_module("adoptui.settings")
    except ImproperlyConfigured as error:
        sys.exit(f"adoptui: {error}")
    try:
        execute_from_command_line(["adoptui", *sys.argv[1:]])
    except Exception as error:
        if is_disk_full(error):
            sys.exit(f"adoptui: {DISK_FULL}")
        raise
