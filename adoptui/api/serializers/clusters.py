from rest_framework.fields import BooleanField, CharField, DateTimeField, ListField

from adoptui.api.serializers.adoptions import Diagnosis
from adoptui.api.serializers.requests import OPTIONAL, Body, Switch, Text
from adoptui.api.serializers.responses import Reply, TextOrNull, mechanism, texts


class ClusterSettings(Body):
    context = Text(**OPTIONAL, help_text="A kubeconfig context on the server. Empty for its current one.")  # type: ignore[assignment]
    ack_gates_confirmed = Switch(
        **OPTIONAL, help_text="States that ACK's adoption and read-only gates are on, where they are hidden."
    )
    adoption_needs_approval = Switch(**OPTIONAL, help_text="A second person must approve each adoption.")
    promotion_needs_approval = Switch(**OPTIONAL, help_text="A second person must approve each promotion.")


class ClusterChange(ClusterSettings):
    repository = Text(
        **OPTIONAL, help_text="Where `delivery: gitops` opens pull requests. Empty for nowhere."
    )
    path = Text(**OPTIONAL, help_text="The cluster's folder in that repository. Its name by default.")
    file_template = Text(**OPTIONAL, help_text="Names the files of new adoptions. Empty for the default.")


class NewCluster(ClusterSettings):
    name = Text()


class ClusterSerializer(Reply):
    name = CharField()
    context = CharField()  # type: ignore[assignment]
    ack_gates_confirmed = BooleanField()
    adoption_needs_approval = BooleanField()
    promotion_needs_approval = BooleanField()
    repository = CharField(source="folder.repository", allow_null=True)
    path = CharField(source="folder.path", allow_null=True)
    file_template = CharField()
    repository_error = Diagnosis(source="folder.diagnosis", allow_null=True, help_text="Why its job fails.")
    mechanisms = ListField(child=mechanism())
    server = CharField()
    version = CharField()
    namespaces = texts(help_text="Empty if adoptui may not list them.")
    checked_at = DateTimeField(allow_null=True)
    error = TextOrNull(help_text="Why the last check or watch failed.")
    reachable = BooleanField(help_text="False while it does not answer, or refuses adoptui's credentials.")
    answered_at = DateTimeField(
        allow_null=True, help_text="While it is unreachable, its adoptions' states are as old as this."
    )
    created_at = DateTimeField()
