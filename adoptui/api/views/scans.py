from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.access.models import Role
from adoptui.api.serializers.scans import NewScan, ScanSerializer
from adoptui.api.views.base import ById
from adoptui.inventory.models import Account, Scan
from adoptui.inventory.scans import cancel_scan, start_scan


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

    @extend_schema(request=None, responses=ScanSerializer)
    @action(methods=["post"], detail=True)
    def cancel(self, request: Request, **path: str) -> Response:
        """Stop a queued or running scan. What it has found stays, and nothing is marked as gone."""
        return self.reply(cancel_scan(actor=self.actor, scan=self.get_object()))
