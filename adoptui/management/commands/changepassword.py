import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from adoptui.access.attempts import unlock
from adoptui.access.models import User
from adoptui.audit.actors import Actor
from adoptui.server.migrating import MigratesFirst


class Command(MigratesFirst, changepassword.Command):
    def handle(self, *args: Any, **options: Any) -> Any:
        outcome = super().handle(*args, **options)
        user = User.objects.get(username=options["username"] or getpass.getuser())
        unlock(actor=Actor.system("command"), user=user)
        return outcome
