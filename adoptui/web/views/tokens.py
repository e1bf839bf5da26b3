"""A user's own API tokens."""

import re
from time import time
from uuid import uuid4

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from adoptui.access import counters, own_tokens
from adoptui.access.services import revoke_token
from adoptui.audit.actors import Actor
from adoptui.core.problems import Refused
from adoptui.web.forms.base import ServiceForm, Text
from adoptui.web.guards import PageRequest

SENT_BEFORE = "That form has made its token already. If you did not copy it, revoke it and make another."


class TokenForm(ServiceForm):
    name = Text("Name", "What will use it.", required=True)
    days = forms.IntegerField(
        label="Days until it expires",
        initial=own_tokens.default_days,
        help_text=f"At most {settings.TOKEN_MAX_DAYS}.",
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: PageRequest) -> HttpResponse:
    """A new token is shown in the reply to the POST: a redirect would have to keep it somewhere."""
    form, secret = TokenForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            with transaction.atomic():  # a form that is refused can be sent again
                if _was_sent_before(request):
                    messages.warning(request, SENT_BEFORE)
                    return redirect("web:tokens")
                _, secret = own_tokens.issue(actor=Actor.of(request), user=request.user, **form.cleaned_data)
            form = TokenForm()
        except Refused as refusal:
            form.show(refusal.errors)
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.order_by("-id")}
    return render(request, "web/sessions/tokens.html", context | {"form_id": uuid4().hex})


def _was_sent_before(request: PageRequest) -> bool:
    """A reload sends the form again, and so does a double click."""
    if not re.fullmatch("[0-9a-f]{32}", form_id := request.POST.get("form_id", "")):
        return False
    now = time()
    return counters.count(f"form:{form_id}", now=now, ends_at=now + settings.SESSION_COOKIE_AGE).hits > 1


@require_POST
def revoke(request: PageRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=pk)
    revoke_token(actor=Actor.of(request), token=token)
    messages.success(request, f"Revoked the token {token.hint}…")
    return redirect("web:tokens")
