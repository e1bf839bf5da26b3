from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.fields import CharField, ChoiceField, DateTimeField, IntegerField
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.access.models import Role
from adoptui.api.bodies import OPTIONAL, Body, Text, TextList
from adoptui.api.shapes import Reply, texts
from adoptui.api.views import ById
from adoptui.inventory.models import Account, Scan, ScanState
from adoptui.inventory.scans import start_scan


class NewScan(Body):
    account = Text()
    regions = TextList(**OPTIONAL, help_text="By default, the account's.")
    types = TextList(**OPTIONAL, help_text="By default, all.")


class ScanError(Reply):
    code = CharField()
    field = CharField()
    message = CharField()
    action = CharField(help_text="The IAM action of the call that failed.")
    type = CharField()
    region = CharField()


class ScanSerializer(Reply):
    id = IntegerField()
    account = CharField()
    regions = texts()
    types = texts(help_text="Empty for every type.")
    state = ChoiceField(ScanState.choices)
    steps_total = IntegerField(help_text="A step is one type in one region. 0 until the scan starts.")
    steps_done = IntegerField()
    found = IntegerField()
    appeared = IntegerField()
    disappeared = IntegerField()
    errors = ScanError(many=True)  # type: ignore[assignment]
    requested_by = CharField()
    created_at = DateTimeField()
    started_at = DateTimeField(allow_null=True)
    finished_at = DateTimeField(allow_null=True)


class Scans(ById):
    """Scans, newest first, and their progress."""

    queryset = Scan.objects.select_related("account")
    serializer_class = ScanSerializer
    write_role = Role.OPERATOR

    @extend_schema(request=NewScan, responses={202: ScanSerializer})
    def create(self, request: Request) -> Response:
        """Queue a scan. It is over when `finished_at` is set."""
        scope = NewScan.read(request)
        account = Account.named(scope.pop("account"))
        return self.reply(start_scan(actor=self.actor, account=account, **scope), HTTPStatus.ACCEPTED)
