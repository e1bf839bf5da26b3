from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseRedirect


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> HttpResponseRedirect:
        """A button's URL takes only POST, so signing in returns to the page that had the button."""
        if request.method == "POST" and (page := request.headers.get("Referer")):
            return redirect_to_login(page)  # the sign-in page follows it only within this site
        return super().handle_no_permission(request, view_func)
