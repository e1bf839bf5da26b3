from django.contrib.auth.management.commands import changepassword

from adoptui.server.migrating import MigratesFirst


class Command(MigratesFirst, changepassword.Command):
    pass
