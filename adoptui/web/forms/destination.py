"""Where custom resources go. One adoption and a batch ask it alike."""

from typing import Any

from django import forms

from adoptui.access.limits import Permissions
from adoptui.adoptions.delivery import DELIVERIES
from adoptui.adoptions.models import DEFAULT_DELIVERY
from adoptui.audit.actors import Actor
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Problem
from adoptui.mechanisms import MECHANISMS, Mechanism
from adoptui.web.forms.base import CodeInput, Pairs, ServiceForm, Text

OPTIONAL_FIELDS = ("name", "labels", "annotations", "provider_config")


def mechanism_value(mechanism: Mechanism) -> str:
    """One drop-down chooses both the mechanism and, for Crossplane, its scope."""
    has_scopes = sum(other.name == mechanism.name for other in MECHANISMS) > 1
    return f"{mechanism.name}:{mechanism.scope}" if has_scopes else mechanism.name


def split_mechanism(value: str) -> dict[str, str]:
    mechanism, _, scope = value.partition(":")
    return {"mechanism": mechanism, "scope": scope}


class DestinationForm(ServiceForm):
    optional_names: tuple[str, ...] = OPTIONAL_FIELDS

    cluster = Text("Cluster")
    namespace = Text("Namespace")
    mechanism = Text("Mechanism")
    delivery = Text("Delivery")
    name = Text("Name")
    labels = Pairs("Labels", "team=payments")
    annotations = Pairs("Annotations", "example.com/owner=Payments team")
    provider_config = Text(
        "Provider config",
        "For Crossplane: NAME, ProviderConfig/NAME or ClusterProviderConfig/NAME.",
        widget=CodeInput("default"),
    )

    def __init__(self, *args: Any, clusters: list[Cluster], help_texts: dict[str, str]) -> None:
        super().__init__(*args)
        self.chosen_cluster = cluster = next((c for c in clusters if c.name == self.stated("cluster")), None)
        permissions = Permissions.of(Actor.current())
        offered = [c for c in clusters if c is cluster or not permissions.errors(c.name, None)]
        self.offer("cluster", {c.name: c.name for c in offered})
        namespaces = [n for n in cluster.namespaces if permissions.allow(cluster.name, n)] if cluster else []
        self.fields["namespace"].widget = CodeInput(suggestions=namespaces)
        self.offer(
            "delivery",
            {"" if name == DEFAULT_DELIVERY else name: way.choice for name, way in DELIVERIES.items()},
        )
        for name, text in help_texts.items():
            self.fields[name].help_text = text

    @property
    def optional_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.optional_names if name in self.fields]

    @property
    def uses_optional_fields(self) -> bool:
        return any(field.value() or field.errors for field in self.optional_fields)

    def field_for(self, problem: Problem) -> str | None:
        return "mechanism" if problem.field == "scope" else super().field_for(problem)
