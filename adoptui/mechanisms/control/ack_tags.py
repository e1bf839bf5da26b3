"""The tags that an ACK controller adds in AWS once it manages a resource."""

import re
from collections.abc import Sequence

from adoptui.mechanisms.ack import GROUP
from adoptui.mechanisms.gates import Controller, flag_of
from adoptui.mechanisms.kinds import MANAGED_BY_LABEL, KubeObject, labels_of

BUILT_IN = f"{GROUP}/controller-version=%CONTROLLER_VERSION%,{GROUP}/namespace=%K8S_NAMESPACE%"
FROM_CHART = f"{BUILT_IN},{MANAGED_BY_LABEL}=%MANAGED_BY%"
AWS_MANAGED = (
    "eks:controller-version",
    "eks:eks-capability-arn",
    "eks:kubernetes-api-group",
    "eks:kubernetes-namespace",
    "eks:kubernetes-resource-name",
)
PLACEHOLDER = re.compile(r"%[A-Z0-9_]+%")


def added_tags(controllers: Sequence[Controller], obj: KubeObject) -> dict[str, str | None]:
    """A controller that cannot be seen is AWS-managed, or else most likely has its chart's defaults."""
    settings = [flag_of(c.container, "--resource-tags") or BUILT_IN for c in controllers] or [FROM_CHART]
    pairs = (item.partition("=") for setting in settings for item in setting.split(","))
    tags = {key.strip(): _expanded(value.strip(), obj) for key, _, value in pairs}
    unseen: dict[str, str | None] = {} if controllers else dict.fromkeys(AWS_MANAGED)
    return {key: value for key, value in tags.items() if value != ""} | unseen


def _expanded(template: str, obj: KubeObject) -> str | None:
    known = {
        "%K8S_NAMESPACE%": obj["metadata"]["namespace"],
        "%K8S_RESOURCE_NAME%": obj["metadata"]["name"],
        "%K8S_RESOURCE_KIND%": obj["kind"],
        "%MANAGED_BY%": labels_of(obj).get(MANAGED_BY_LABEL, ""),
        "%KRO_VERSION%": labels_of(obj).get("kro.run/kro-version", ""),
    }
    value = PLACEHOLDER.sub(lambda found: known.get(found[0], found[0]), template)
    return None if PLACEHOLDER.search(value) else value
