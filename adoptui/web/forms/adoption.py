"""The adoption form. Its fields and choices follow from what has been filled in so far."""

from collections.abc import Mapping

from django import forms

from adoptui import aws
from adoptui.adoptions.models import DEFAULT_DELIVERY, Adoption
from adoptui.adoptions.preflight.plan import RESERVED_PREFIXES, Plan
from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.catalog import ResourceType, find_type, identify
from adoptui.catalog.schema import Key
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Problem
from adoptui.inventory.models import Account, Resource
from adoptui.mechanisms import MECHANISMS, Mechanism, names
from adoptui.web.forms.base import CodeInput, Text, type_options
from adoptui.web.forms.destination import DestinationForm, mechanism_value, split_mechanism
from adoptui.web.presenters import suggestions

KEY_PREFIX = "additional_keys."
SOURCE_FIELDS = ("account", "region", "type", "identifier")
HELP_TEXTS = {
    "mechanism": "Only those that this cluster has installed for the type are listed.",
    "name": "Of the custom resource. The default is valid, stable and distinct.",
}


def _show_when_empty(widget: forms.Widget, text: str) -> None:
    if isinstance(widget, forms.Select):
        widget.choices = [("", text), *list(widget.choices)[1:]]
    else:
        widget.attrs["placeholder"] = text


def destination_of(adoption: Adoption) -> dict[str, str]:
    """The form's values that would adopt the resource in the same way again."""
    stated = adoption.destination
    pairs = {
        section: "\n".join(
            f"{key}={value}"
            for key, value in stated.get(section, {}).items()
            if not key.startswith(RESERVED_PREFIXES)
        )
        for section in ("labels", "annotations")
    }
    return {
        "cluster": adoption.cluster.name,
        "namespace": adoption.namespace,
        "mechanism": mechanism_value(adoption.adapter),
        "delivery": "" if adoption.delivery == DEFAULT_DELIVERY else adoption.delivery,
        "name": "" if adoption.name == names.default_name(adoption.resource.as_aws()) else adoption.name,
        "provider_config": stated.get("provider_config", ""),
        **pairs,
    }


class AdoptionForm(DestinationForm):
    field_order = SOURCE_FIELDS

    token = Text("Form token", widget=forms.HiddenInput, max_length=64)

    account = Text("Account")
    region = Text("Region")
    type = Text("Type")
    identifier = Text("Name, ID or ARN", "An ARN is enough by itself: it names its type and region.")

    def __init__(
        self,
        data: Mapping[str, str],
        *,
        resource: Resource | None,
        accounts: list[Account],
        clusters: list[Cluster],
    ) -> None:
        super().__init__(data, clusters=clusters, help_texts=HELP_TEXTS)
        self.resource = resource
        self.rtype: ResourceType | None
        if resource:
            self.rtype = resource.rtype
            for name in SOURCE_FIELDS:
                del self.fields[name]
        else:
            self.rtype = find_type(self.stated("type")) or identify.type_for_arn(self.stated("identifier"))
            self._offer_sources(accounts)
        self._offer_mechanisms()

    @property
    def key_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(KEY_PREFIX)]

    def as_request(self) -> AdoptionRequest:
        """Leaves out what could not be parsed, so that the rest can still be previewed."""
        self.is_valid()
        values = {name: value for name, value in self.cleaned_data.items() if value and name != "token"}
        keys = {n.removeprefix(KEY_PREFIX): values.pop(n) for n in list(values) if n.startswith(KEY_PREFIX)}
        values |= split_mechanism(values.get("mechanism", ""))
        return AdoptionRequest(
            resource=self.resource.pk if self.resource else None, additional_keys=keys, **values
        )

    def field_for(self, problem: Problem) -> str | None:
        return problem.field if problem.field in self.fields else super().field_for(problem)

    def show_defaults(self, plan: Plan) -> None:
        if plan.resolved:
            resource = plan.resolved.resource
            self.fields["name"].widget.attrs["placeholder"] = names.default_name(resource)
            for field in self.key_fields:
                if not field.value() and (
                    value := resource.identity.get(field.name.removeprefix(KEY_PREFIX))
                ):
                    _show_when_empty(field.field.widget, f"{value} (read from AWS)")
        if plan.offer and not plan.offer.kinds[0].namespaced:
            self.fields["namespace"].help_text = "Not used: this custom resource is cluster-scoped."

    def _offer_sources(self, accounts: list[Account]) -> None:
        account = next((a for a in accounts if a.name == self.stated("account")), None)
        self.offer("account", {a.name: f"{a.name} ({a.account_id})" for a in accounts})
        self._offer_regions(account)
        self.offer("type", {"": "Choose a type, or paste an ARN below", **type_options()})
        if self.rtype is None:
            return
        if not self.stated("identifier"):  # with one, the preflight speaks
            self.fields["type"].help_text = self.rtype.unavailable or self.rtype.on_request or ""
        known = suggestions.key_values(account, self.stated("region"), self.rtype, self.stated("identifier"))
        self.fields["identifier"].help_text = self.rtype.identifier_help
        self.fields["identifier"].widget = CodeInput(suggestions=known[self.rtype.identifier_key])
        for name, key in self.rtype.additional_keys.items():
            self._add_key(KEY_PREFIX + name, key, known[name])

    def _offer_regions(self, account: Account | None) -> None:
        own = account.regions if account else []
        others = [r for r in aws.known_regions(account.partition) if r not in own] if account else []
        self.offer(
            "region",
            {"": "Any connected region", **{r: r for r in own}, "Other regions": {r: r for r in others}},
        )

    def _add_key(self, name: str, key: Key, known: list[str]) -> None:
        self.fields[name] = Text(key.label, key.help, widget=CodeInput("Read from AWS if empty", known))
        if key.choices:
            groups = {
                "In the inventory": {value: value for value in known},
                "Known to AWS": {value: value for value in key.choices if value not in known},
            }
            self.offer(name, {"": "Read from AWS", **{label: g for label, g in groups.items() if g}})

    def _offer_mechanisms(self) -> None:
        installed = self._installed_mechanisms()
        options = {
            value: mechanism.title if mechanism in installed else f"{mechanism.title} (not installed)"
            for mechanism in MECHANISMS
            if (value := mechanism_value(mechanism)) == self.stated("mechanism") or mechanism in installed
        }
        self.offer("mechanism", {"": "Automatic: the first that can adopt it", **options})
        if self.rtype:
            reasons = dict.fromkeys(filter(None, (known.refusal(self.rtype) for known in MECHANISMS)))
            self.fields["mechanism"].help_text = " ".join([str(self.fields["mechanism"].help_text), *reasons])
        if not self.stated("provider_config") and not any(m.uses_provider_config for m in installed):
            del self.fields["provider_config"]

    def _installed_mechanisms(self) -> list[Mechanism]:
        if self.chosen_cluster is None:
            return []
        if self.rtype:
            return self.chosen_cluster.mechanisms_for(self.rtype)
        for_any_type = self.chosen_cluster.mechanisms
        return [mechanism for mechanism in MECHANISMS if mechanism.name in for_any_type]
