from django.contrib.auth.management.commands import changepassword

from adoptui.access.management.migrating import MigratesFirst


class Command(MigratesFirst, changepassword.Command):
    pass
