"""An adoption request: a source in AWS, and a destination in a cluster."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from adoptui.adoptions.models import DEFAULT_DELIVERY
from adoptui.inventory.resolve import Source


@dataclass(frozen=True)
class AdoptionRequest(Source):
    cluster: str = ""
    namespace: str = ""
    mechanism: str = ""
    scope: str = ""
    name: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)
    annotations: Mapping[str, str] = field(default_factory=dict)
    provider_config: str = ""
    delivery: str = ""

    @property
    def digest(self) -> str:
        stated = {name: value for name, value in asdict(self).items() if value}
        if self.delivery == DEFAULT_DELIVERY:  # the same request, whether it is stated or not
            del stated["delivery"]
        return hashlib.sha256(json.dumps(stated, sort_keys=True).encode()).hexdigest()
