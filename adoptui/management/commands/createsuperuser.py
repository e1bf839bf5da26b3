from django.contrib.auth.management.commands import createsuperuser

from adoptui.server.migrating import MigratesFirst


class Command(MigratesFirst, createsuperuser.Command):
    pass
