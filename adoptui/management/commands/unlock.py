from typing import Any

from django.core.management.base import CommandError, CommandParser

from adoptui.access.attempts import unlock
from adoptui.access.limits import users_named
from adoptui.audit.actors import Actor
from adoptui.core.problems import Refused
from adoptui.server.migrating import MigratesFirst


class Command(MigratesFirst):
    help = "Let a user sign in again at once, after too many wrong passwords."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user")

    def handle(self, *args: Any, user: str, **options: Any) -> None:
        try:
            (found,) = users_named([user], "user")
        except Refused as refusal:
            raise CommandError(f"user: {refusal}") from refusal
        was_locked = unlock(actor=Actor.system("command"), user=found)
        self.stdout.write(f"{user} can sign in again." if was_locked else f"{user} is not locked out.")
