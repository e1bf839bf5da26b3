from collections.abc import Iterable
from typing import Any

from django import forms

from adoptui.inventory.models import Account, ConfigurationScope
from adoptui.web.forms.base import CodeInput, ServiceForm, Text, Words, type_options


class ScanForm(ServiceForm):
    account = Text("Account")
    regions = Words(
        "Regions",
        "Separated by commas. Leave it empty for all of the account's regions.",
        widget=CodeInput("All of the account's regions"),
    )
    configuration = forms.ChoiceField(
        label="Settings",
        help_text="Reading only those of adopted resources is quicker, and still finds drift.",
        required=False,
        choices=ConfigurationScope.choices,
    )
    types = forms.MultipleChoiceField(
        help_text='Tick none to scan every type but those marked "on request".',
        required=False,
        choices=lambda: [(service, list(types.items())) for service, types in type_options().items()],
        widget=forms.CheckboxSelectMultiple({"class": "checkbox-grid"}),
    )

    def __init__(self, *args: Any, accounts: Iterable[Account], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("account", {a.name: f"{a.name} ({', '.join(a.regions)})" for a in accounts})

    def clean_configuration(self) -> str:
        """A "Scan now" button sends only the account."""
        return self.cleaned_data["configuration"] or ConfigurationScope.ALL
