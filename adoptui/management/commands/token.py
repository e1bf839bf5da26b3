from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from adoptui.access.models import Role
from adoptui.access.services import ensure_user, issue_token
from adoptui.audit.actors import Actor
from adoptui.commands.database import migrate
from adoptui.problems import Refused


class Command(BaseCommand):
    help = "Print a new API token, creating the user if needed."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user")
        parser.add_argument(
            "--role", choices=Role.values, help="default: admin for a new user, unchanged for an existing one"
        )

    def handle(self, *args: Any, user: str, role: str | None, **options: Any) -> None:
        migrate()
        actor = Actor.system("command")
        try:
            with transaction.atomic():
                owner = ensure_user(actor=actor, username=user, role=Role(role) if role else None)
                secret = issue_token(actor=actor, user=owner)
        except Refused as refusal:
            raise CommandError(f"user: {refusal}") from refusal
        self.stdout.write(secret)
