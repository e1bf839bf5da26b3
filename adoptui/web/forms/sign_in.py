from typing import Any

from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError

from adoptui.access import attempts


class SignInForm(AuthenticationForm):
    retry_after: int | None = None

    def clean(self) -> dict[str, Any]:
        if not settings.PASSWORD_SIGN_IN:
            raise ValidationError("Passwords are turned off here. Use single sign-on.")
        if self.errors or self.request is None:
            return self.cleaned_data
        try:
            attempts.count_password(self.request, self.cleaned_data["username"])
        except attempts.TooManyAttempts as refusal:
            self.retry_after = refusal.seconds
            raise ValidationError(f"{refusal} An admin can unlock you sooner.") from refusal
        cleaned = super().clean()
        attempts.forgive_password(self.request, self.cleaned_data["username"])
        return cleaned

    def confirm_login_allowed(self, user: Any) -> None:
        super().confirm_login_allowed(user)
        if hasattr(user, "identity"):  # a password would outlive the user's place at the provider
            raise ValidationError("This user signs in only through single sign-on.")
