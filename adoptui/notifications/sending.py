"""Posts a notification as Slack's incoming webhooks want it, signed as Standard Webhooks describes."""

import base64
import hmac
import html
import json
import time
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from adoptui.core.loopback import is_loopback
from adoptui.core.rows import save_fields
from adoptui.jobs.leases import MAX_ATTEMPTS, claim
from adoptui.notifications.models import DeliveryState, Notification

SECRET_PREFIX = "whsec_"
TIMEOUT_SECONDS = (3, 7)
KEPT = timedelta(days=30)
WORTH_REPEATING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def signing_secret() -> str:
    """Without one of its own, a notification is signed with a secret derived from the installation's."""
    derived = salted_hmac("notifications", "", algorithm="sha256").digest()
    return settings.NOTIFY_SECRET or SECRET_PREFIX + base64.b64encode(derived).decode()


def send(notification_id: str) -> None:
    with claim(Notification.objects.all(), notification_id) as notification:
        if notification is None:
            return
        error, may_pass = _post(notification)
        if not error:
            save_fields(notification, state=DeliveryState.SENT, error="", due_at=None, sent_at=timezone.now())
        elif may_pass and notification.attempts < MAX_ATTEMPTS:
            save_fields(notification, error=error, due_at=notification.next_attempt_at())
        else:
            save_fields(notification, state=DeliveryState.FAILED, error=error, due_at=None)
    Notification.objects.filter(created_at__lt=timezone.now() - KEPT, due_at=None).delete()


def _post(notification: Notification) -> tuple[str, bool]:
    """The error, if any, and whether it may pass. The URL is a secret, so no library's words are kept."""
    if not settings.NOTIFY_URL:
        return "ADOPTUI_NOTIFY_URL is no longer set.", False
    body = json.dumps(_payload(notification))
    try:
        with requests.Session() as session:
            session.trust_env = not is_loopback(urlsplit(settings.NOTIFY_URL).hostname or "")
            headers = _headers(str(notification.pk), body)
            reply = session.post(
                settings.NOTIFY_URL,
                body,
                headers=headers,
                timeout=TIMEOUT_SECONDS,
                allow_redirects=False,
                stream=True,
            )
    except (requests.RequestException, ValueError) as error:
        return f"The receiver could not be reached ({type(error).__name__}). Check ADOPTUI_NOTIFY_URL.", True
    status = reply.status_code
    reply.close()
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return "", False
    may_pass = status >= HTTPStatus.INTERNAL_SERVER_ERROR or status in WORTH_REPEATING
    return f"The receiver answered {status}. Check it, and ADOPTUI_NOTIFY_URL.", may_pass


def _payload(notification: Notification) -> dict[str, object]:
    items = [
        {**item, "url": settings.PUBLIC_URL + item["path"] if settings.PUBLIC_URL else None}
        for item in notification.items
    ]
    # Slack reads <!channel> and <url|label> in text, and AWS names and tags can hold either.
    lines = [
        html.escape(item["text"], quote=False) + (f" <{item['url']}|Open>" if item["url"] else "")
        for item in items
    ]
    if more := notification.count - len(items):
        lines.append(f"And {more:,} more.")
    return {
        "text": "\n".join(lines),
        "event": notification.event,
        "count": notification.count,
        "items": items,
    }


def _headers(message_id: str, body: str) -> dict[str, str]:
    secret, timestamp = signing_secret(), str(int(time.time()))
    key = secret.encode()
    if secret.startswith(SECRET_PREFIX):
        with suppress(ValueError):
            key = base64.b64decode(secret.removeprefix(SECRET_PREFIX) + "==")
    signature = hmac.digest(key, f"{message_id}.{timestamp}.{body}".encode(), "sha256")
    return {
        "Content-Type": "application/json",
        "User-Agent": "adoptui",
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
