from django.contrib.auth.management.commands import createsuperuser

from adoptui.commands.migrating import MigratesFirst


class Command(MigratesFirst, createsuperuser.Command):
    pass
