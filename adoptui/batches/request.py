"""What a batch is asked to do with its resources."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from adoptui.adoptions.preflight.request import AdoptionRequest

DEFAULT_MAX_IN_FLIGHT = 100
DEFAULT_PAUSE_AFTER_FAILURES = 10
MAX_RESOURCES = 100_000


@dataclass(frozen=True)
class BatchRequest:
    cluster: str = ""
    namespace: str = ""  # this and `name` may be templates
    name: str = ""
    mechanism: str = ""
    scope: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)
    annotations: Mapping[str, str] = field(default_factory=dict)
    provider_config: str = ""
    delivery: str = ""
    max_in_flight: int = DEFAULT_MAX_IN_FLIGHT
    pause_after_failures: int = DEFAULT_PAUSE_AFTER_FAILURES
    include_related: bool = False
    include_dependencies: bool = False
    leave_out: Sequence[int] = ()  # the ids of dependencies to do without
    take_along: Sequence[int] = ()  # and of those that would stay behind unless asked for

    @property
    def for_each(self) -> AdoptionRequest:
        return AdoptionRequest(
            cluster=self.cluster,
            mechanism=self.mechanism,
            scope=self.scope,
            labels=self.labels,
            annotations=self.annotations,
            provider_config=self.provider_config,
            delivery=self.delivery,
        )
