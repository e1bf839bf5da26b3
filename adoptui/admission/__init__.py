"""The defaults and rules for adoption manifests, shared by the form, the API, the linter and the webhook."""

from adoptui.admission.findings import Finding
from adoptui.admission.review import apply_defaults, validate, validate_delete, validate_new, validate_update

__all__ = ["Finding", "apply_defaults", "validate", "validate_delete", "validate_new", "validate_update"]
