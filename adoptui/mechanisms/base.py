"""The interface that every adoption mechanism offers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from adoptui.catalog import AwsResource, ResourceType, get_type
from adoptui.catalog.handover import Controller
from adoptui.catalog.reading import evaluate_on
from adoptui.core.problems import Problem
from adoptui.mechanisms.kinds import MANAGED_BY_LABEL, ApiKind, KubeObject
from adoptui.mechanisms.observation import Observation
from adoptui.mechanisms.target import Target
from adoptui.mechanisms.verdict import Verdict


@dataclass(frozen=True)
class Destination:
    name: str
    namespace: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)
    annotations: Mapping[str, str] = field(default_factory=dict)
    provider_config: str = ""

    def metadata(self, annotations: Mapping[str, str]) -> KubeObject:
        return {
            "name": self.name,
            **({"namespace": self.namespace} if self.namespace else {}),
            "labels": {MANAGED_BY_LABEL: "adoptui", **self.labels},
            "annotations": {**self.annotations, **annotations},
        }


class Mechanism(ABC):
    name: str
    title: str
    controller: Controller  # which half of a catalog entry describes its kinds
    scope = "namespaced"
    gates: tuple[str, ...] = ()  # the ACK feature gates that keep it from changing AWS
    covers_parts = False  # a resource's rules, attachments and settings are fields of its CR
    uses_provider_config = False  # the CR names its credentials; otherwise its namespace decides them
    is_indirect = False  # the controller derives the CR that holds the resource from the one that we create
    retention_hint: str  # how a CR that manages is made to keep its resource on delete
    silence_hint = ""  # what else to check when no controller answers

    @property
    def direct(self) -> "Mechanism":
        """The mechanism that creates the kind's own CR."""
        return self

    @abstractmethod
    def kinds(self, rtype: ResourceType) -> list[ApiKind]:
        """The kind that we create, then any that the controller derives from it. Empty if unsupported."""

    @abstractmethod
    def manifest(self, resource: AwsResource, kind: ApiKind, destination: Destination) -> KubeObject:
        """An observe-only CR, retained on delete, of the first of `kinds` at its served version."""

    def objects(self, manifest: KubeObject, kinds: Sequence[ApiKind]) -> list[KubeObject]:
        """One for each of `kinds`: the manifest, then what the controller will make of it, less its spec."""
        return [manifest]

    @abstractmethod
    def retain_patch(self, obj: KubeObject) -> KubeObject:
        """The merge patch after which deleting `obj` cannot touch AWS. Empty if it needs none."""

    @abstractmethod
    def is_managing(self, obj: KubeObject) -> bool:
        """Whether anybody's CR lets its controller change the resource."""

    @abstractmethod
    def identity_fields(self, rtype: ResourceType) -> list[str]:
        """The fields of the desired state that say which resource is meant."""

    @abstractmethod
    def observe(self, obj: KubeObject, rtype: ResourceType) -> Observation: ...

    @abstractmethod
    def target(self, obj: KubeObject, rtype: ResourceType) -> Target:
        """What its controller has bound, or else what it asks the controller to bind."""

    @abstractmethod
    def verdict(self, observations: Sequence[Observation], resource: AwsResource) -> Verdict:
        """Judge one observation for each of `kinds`; an object not yet seen is an empty one."""

    def errors(self, resource: AwsResource) -> list[Problem]:
        """Why this mechanism cannot adopt this particular resource."""
        return []

    def refusal(self, rtype: ResourceType) -> str | None:
        """Why this mechanism can adopt no resource of this type."""
        return rtype.unavailable

    @abstractmethod
    def caution(self, rtype: ResourceType) -> str | None:
        """What a user should know before adopting this type this way."""


def refusals(tests: Mapping[str, str], resource: AwsResource) -> list[Problem]:
    """`tests` has, for each reason, the expression that is true where it applies."""
    reasons = (reason for reason, test in tests.items() if evaluate_on(test, resource))
    return [Problem("unsupported_resource", "mechanism", reason) for reason in reasons]


def refusal_of_all(tests: Mapping[str, str]) -> str | None:
    return next((reason for reason, test in tests.items() if test == "`true`"), None)


def is_same_arn(resource: AwsResource, arn: str) -> bool:
    """The partition is left out: ACK's S3 controller reports `aws` in every partition."""
    rtype = get_type(resource.type)
    return rtype.canonical_arn(arn).split(":")[2:] == rtype.canonical_arn(resource.arn).split(":")[2:]
