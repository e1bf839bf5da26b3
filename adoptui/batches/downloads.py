"""A batch's files: its manifests, and the Terraform blocks that let go of its resources."""

from collections.abc import Mapping

from django.http import StreamingHttpResponse

from adoptui.access.models import User
from adoptui.adoptions.delivery.downloads import as_file, download
from adoptui.adoptions.queries import ids_of
from adoptui.adoptions.states import ENDED
from adoptui.batches.models import Batch
from adoptui.batches.reaching import require_accepted
from adoptui.inventory.models import Resource
from adoptui.owners.terraform.removed import removed_blocks

NO_REMOVALS = "# No uploaded Terraform state holds a resource of this batch.\n"


def manifests(batch: Batch, options: Mapping[str, object], user: User) -> StreamingHttpResponse:
    """Raises Refused."""
    require_accepted(batch)
    return download(batch.cluster, ids_of(batch.adoptions), _name(batch), options, user)


def terraform_removals(batch: Batch) -> StreamingHttpResponse:
    """Raises Refused."""
    require_accepted(batch)
    active = batch.adoptions.exclude(state__in=ENDED)
    text = removed_blocks(Resource.objects.filter(pk__in=active.values("resource"))) or NO_REMOVALS
    name = f"removed-{_name(batch)}.tf"
    return as_file(lambda out: out.write(text.encode()), "text/plain; charset=utf-8", name)


def _name(batch: Batch) -> str:
    return f"batch-{batch.pk.hex[:8]}"
