"""Whether what a controller observed some time ago still stands for AWS.

Through Git, a fresh observation costs commits. So a promotion goes by adoptui's own reads instead: every
change since a read from before the controller's must be carried into the desired state.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from adoptui.adoptions.models import Adoption
from adoptui.catalog.configuration import Configuration, Path
from adoptui.configuration.models import Snapshot
from adoptui.mechanisms import KubeObject
from adoptui.mechanisms.control import Facts
from adoptui.mechanisms.control.catching_up import with_setting
from adoptui.mechanisms.counterparts import lies_within

TICK = timedelta(seconds=1)  # a cluster dates its objects to the second


def caught_up(adoption: Adoption, facts: Facts, exempt: Sequence[str]) -> KubeObject | None:
    """The desired state for AWS as it is now. None if the controller must observe afresh."""
    reads, now = _reads_since_observing(adoption, facts.obj), facts.aws.configuration
    if not reads or any(now.knows(gap.field) for gap in reads[0].unread):
        return None
    earlier: defaultdict[Path, list[object]] = defaultdict(list)
    present = {}
    for difference in (found for read in reads for found in read.differences_to(now)):
        if not lies_within(difference.path, exempt):
            earlier[difference.path].append(difference.before)
            present[difference.path] = difference.after
    state = facts.filled
    for path, values in earlier.items():
        if (changed := with_setting(adoption.control, state, path, present[path], values)) is None:
            return None
        state = changed
    return state


def _reads_since_observing(adoption: Adoption, obj: KubeObject) -> list[Configuration]:
    """The first is from before the controller's read. Empty if there is none such."""
    if (observed_at := adoption.control.observed_at(obj, adoption.crs[-1].settled_generation)) is None:
        return []
    origin = (adoption.pending and adoption.pending.origin) or 0
    if adoption.attached_at and observed_at <= adoption.attached_at and not origin:
        return []  # anybody may have edited the CR while adoptui was not looking
    snapshots = Snapshot.objects.filter(resource=adoption.resource_id)
    ids = snapshots.values_list("pk", flat=True)
    # A read within that very second may have come after the controller's, so it is the last resort.
    before = ids.filter(read_at__lte=observed_at).last() or ids.filter(read_at__lt=observed_at + TICK).first()
    first = max(before or 0, origin)
    return [snapshot.configuration for snapshot in snapshots.filter(pk__gte=first)] if first else []
