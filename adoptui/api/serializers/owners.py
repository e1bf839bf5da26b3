"""The bodies and replies that concern owners, marks and what is left."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from rest_framework.fields import CharField, DictField, IntegerField, ListField, UUIDField
from rest_framework.request import Request

from adoptui.api.serializers.requests import OPTIONAL, Body, Id, Text, TextList
from adoptui.api.serializers.responses import Reply
from adoptui.core.problems import Problem, Refused
from adoptui.inventory import selection
from adoptui.inventory.models import OwnerKind, Resource

HCL = "text/plain"


def hcl(text: str) -> HttpResponse:
    return HttpResponse(text, content_type=f"{HCL}; charset=utf-8")


class OwnerKindField(CharField):
    def __init__(self) -> None:
        super().__init__(help_text=f"One of: {', '.join(OwnerKind.values)}.")


class Owner(Reply):
    kind = OwnerKindField()
    name = CharField(help_text="Of the cluster, the stack, the uploaded state or the controller.")
    address = CharField(help_text="The CR, the logical ID, the Terraform address or the controller's tag.")
    adoption = UUIDField(allow_null=True, help_text="Set for a CR that adoptui's own adoption holds.")


class Share(Reply):
    name = CharField()
    left = IntegerField()


class StackShare(Share):
    kind = OwnerKindField()


class Remaining(Reply):
    left = IntegerField()
    will_not_adopt = IntegerField()
    without_stack = IntegerField(help_text="Left, and in no known stack or state.")
    by_service = Share(many=True)
    by_account = Share(many=True)
    by_stack = StackShare(many=True, help_text="With 0 left, it has yet to let go of what is adopted.")


class Marked(Reply):
    changed = IntegerField()
    skipped = IntegerField(help_text="Not marked, because they have an adoption.")


class FilterValues(TextList):
    def to_internal_value(self, data: Any) -> list[str]:
        values = data if isinstance(data, list) else [data]
        return super().to_internal_value([str(v).lower() if isinstance(v, bool) else v for v in values])


class ResourceSelection(Body):
    resources = ListField(
        child=Id(), **OPTIONAL, help_text="Ids from the inventory. Either this or `filter`."
    )
    filter = DictField(child=FilterValues(), **OPTIONAL, help_text="As the query of `resources/`.")

    @classmethod
    def chosen(cls, request: Request) -> dict[str, Any]:
        """The stated fields, with `resources` as rows."""
        stated = cls.read(request)
        if ("resources" in stated) == ("filter" in stated):
            raise Refused(Problem("required", "resources", 'Give either "resources" or "filter".'))
        rows: QuerySet[Resource] = (
            selection.by_filter(stated.pop("filter"), "filter.")
            if "filter" in stated
            else selection.by_ids(stated["resources"])
        )
        return {**stated, "resources": rows}


class Reason(Body):
    reason = Text()


class MarkRequest(ResourceSelection, Reason):
    pass
