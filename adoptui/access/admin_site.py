"""The Django admin's site: for admins only, behind the dashboard's sign-in page."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator


class AdminSite(admin.AdminSite):
    site_header = site_title = "adoptui"
    index_title = "Administration"
    enable_nav_sidebar = False  # the header links to all three lists

    def has_permission(self, request: HttpRequest) -> bool:
        is_admin = super().has_permission(request)
        if request.user.is_authenticated and not is_admin:
            # Sending them to sign in would only bring them back here.
            raise PermissionDenied("These pages take the role admin. An admin can change your role.")
        return is_admin

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        index = reverse("admin:index")
        if self.has_permission(request):
            return redirect(index)
        return redirect_to_login(request.GET.get(REDIRECT_FIELD_NAME, index))
