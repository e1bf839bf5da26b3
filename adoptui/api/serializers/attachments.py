from rest_framework.fields import BooleanField, CharField, ChoiceField, DateTimeField, IntegerField, UUIDField

from adoptui.adoptions.models import AttachmentState, Fate
from adoptui.adoptions.states import Mode
from adoptui.api.serializers.adoptions import Diagnosis
from adoptui.api.serializers.batch_request import Ids, Query
from adoptui.api.serializers.requests import OPTIONAL, Body, Switch
from adoptui.api.serializers.responses import Problem, Reply, TextOrNull


class NewAttachment(Body):
    """With no selection, every custom resource of a kind that adoptui knows."""

    resources = Ids(**OPTIONAL, help_text="Only the custom resources of these ids from the inventory.")
    filter = Query(**OPTIONAL, source="filters", help_text="Likewise, as the query of resources/.")
    dry_run = Switch(**OPTIONAL, help_text="Only report what would be done.")
    preview = UUIDField(**OPTIONAL, help_text="A finished dry run. Only what it showed is attached.")


class AttachmentCounts(Reply):
    attached = IntegerField()
    updated = IntegerField(help_text="Adoptions that took on their custom resource's mode.")
    skipped = IntegerField()
    unprotected = IntegerField(help_text="Of all three, those that would delete their AWS resource.")


class AttachmentSerializer(Reply):
    id = UUIDField()
    cluster = CharField()
    dry_run = BooleanField()
    state = ChoiceField(AttachmentState.choices)
    diagnosis = Diagnosis(allow_null=True, help_text="Why it failed.")
    warnings = Problem(many=True)
    total = IntegerField(
        allow_null=True, help_text="How many results it will have, once the cluster is read."
    )
    counts = AttachmentCounts()
    tracked = IntegerField(help_text="Custom resources that adoptui already follows. They have no result.")
    requested_by = CharField()
    created_at = DateTimeField()
    finished_at = DateTimeField(allow_null=True)


class AttachmentResult(Reply):
    outcome = ChoiceField(Fate.choices)
    error = Problem(allow_null=True, help_text="Why it is skipped.")
    crd = CharField()
    namespace = CharField()
    name = CharField()
    mode = ChoiceField(Mode.choices)
    unprotected = BooleanField(source="is_unprotected")
    applied_by = TextOrNull(source="applier", help_text="Flux, Argo CD or Helm.")
    resource = IntegerField(source="resource_id", allow_null=True)
    adoption = UUIDField(source="adoption_id", allow_null=True, help_text="Its own, or the one in its way.")
