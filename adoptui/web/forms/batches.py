"""A batch's destination and pacing."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from django import forms

from adoptui.batches.request import (
    DEFAULT_MAX_IN_FLIGHT,
    DEFAULT_PAUSE_AFTER_FAILURES,
    MAX_RESOURCES,
    BatchRequest,
)
from adoptui.batches.templating import HELP
from adoptui.clusters.models import Cluster
from adoptui.mechanisms import MECHANISMS
from adoptui.web.forms import destination
from adoptui.web.forms.destination import DestinationForm, mechanism_value, split_mechanism

OPTIONAL_FIELDS = (*destination.OPTIONAL_FIELDS, "max_in_flight", "pause_after_failures")
HELP_TEXTS = {
    "namespace": f"It may hold {HELP}.",
    "name": "A template too. The default is valid, stable and distinct.",
}


def _count(label: str, help_text: str, default: int) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        help_text=help_text,
        required=False,
        min_value=0,
        max_value=MAX_RESOURCES,
        widget=forms.TextInput({"inputmode": "numeric", "placeholder": default}),
    )


class BatchForm(DestinationForm):
    optional_names = OPTIONAL_FIELDS

    max_in_flight = _count(
        "Unconfirmed custom resources at a time", "0 for any number.", DEFAULT_MAX_IN_FLIGHT
    )
    pause_after_failures = _count(
        "Pause after failures in a row", "0 for never.", DEFAULT_PAUSE_AFTER_FAILURES
    )
    include_related = forms.BooleanField(label="Include all related resources", required=False)
    include_dependencies = forms.BooleanField(
        label="Adopt with dependencies",
        help_text="Their children, and whatever any of those uses.",
        required=False,
    )

    def __init__(self, data: Mapping[str, Any], files: Any = None, *, clusters: list[Cluster]) -> None:
        super().__init__(data, files, clusters=clusters, help_texts=HELP_TEXTS)
        installed = {name for c in clusters for name in c.mechanisms}
        options = {mechanism_value(m): m.title for m in MECHANISMS if m.name in installed}
        self.offer("mechanism", {"": "Automatic: the first that can adopt each", **options})

    def as_request(self) -> BatchRequest:
        """Leaves out what could not be parsed, so check `is_valid` before starting it."""
        self.is_valid()
        stated = {field.name: self.cleaned_data.get(field.name) for field in fields(BatchRequest)}
        values: dict[str, Any] = {name: value for name, value in stated.items() if value is not None}
        values |= split_mechanism(values.get("mechanism", ""))
        return BatchRequest(**values)


class SelectionForm(BatchForm):
    """For resources from the inventory."""

    added = forms.CharField(required=False, widget=forms.HiddenInput)  # the ids of related resources
    include_aws_owned = forms.BooleanField(label="Include what AWS made as a default", required=False)
