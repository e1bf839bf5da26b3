"""The sandbox outlives a test's database, and a CR left in it would hold its resource against later tests."""

from http import HTTPStatus

from adoptui.adoptions.models import Adoption
from adoptui.kube.client import path_of
from adoptui.owners.kubernetes.listings import holders_of
from adoptui.sandbox.kube import KubeError


def remove_crs(client, kube):
    """Those of every adoption in the database."""
    for adoption in Adoption.objects.all():
        for cr in adoption.crs:
            if obj := client.get(cr.api_kind, cr.namespace, cr.name):
                _remove(kube, adoption.adapter, cr.api_kind, obj)


def remove_crs_of(client, kube, rtypes):
    """Whichever test made them."""
    for holder in holders_of(rtypes):
        if kind := client.served(holder.kind):
            for obj in client.list_all(kind)[0]:
                _remove(kube, holder.mechanism, kind, obj)


def _remove(kube, mechanism, kind, obj):
    """With the sandbox's own client, since some tests check that adoptui's writes nothing."""
    path = path_of(kind, obj["metadata"].get("namespace", ""), obj["metadata"]["name"])
    try:
        kube.patch(path, mechanism.retain_patch(obj))
        kube.delete(path)
        kube.patch(path, {"metadata": {"finalizers": None}})
    except KubeError as error:
        if error.status != HTTPStatus.NOT_FOUND:
            raise
