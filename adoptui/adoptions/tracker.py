"""Keeps one watch open for each cluster and kind that has an active adoption."""

import logging
import threading
from dataclasses import dataclass

from django.db import close_old_connections, connection
from django.db.models import QuerySet

from adoptui.adoptions.diagnoses import CLUSTER_UNREACHABLE
from adoptui.adoptions.judge import settle
from adoptui.adoptions.models import CustomResource
from adoptui.adoptions.sightings import refresh, report
from adoptui.adoptions.transitions import locked
from adoptui.audit.actors import Actor
from adoptui.clusters.services import clear_error, note_error
from adoptui.kube import KubeError, client_for
from adoptui.kube.watch import Changed, Event, Interrupted, Listed, follow
from adoptui.mechanisms import ADOPTION_LABEL, ApiKind, KubeObject

LOOK_SECONDS = 0.5  # at our own database, for kinds that came into use
RESTART_SECONDS = 2

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stream:
    cluster_id: int
    context: str
    kind: ApiKind

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                for event in follow(client_for(self.context), self.kind, ADOPTION_LABEL, stop):
                    self.handle(event)
            except KubeError as error:
                logger.warning("Watching %s: %s", self.kind.crd_name, error.message)
            except Exception:
                logger.exception("The watch on %s crashed", self.kind.crd_name)
            connection.close()
            stop.wait(RESTART_SECONDS)  # the new list makes up for whatever was missed

    def handle(self, event: Event) -> None:
        actor = Actor.system("tracker")
        match event:
            case Interrupted(error):
                note_error(self.cluster_id, self._error_prefix + error.message)
            case Listed(objects):
                clear_error(self.cluster_id, self._error_prefix)
                self._catch_up(objects, actor)
            case Changed(obj, deleted):
                namespace, name = _address(obj)
                # Labels get copied, so an object is ours only under our namespace and name too.
                cr = self._tracked().filter(namespace=namespace, name=name).first()
                if cr and deleted:
                    refresh(cr, actor)
                elif cr and cr.is_same_object(obj):
                    report(cr, obj, actor)

    @property
    def _error_prefix(self) -> str:
        return f"Cannot watch {self.kind.crd_name}: "

    def _catch_up(self, objects: list[KubeObject], actor: Actor) -> None:
        listed = {_address(obj): obj for obj in objects}
        for cr in list(self._tracked()):
            obj = listed.get((cr.namespace, cr.name))
            if obj and cr.is_same_object(obj):
                report(cr, obj, actor)
            elif cr.observed is not None:
                refresh(cr, actor)
            if cr.adoption.diagnosis_code == CLUSTER_UNREACHABLE:  # which it no longer is
                with locked(cr.adoption_id) as adoption:
                    settle(adoption, actor)

    def _tracked(self) -> QuerySet[CustomResource]:
        rows = CustomResource.objects.select_related("adoption__cluster", "adoption__resource")
        return rows.filter(
            active=True, cluster=self.cluster_id, group=self.kind.group, plural=self.kind.plural
        )


def streams_in_use() -> set[Stream]:
    rows = CustomResource.objects.filter(active=True).order_by()
    in_use = rows.values_list("cluster", "cluster__context", "group", "kind", "plural", "version").distinct()
    # One stream serves a kind, whichever versions its adoptions were made at.
    kinds = {(c, context, g, k, p): version for c, context, g, k, p, version in sorted(in_use)}
    return {Stream(c, context, ApiKind(g, k, p, version=v)) for (c, context, g, k, p), v in kinds.items()}


def track(stop: threading.Event) -> None:
    running: dict[Stream, threading.Event] = {}
    while not stop.wait(LOOK_SECONDS):
        try:
            wanted = streams_in_use()
        except Exception:
            logger.exception("The tracker cannot read the database")
            close_old_connections()
            continue
        for stream in running.keys() - wanted:
            running.pop(stream).set()
        for stream in wanted - running.keys():
            running[stream] = threading.Event()
            threading.Thread(target=stream.run, args=[running[stream]], name="watch", daemon=True).start()
    for stream_stop in running.values():
        stream_stop.set()
    connection.close()


def _address(obj: KubeObject) -> tuple[str, str]:
    return obj["metadata"].get("namespace", ""), obj["metadata"]["name"]
