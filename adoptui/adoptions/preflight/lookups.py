"""What a preflight looks up, read once however many resources it judges."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

from django.db.models import QuerySet

from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import ENDED
from adoptui.catalog import AwsResource
from adoptui.core.problems import Problem, Refused
from adoptui.core.rows import chunks
from adoptui.inventory.models import UNADOPTED, Resource
from adoptui.kube import KubeError
from adoptui.owners.checks import problems_for

T = TypeVar("T")


class Memo:
    """Keeps each answer, be it a refusal."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, Any] = {}

    def once(self, key: Hashable, ask: Callable[[], T]) -> T:
        if key not in self._answers:
            try:
                self._answers[key] = ask()
            except (Refused, KubeError) as error:
                self._answers[key] = error
        if isinstance(answer := self._answers[key], Exception):
            raise answer.with_traceback(None)
        return cast(T, answer)


class Records:
    """What is known about resources that are to be adopted together."""

    def __init__(self, resources: Sequence[AwsResource], cluster: str = "") -> None:
        self._resources, self._cluster = resources, cluster
        self._fingerprints = {resource.fingerprint for resource in resources}

    @cached_property
    def holders(self) -> dict[str, Adoption]:
        """By fingerprint, of these resources and of those that they are parts of."""
        wanted = self._fingerprints | {resource.parent_fingerprint for resource in self._resources}
        return {a.fingerprint: a for chunk in chunks(list(wanted)) for a in _active_adoptions(list(chunk))}

    @cached_property
    def of_other_owners(self) -> Mapping[str, tuple[list[Problem], list[Problem]]]:
        """By fingerprint, the errors and warnings of those that we do not hold ourselves."""
        unheld = [resource for resource in self._resources if resource.fingerprint not in self.holders]
        return problems_for(unheld, bound_for={self._cluster})

    @cached_property
    def parts_left(self) -> dict[str, list[Resource]]:
        """By the fingerprint of their parent, the parts that would stay unadopted."""
        parts = defaultdict(list)
        for chunk in chunks(list(self._fingerprints)):
            for part in Resource.objects.filter(
                part_of__in=chunk, state=UNADOPTED, aws_owned=False, will_not_adopt=""
            ):
                if part.fingerprint not in self._fingerprints:
                    parts[part.part_of].append(part)
        return dict(parts)


def _active_adoptions(fingerprints: list[str]) -> QuerySet[Adoption]:
    active = Adoption.objects.exclude(state__in=ENDED).filter(fingerprint__in=fingerprints).order_by()
    columns = ("fingerprint", "state", "mechanism", "scope", "namespace", "name", "cluster")
    return active.only(*columns).prefetch_related("cluster")
