"""An export as a file, from the options that pages and the API both take."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.utils.http import content_disposition_header

from adoptui.access.models import User
from adoptui.adoptions.delivery.exports import OPERATORS_ONLY, export_kustomize, export_yaml, in_git, loaded
from adoptui.adoptions.models import Adoption
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Forbidden, Problem, Refused

LAYOUTS = ("yaml", "kustomize")


@dataclass(frozen=True)
class Download:
    name: str
    content_type: str
    content: bytes

    @property
    def headers(self) -> dict[str, str]:
        disposition = content_disposition_header(True, self.name) or ""
        return {"Content-Type": self.content_type, "Content-Disposition": disposition}


def download(
    adoptions: Iterable[Adoption],
    name: str,
    options: Mapping[str, object],
    user: User,
    clusters: Sequence[Cluster] = (),
) -> Download:
    """`options` is a query, with `full` and `layout`. Raises Refused."""
    full = _choice(options, "full", ("false", "true")) == "true"
    layout = _choice(options, "layout", LAYOUTS)
    if full and not user.is_operator:
        raise Forbidden(OPERATORS_ONLY)
    if layout == "kustomize":
        archive = export_kustomize(adoptions, full=full, with_state=user.is_operator, clusters=clusters)
        return Download(f"{name}.zip", "application/zip", archive)
    text = export_yaml(adoptions, full=full, with_state=user.is_operator, is_folder=bool(clusters))
    return Download(f"{name}.yaml", "application/yaml; charset=utf-8", text.encode())


def download_cluster(cluster: Cluster, options: Mapping[str, object], user: User) -> Download:
    return download(loaded(in_git(cluster)), cluster.name, options, user, [cluster])


def _choice(options: Mapping[str, object], name: str, choices: tuple[str, ...]) -> str:
    value = str(options.get(name) or choices[0]).lower()
    if value not in choices:
        raise Refused(Problem("invalid_value", name, f"Use {' or '.join(choices)}."))
    return value
