"""Users and tokens in the Django admin. Every write goes through an audited service."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from adoptui.access import attempts, users
from adoptui.access.models import ApiToken, User
from adoptui.access.services import revoke_token
from adoptui.audit.actors import Actor
from adoptui.core.problems import Refused

UNLOCK = mark_safe(
    "<p>Locked out, after too many wrong passwords. "
    '<button class="button small" name="_unlock">Unlock</button></p>'
)

admin.site.unregister(Group)  # groups hold only limits, which the dashboard manages


class UserForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("role", "is_active")
        help_texts = {
            "role": "A viewer reads. An operator also scans and adopts. "
            "An admin also manages accounts, clusters and users.",
            "is_active": "A deactivated user can neither sign in nor use a token.",
        }

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                users.check_change(user=self.instance, **self.cleaned_data)
            except Refused as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        return self.cleaned_data


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.cleaned_data["set_usable_password"]:
            try:
                users.check_password_removal(cast(User, self.user))
            except Refused as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        return self.cleaned_data

    def save(self, commit: bool = True) -> Any:
        attempts.unlock(actor=Actor.current(), user=cast(User, self.user))
        return super().save(commit)


class NewUserForm(AdminUserCreationForm):  # type: ignore[type-arg]
    anywhere = forms.BooleanField(
        label="May act anywhere",
        required=False,
        help_text="Otherwise an operator or admin may act only in the places that you add under Limits.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["usable_password"].help_text = "Without a password, the user can only use API tokens."


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    form = UserForm
    add_form = NewUserForm
    change_password_form = PasswordForm
    list_display = ("username", "role", "is_active", "locked_out", "last_login")
    list_filter = ("role", "is_active")
    search_fields = ("username",)
    filter_horizontal = ()
    actions = None
    show_facets = admin.ShowFacets.NEVER
    fieldsets = (
        (None, {"fields": ("username", "role", "is_active", "sign_in", "last_login", "date_joined")}),
    )
    add_fieldsets = (
        (None, {"fields": ("username", "role", "anywhere", "usable_password", "password1", "password2")}),
    )

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        # The audit log knows a user by name, so the name never changes.
        return ("username", "sign_in", "last_login", "date_joined") if obj else ()

    @admin.display(description="password")
    def sign_in(self, user: User) -> str:
        if hasattr(user, "identity"):
            return f"None: this is {user.identity}. Each sign-in there sets the role."
        state = "Set." if user.has_usable_password() else "None: this user can only use tokens."
        url = reverse("admin:auth_user_password_change", args=[user.pk])
        unlock = UNLOCK if attempts.is_locked_out(user) else ""
        return format_html('{} <a href="{}">Set a new password</a>{}', state, url, unlock)

    @admin.display
    def locked_out(self, user: User) -> str:
        return "Yes" if attempts.is_locked_out(user) else ""

    def response_change(self, request: HttpRequest, obj: User) -> HttpResponse:
        if "_unlock" not in request.POST:
            return super().response_change(request, obj)
        attempts.unlock(actor=Actor.of(request), user=obj)
        self.message_user(request, f"{obj} can sign in again.", messages.SUCCESS)
        return redirect(request.path)

    @transaction.atomic  # so that the admins stay locked from the form's check until the write
    def user_change_password(self, *args: Any, **kwargs: Any) -> HttpResponse:
        return super().user_change_password(*args, **kwargs)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return not (obj and users.is_last_admin(obj))

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change:
            users.change_user(actor=Actor.of(request), user=obj, **form.cleaned_data)
        else:
            users.add_user(actor=Actor.of(request), user=obj, anywhere=form.cleaned_data["anywhere"])

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        users.remove_user(actor=Actor.of(request), user=obj)


@admin.register(ApiToken)
class TokenAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("starts_with", "name", "user", "role", "created_at", "expires_at")
    list_display_links = None
    list_select_related = ("user",)
    fields = list_display
    search_fields = ("hint", "name", "user__username")
    search_help_text = "Users make their own under API tokens. For another user, run: adoptui token USER"
    ordering = ("-created_at",)
    actions = ("revoke",)

    @admin.display(description="token")
    def starts_with(self, token: ApiToken) -> str:
        return f"{token.hint}…"

    @admin.display(ordering="user__role")
    def role(self, token: ApiToken) -> str:
        return token.user.get_role_display()

    def has_add_permission(self, request: HttpRequest, obj: ApiToken | None = None) -> bool:
        return False

    has_change_permission = has_add_permission

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        # Django's own bulk delete would leave no audit event.
        return {name: action for name, action in super().get_actions(request).items() if name in self.actions}

    def delete_model(self, request: HttpRequest, obj: ApiToken) -> None:
        revoke_token(actor=Actor.of(request), token=obj)

    @admin.action(description="Revoke the selected tokens")
    def revoke(self, request: HttpRequest, tokens: QuerySet[ApiToken]) -> None:
        with transaction.atomic():
            for token in tokens:
                self.delete_model(request, token)
        self.message_user(request, f"Tokens revoked: {len(tokens)}.")
