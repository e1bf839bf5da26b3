"""How each controller's CRs are promoted and demoted."""

from collections.abc import Sequence

from adoptui.catalog import AwsResource
from adoptui.mechanisms.base import Mechanism
from adoptui.mechanisms.control.ack import AckControl
from adoptui.mechanisms.control.base import Control, Facts
from adoptui.mechanisms.control.crossplane import CrossplaneControl
from adoptui.mechanisms.kinds import KubeObject

__all__ = ["Control", "Facts", "control_for"]

CONTROLS: dict[str, type[Control]] = {"ack": AckControl, "crossplane": CrossplaneControl}


def control_for(
    mechanism: Mechanism, resource: AwsResource, manifest: KubeObject, plain: Sequence[str] = ()
) -> Control:
    return CONTROLS[mechanism.controller](resource, manifest, plain)
