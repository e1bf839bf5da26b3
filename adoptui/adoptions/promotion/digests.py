"""What a promotion remembers of a resource's settings between its steps. The values may be secret."""

import json
from typing import Any

from django.utils.crypto import salted_hmac

from adoptui.adoptions.promotion.review import Review
from adoptui.mechanisms import KubeObject, fields
from adoptui.mechanisms.comparison import brought_up_to_date, name_lists
from adoptui.mechanisms.control import Control


def of_aws(control: Control, reviewed: Review) -> str:
    filled, aws = reviewed.facts.filled, reviewed.facts.aws
    settings = fields.without(brought_up_to_date(filled, aws, control.controller), reviewed.left)
    return _digest([settings, aws.tags, list(name_lists({}, aws))])


def of_fields(control: Control, obj: KubeObject) -> dict[str, str]:
    return {name: _digest(value) for name, value in control.stated(obj).items()}


def _digest(value: Any) -> str:
    """Keyed, since the value can be short enough to guess."""
    return salted_hmac("handover", json.dumps(value, sort_keys=True), algorithm="sha256").hexdigest()
