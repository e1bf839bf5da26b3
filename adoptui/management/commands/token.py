from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils import timezone

from adoptui.access.models import Role
from adoptui.access.services import ensure_user, issue_token
from adoptui.audit.actors import Actor
from adoptui.core.problems import Refused
from adoptui.server.database import migrate

MAX_DAYS = 3650


class Command(BaseCommand):
    help = "Print a new API token, creating the user if needed."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user")
        parser.add_argument(
            "--role", choices=Role.values, help="default: admin for a new user, unchanged for an existing one"
        )
        parser.add_argument(
            "--limited", action="store_true", help="a new user may act nowhere until it gets a limit"
        )
        parser.add_argument("--name", default="", help="what will use it")
        parser.add_argument("--days", type=int, help="how long it lasts; default: until it is revoked")

    def handle(
        self, *args: Any, user: str, role: str | None, name: str = "", days: int | None = None, **options: Any
    ) -> None:
        if days is not None and not 1 <= days <= MAX_DAYS:
            raise CommandError(f"--days: Give 1 to {MAX_DAYS} days.")
        expires_at = timezone.now() + timedelta(days=days) if days else None
        migrate()
        actor = Actor.system("command")
        try:
            with transaction.atomic():
                owner = ensure_user(
                    actor=actor,
                    username=user,
                    role=Role(role) if role else None,
                    anywhere=not options["limited"],
                )
                secret = issue_token(actor=actor, user=owner, name=name, expires_at=expires_at)
        except Refused as refusal:
            argument = "--name" if refusal.errors[0].field == "name" else "user"
            raise CommandError(f"{argument}: {refusal}") from refusal
        self.stdout.write(secret)
