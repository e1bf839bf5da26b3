"""The body of an adoption request."""

from rest_framework.request import Request
from rest_framework.serializers import ValidationError

from adoptui.adoptions.models import DeliveryName
from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.api.serializers.requests import OPTIONAL, Body, Id, Text, TextMap
from adoptui.mechanisms import MECHANISM_NAMES

APPLY = DeliveryName.APPLY.value


class NewAdoption(Body):
    """A source (`resource`, or `account` and `identifier` with what narrows it) and a destination."""

    resource = Id(**OPTIONAL, help_text="An id from the inventory.")
    account = Text(**OPTIONAL)
    region = Text(**OPTIONAL, help_text="By default, each of the account's regions is searched.")
    type = Text(**OPTIONAL, help_text="Such as ecs.Service. An ARN needs none.")
    identifier = Text(**OPTIONAL, help_text="A name, an ID or an ARN.")
    additional_keys = TextMap(**OPTIONAL, help_text="The type's other keys, which types/ lists.")

    cluster = Text()
    namespace = Text(**OPTIONAL, help_text="Needed unless the kind is cluster-scoped.")
    mechanism = Text(
        **OPTIONAL,
        help_text=f"By default, the first that the cluster offers of {', '.join(MECHANISM_NAMES)}.",
    )
    name = Text(**OPTIONAL, help_text="Of the custom resource. By default, derived from the AWS name.")
    labels = TextMap(**OPTIONAL)
    annotations = TextMap(**OPTIONAL, child=Text(max_length=None))
    provider_config = Text(**OPTIONAL, help_text="Crossplane: NAME, or KIND/NAME.")
    scope = Text(**OPTIONAL, help_text="Crossplane: `namespaced` if installed, else `cluster`.")
    delivery = Text(
        **OPTIONAL, help_text=f"`{APPLY}`, the default, or `gitops`, which writes nothing to the cluster."
    )

    def validate_delivery(self, delivery: str) -> str:
        if delivery not in DeliveryName.values:
            raise ValidationError(f"Use {' or '.join(DeliveryName.values)}.")
        return delivery


def adoption_request(request: Request) -> AdoptionRequest:
    return AdoptionRequest(**NewAdoption.read(request))
