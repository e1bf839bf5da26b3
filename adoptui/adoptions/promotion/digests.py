"""What is remembered of a CR's spec, to tell later which fields have changed. The values may be secret."""

import json
from typing import Any

from django.utils.crypto import salted_hmac

from adoptui.mechanisms import KubeObject
from adoptui.mechanisms.control import Control


def of_fields(control: Control, obj: KubeObject) -> dict[str, str]:
    return {name: _digest(value) for name, value in control.stated(obj).items()}


def _digest(value: Any) -> str:
    """Keyed, since the value can be short enough to guess."""
    return salted_hmac("handover", json.dumps(value, sort_keys=True), algorithm="sha256").hexdigest()
