from typing import cast

from django import forms

from adoptui.web.forms.base import CODE_ATTRS

MAX_MANIFEST_LENGTH = 250_000  # characters; encoded in a form, that still fits the limit on a request's body
PLACEHOLDER = "apiVersion: s3.services.k8s.aws/v1alpha1\nkind: Bucket\nmetadata:\n  …"


class LintForm(forms.Form):
    manifest = forms.CharField(
        label="YAML or JSON",
        help_text="Several documents are fine. Objects that are not adoptions are ignored.",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {**CODE_ATTRS, "rows": 24, "wrap": "off", "class": "mono", "placeholder": PLACEHOLDER}
        ),
    )

    def clean_manifest(self) -> str:
        """Not `max_length`, with which a browser would silently cut what is pasted."""
        text = self.cleaned_data["manifest"].replace("\r\n", "\n")
        if len(text) > MAX_MANIFEST_LENGTH:
            raise forms.ValidationError(
                f"This has more than {MAX_MANIFEST_LENGTH:,} characters. Check it with `adoptui lint`."
            )
        return cast(str, text)
