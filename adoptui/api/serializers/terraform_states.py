from rest_framework.fields import CharField, DateTimeField, IntegerField

from adoptui.api.serializers.owners import OwnerKindField
from adoptui.api.serializers.requests import OPTIONAL, Body, Text
from adoptui.api.serializers.responses import Reply, TextOrNull
from adoptui.api.uploads import File


class StateReplacement(Body):
    file = File(help_text="What `terraform state pull` prints, up to 50 MB.")
    account = Text(**OPTIONAL, help_text="For resources whose account the state does not tell.")
    region = Text(**OPTIONAL, help_text="For resources whose region the state does not tell.")


class NewState(StateReplacement):
    name = Text(**OPTIONAL, help_text="By default, from the file's name.")


class TerraformStateSerializer(Reply):
    id = IntegerField()
    name = CharField()
    lineage = CharField()
    serial = IntegerField()
    instances = IntegerField(help_text="Its managed AWS resources.")
    matched = IntegerField(help_text="The resources in the inventory that it holds, as of now.")
    unplaced = IntegerField(help_text="Instances that cannot match without `account` or `region`.")
    uploaded_by = CharField()
    uploaded_at = DateTimeField()


class OwnerReading(Reply):
    kind = OwnerKindField()
    name = CharField(help_text="The cluster's, or for CloudFormation the account's.")
    region = TextOrNull()
    read_at = DateTimeField(allow_null=True, help_text="When it was last read in full.")
    error = TextOrNull(help_text="Why the latest attempt failed.")
