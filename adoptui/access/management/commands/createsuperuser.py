from django.contrib.auth.management.commands import createsuperuser

from adoptui.access.management.migrating import MigratesFirst


class Command(MigratesFirst, createsuperuser.Command):
    pass
