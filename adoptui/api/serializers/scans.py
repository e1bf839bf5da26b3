from functools import cached_property

from drf_spectacular.utils import extend_schema_field
from rest_framework.fields import CharField, ChoiceField, DateTimeField, IntegerField, SerializerMethodField
from rest_framework.reverse import reverse

from adoptui.api.serializers.configuration import Unread
from adoptui.api.serializers.requests import OPTIONAL, Body, Text, TextList
from adoptui.api.serializers.responses import Reply, texts
from adoptui.inventory.models import SCHEDULER, ConfigurationScope, Scan, ScanState
from adoptui.inventory.scan_queue import Wait, waits


class NewScan(Body):
    account = Text()
    regions = TextList(**OPTIONAL, help_text="By default, the account's.")
    types = TextList(**OPTIONAL, help_text="By default, all but those that are `on_request`.")
    configuration = ChoiceField(
        ConfigurationScope.choices,
        **OPTIONAL,
        help_text="Whose settings to read. By default, `all`.",
        error_messages={"invalid_choice": f"Use {' or '.join(ConfigurationScope.values)}."},
    )


class ScanError(Reply):
    code = CharField()
    field = CharField()
    message = CharField()
    action = CharField(help_text="The IAM action of the call that failed.")
    type = CharField()
    region = CharField()


class ScanSkip(Reply):
    code = CharField(help_text="`region_disabled`, or `not_offered` where a region lacks the service.")
    region = CharField()
    types = texts()


class ScanUnread(Unread):
    type = CharField()
    region = CharField()
    count = IntegerField(help_text="Of resources.")


class ScanStep(Reply):
    type = CharField()
    region = CharField()


class ScanWait(Reply):
    code = CharField(help_text="`awaiting_turn`, `account_busy`, `interrupted` or `no_worker`.")
    message = CharField()
    scan = IntegerField(allow_null=True, help_text="With `account_busy`, the scan that goes first.")


class ScanSerializer(Reply):
    id = IntegerField()
    account = CharField()
    regions = texts()
    types = texts(help_text="Empty for every type.")
    configuration = ChoiceField(ConfigurationScope.choices, help_text="Whose settings it reads.")
    state = ChoiceField(ScanState.choices)
    waiting = SerializerMethodField(help_text="Why no worker has it. Null once one has, or it has ended.")
    adopted_only = ScanStep(many=True, help_text="Steps outside its scope, which check only what is adopted.")
    steps_total = IntegerField(help_text="A step is one type in one region. 0 until the scan starts.")
    steps_done = IntegerField()
    settings_total = IntegerField(help_text="Resources whose settings it reads. It grows as they are listed.")
    settings_done = IntegerField()
    found = IntegerField()
    appeared = IntegerField()
    disappeared = IntegerField()
    appeared_url = SerializerMethodField(help_text="Lists the resources that appeared.")
    disappeared_url = SerializerMethodField(help_text="Lists the resources that disappeared.")
    errors = ScanError(many=True)  # type: ignore[assignment]
    skipped = ScanSkip(many=True, help_text="No error, but nothing in it is marked as gone.")
    unread = ScanUnread(many=True, help_text="Settings that could not be read. The scan is still `done`.")
    requested_by = CharField(help_text=f"A user, or `{SCHEDULER}`.")
    created_at = DateTimeField()
    started_at = DateTimeField(allow_null=True)
    finished_at = DateTimeField(allow_null=True)

    @extend_schema_field(ScanWait(allow_null=True))
    def get_waiting(self, scan: Scan) -> object:
        wait = None if scan.is_finished else self._waits.get(scan.pk)
        return wait and ScanWait(wait).data

    @cached_property
    def _waits(self) -> dict[int, Wait]:
        return waits()

    def get_appeared_url(self, scan: Scan) -> str:
        return f"{self._resources_url()}?appeared_in={scan.pk}"

    def get_disappeared_url(self, scan: Scan) -> str:
        return f"{self._resources_url()}?disappeared_in={scan.pk}"

    def _resources_url(self) -> str:
        return reverse("api:resource-list", request=self.context["request"])
