from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    DictField,
    IntegerField,
    SerializerMethodField,
    UUIDField,
)

from adoptui.adoptions.states import Mode, State
from adoptui.api.serializers.owners import (
    Owner,
)
from adoptui.api.serializers.responses import Reply, TextOrNull, text_map


class AdoptionSummary(Reply):
    id = UUIDField()
    state = ChoiceField(State.choices)
    mode = ChoiceField(Mode.choices)


class ResourceSerializer(Reply):
    id = IntegerField()
    type = CharField()
    name = CharField()
    arn = CharField(help_text="Empty for types that have none.")
    account = CharField()
    region = CharField()
    tags = text_map()
    identifier = CharField()
    additional_keys = text_map()
    details = DictField()
    aws_owned = BooleanField(help_text="AWS made it as a default.")
    state = CharField(help_text="Its adoption's state; without one, `unadopted` or `gone`.")
    adoption = SerializerMethodField()
    owners = Owner(many=True, help_text="Who holds it now.")
    will_not_adopt = TextOrNull(help_text="The reason, if it is marked so.")
    appeared_at = DateTimeField()
    gone_at = DateTimeField(allow_null=True)

    @extend_schema_field(AdoptionSummary(allow_null=True))
    def get_adoption(self, row: Any) -> dict[str, Any] | None:
        return row.adoption_id and {"id": row.adoption_id, "state": row.state, "mode": row.adoption_mode}
