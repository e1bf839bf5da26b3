"""A batch's files: its manifests, and the Terraform blocks that let go of its resources."""

from collections.abc import Mapping

from adoptui.access.models import User
from adoptui.adoptions.delivery.downloads import Download, download
from adoptui.adoptions.delivery.exports import loaded
from adoptui.adoptions.states import ENDED
from adoptui.batches.models import Batch
from adoptui.batches.reaching import require_accepted
from adoptui.inventory.models import Resource
from adoptui.owners.terraform.removed import removed_blocks

NO_REMOVALS = "# No uploaded Terraform state holds a resource of this batch.\n"


def manifests(batch: Batch, options: Mapping[str, object], user: User) -> Download:
    """Raises Refused."""
    require_accepted(batch)
    return download(loaded(batch.adoptions), _name(batch), options, user, [batch.cluster])


def terraform_removals(batch: Batch) -> Download:
    """Raises Refused."""
    require_accepted(batch)
    active = batch.adoptions.exclude(state__in=ENDED)
    text = removed_blocks(Resource.objects.filter(pk__in=active.values("resource"))) or NO_REMOVALS
    return Download(f"removed-{_name(batch)}.tf", "text/plain; charset=utf-8", text.encode())


def _name(batch: Batch) -> str:
    return f"batch-{batch.pk.hex[:8]}"
