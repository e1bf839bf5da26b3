"""Signing in and out, and changing one's own password."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django_htmx.http import HttpResponseClientRedirect

from adoptui.core.rows import one_turn
from adoptui.web.forms.password import CountedPasswordChange
from adoptui.web.forms.sign_in import SignInForm


class SignIn(auth_views.LoginView):
    http_method_names = ["get", "head", "post"]
    template_name = "web/sessions/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        provider_name = settings.OIDC.name if settings.OIDC else None
        ways = {"provider_name": provider_name, "takes_passwords": settings.PASSWORD_SIGN_IN}
        return super().get_context_data(**ways, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        with one_turn():
            self.request.session.clear_expired()  # nothing else does
            return super().form_valid(form)

    def form_invalid(self, form: Any) -> HttpResponse:
        return _with_wait(super().form_invalid(form), form.retry_after)

    def get(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.htmx:
            # A background request lost its session. The whole page leaves, and returns after sign-in.
            page = request.htmx.current_url_abs_path or "/"
            return HttpResponseClientRedirect(auth_views.redirect_to_login(page).url)
        return super().get(request, *args, **kwargs)


@method_decorator(login_not_required, name="dispatch")  # or an expired session would sign in to sign out
class SignOut(auth_views.LogoutView):
    http_method_names = ["post"]


class ChangePassword(auth_views.PasswordChangeView):
    http_method_names = ["get", "head", "post"]
    form_class = CountedPasswordChange
    template_name = "web/sessions/password.html"
    success_url = reverse_lazy("web:overview")

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "request": self.request}

    def form_invalid(self, form: Any) -> HttpResponse:
        return _with_wait(super().form_invalid(form), form.retry_after)

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password is changed. Your other sessions are signed out.")
        return super().form_valid(form)


def _with_wait(response: HttpResponse, seconds: int | None) -> HttpResponse:
    if seconds:
        response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        response["Retry-After"] = seconds
    return response
