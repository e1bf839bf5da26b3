"""An export as a file, from the options that pages and the API both take."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import IO
from uuid import UUID
from wsgiref.util import FileWrapper

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from adoptui.access.models import User
from adoptui.adoptions.delivery import exports
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.queries import ids_of
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Forbidden, Problem, Refused
from adoptui.manifests import bundles

LAYOUTS = ("yaml", "kustomize")


def download_adoption(adoption: Adoption, options: Mapping[str, object], user: User) -> StreamingHttpResponse:
    exports.require_exportable(adoption)
    return download(adoption.cluster, [adoption.pk], adoption.name, options, user, with_foreign=True)


def download_cluster(cluster: Cluster, options: Mapping[str, object], user: User) -> StreamingHttpResponse:
    return download(cluster, ids_of(exports.in_git(cluster)), cluster.name, options, user)


def download(
    cluster: Cluster,
    ids: Collection[UUID],
    name: str,
    options: Mapping[str, object],
    user: User,
    *,
    with_foreign: bool = False,
) -> StreamingHttpResponse:
    """`options` is a query, with `full` and `layout`. Raises Refused."""
    full = _choice(options, "full", ("false", "true")) == "true"
    layout = _choice(options, "layout", LAYOUTS)
    if full and not user.is_operator:
        raise Forbidden(exports.OPERATORS_ONLY)
    with_state = user.is_operator
    if layout == "kustomize":
        write = partial(exports.export_kustomize, cluster=cluster, ids=ids, full=full, with_state=with_state)
        return as_file(write, "application/zip", f"{name}.zip")
    write = partial(exports.export_yaml, ids=ids, full=full, with_state=with_state, with_foreign=with_foreign)
    return as_file(write, "application/yaml; charset=utf-8", f"{name}.yaml")


def checkout_files(cluster: Cluster, user: User) -> StreamingHttpResponse:
    files = exports.export_files(cluster, with_state=user.is_operator)
    return as_file(lambda out: bundles.write_json(out, files), "application/json")


def as_file(write: Callable[[IO[bytes]], object], content_type: str, name: str = "") -> StreamingHttpResponse:
    """It is whole before its first byte is sent: Git would prune whatever half an export lacks."""
    out = bundles.temporary_file()
    try:
        write(out)
    except BaseException:
        out.close()
        raise
    headers = {"Content-Type": content_type, "Content-Length": str(out.tell())}
    if name:
        headers["Content-Disposition"] = content_disposition_header(True, name) or ""
    out.seek(0)
    # FileResponse would have the server move even a small one to disk, which may be full.
    return StreamingHttpResponse(FileWrapper(out), headers=headers)


def _choice(options: Mapping[str, object], name: str, choices: tuple[str, ...]) -> str:
    value = str(options.get(name) or choices[0]).lower()
    if value not in choices:
        raise Refused(Problem("invalid_value", name, f"Use {' or '.join(choices)}."))
    return value
