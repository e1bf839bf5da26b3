from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from adoptui.access.models import Role
from adoptui.audit.actors import Actor
from adoptui.core.problems import Refused
from adoptui.notifications.models import DeliveryState, Notification
from adoptui.notifications.news import send_test
from adoptui.notifications.sending import signing_secret
from adoptui.web.guards import PageRequest, role_required

MAX_SHOWN = 50


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.ADMIN)
def page(request: PageRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            send_test(actor=Actor.of(request))
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("web:notifications")
    latest = list(Notification.objects.all()[:MAX_SHOWN])
    context = {
        "host": urlsplit(settings.NOTIFY_URL).hostname,
        "derived_secret": "" if settings.NOTIFY_SECRET else signing_secret(),
        "notifications": latest,
        "is_sending": any(notification.state == DeliveryState.QUEUED for notification in latest),
    }
    return render(request, "web/notifications.html", context)
