"""Keeps one watch open for each cluster and kind that has an active adoption."""

import logging
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue

from django.db import close_old_connections, connection
from django.db.models import QuerySet
from django.utils import timezone

from adoptui.adoptions.diagnoses import CLUSTER_UNREACHABLE
from adoptui.adoptions.edits import editing
from adoptui.adoptions.models import CustomResource
from adoptui.adoptions.queries import load_adoptions
from adoptui.adoptions.states import State
from adoptui.adoptions.status import strays
from adoptui.adoptions.status.evaluate import reconcile_state
from adoptui.adoptions.status.observations import refresh, report
from adoptui.audit.actors import Actor
from adoptui.clusters import reachability
from adoptui.clusters.services import clear_error, note_error
from adoptui.core.outages import log_failure
from adoptui.core.rows import chunks
from adoptui.kube import KubeError, Unreachable, client_for
from adoptui.kube.watch import Changed, Event, Interrupted, Listed, follow
from adoptui.mechanisms import ADOPTION_LABEL, ApiKind, KubeObject

LOOK_SECONDS = 0.5  # at our own database, for kinds that came into use
RESTART_SECONDS = 2
GATHER_SECONDS = 0.2  # while changes come thick, they are taken in together this often
WRITERS_IN_A_CLUSTER = 4

Address = tuple[str, str]
Changes = dict[Address, Changed]

logger = logging.getLogger(__name__)

_writers: defaultdict[int, threading.Semaphore] = defaultdict(
    lambda: threading.Semaphore(WRITERS_IN_A_CLUSTER)
)


@dataclass(frozen=True)
class Stream:
    cluster_id: int
    context: str
    kind: ApiKind
    selector: str = ADOPTION_LABEL

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                self._follow(stop)
            except KubeError as error:
                logger.warning("Watching %s: %s", self.kind.crd_name, error.message)
            except Exception as error:
                log_failure(logger, f"The watch on {self.kind.crd_name}", error)
            stop.wait(RESTART_SECONDS)  # the new list makes up for whatever was missed

    def handle(self, event: Event) -> None:
        actor = Actor.system("tracker")
        match event:
            case Interrupted(error):
                note_error(self.cluster_id, self._error_prefix + error.message)
                if isinstance(error, Unreachable):
                    reachability.note_lost(self.cluster_id, self.context)
            case Listed(objects):
                reachability.note_answer(self.cluster_id)
                clear_error(self.cluster_id, self._error_prefix)
                self._catch_up(objects, actor)
            case Changed(obj):
                self._take_in({_address(obj): event}, actor)

    @property
    def _error_prefix(self) -> str:
        return f"Cannot watch {self.kind.crd_name}: "

    def _follow(self, stop: threading.Event) -> None:
        """Of the changes that gather while others are written, only each object's last one counts."""
        inbox: SimpleQueue[Event | Exception] = SimpleQueue()
        done = threading.Event()
        threading.Thread(target=self._read, args=[inbox, done], name="watch-reader", daemon=True).start()
        changes: Changes = {}
        try:
            while not stop.is_set():
                if not (events := list(_drained(inbox))) and not changes:
                    continue
                with self._turn_at_database():
                    self._gather(events, changes)
                    is_busy = len(changes) > 1
                    changes = self._take_in(changes, Actor.system("tracker"), may_defer=True)
                if is_busy or changes:
                    stop.wait(GATHER_SECONDS)
        finally:
            done.set()

    @contextmanager
    def _turn_at_database(self) -> Iterator[None]:
        """Hundreds of kinds can be in use, and PostgreSQL allows about a hundred connections."""
        with _writers[self.cluster_id]:
            try:
                yield
            finally:
                connection.close()

    def _gather(self, events: list[Event | Exception], changes: Changes) -> None:
        for event in events:
            if isinstance(event, Exception):
                raise event
            if isinstance(event, Changed):
                changes[_address(event.obj)] = event
                continue
            if isinstance(event, Listed):
                changes.clear()
            self.handle(event)

    def _read(self, inbox: SimpleQueue[Event | Exception], done: threading.Event) -> None:
        try:
            for event in follow(client_for(self.context), self.kind, self.selector, done):
                inbox.put(event)
        except Exception as error:
            inbox.put(error)

    def _catch_up(self, objects: list[KubeObject], actor: Actor) -> None:
        listed = {_address(obj): obj for obj in objects}
        changes = {address: Changed(obj, deleted=False) for address, obj in listed.items()}
        self._take_in(changes, actor)
        seen = self._tracked().filter(observed__isnull=False).values_list("pk", "namespace", "name", "uid")
        for pk, namespace, name, uid in list(seen):
            obj = listed.get((namespace, name))
            if (not obj or obj["metadata"]["uid"] != uid) and (cr := self._tracked().filter(pk=pk).first()):
                refresh(cr, actor)
        cut_off = self._tracked().filter(adoption__diagnosis__code=CLUSTER_UNREACHABLE)  # and no longer
        for adoption_id in list(cut_off.values_list("adoption", flat=True)):
            with editing(adoption_id, actor) as edit:
                reconcile_state(edit)
                if edit.adoption.attempts and edit.adoption.due_at:  # it need not sit out its backoff
                    edit.schedule()

    def _take_in(self, changes: Changes, actor: Actor, *, may_defer: bool = False) -> Changes:
        """Returns those that can wait, since the batch that created their objects is about to record them."""
        deferred: Changes = {}
        for chunk in chunks(list(changes)):
            # Labels get copied, so an object is ours only under our namespace and name too.
            rows = self._tracked().filter(
                namespace__in={ns for ns, _ in chunk}, name__in={n for _, n in chunk}
            )
            sending = rows.filter(
                adoption__state=State.QUEUED,
                adoption__batch_id__isnull=False,
                adoption__lease_until__gt=timezone.now(),
            )
            early = set(sending.values_list("pk", flat=True)) if may_defer else set()
            wanted, news, owners = set(chunk), {}, set()
            elsewhere = set(chunk)
            columns = ("pk", "adoption", "namespace", "name", "uid", "resource_version")
            for pk, adoption_id, namespace, name, *stored in rows.values_list(*columns):
                if (namespace, name) not in wanted:
                    continue
                elsewhere.discard((namespace, name))
                change = changes[namespace, name]
                if pk in early:
                    deferred[namespace, name] = change
                elif change.deleted or stored != [
                    change.obj["metadata"][f] for f in ("uid", "resourceVersion")
                ]:
                    news[pk] = change
                    owners.add(adoption_id)
            crs = [cr for adoption in load_adoptions(owners) for cr in adoption.crs if cr.pk in news]
            for cr in crs:
                if news[cr.pk].deleted:
                    refresh(cr, actor)
            live = [(cr, news[cr.pk].obj) for cr in crs if not news[cr.pk].deleted]
            report([(cr, obj) for cr, obj in live if cr.is_same_object(obj)], actor)
            strays.report(self._tracked(), (changes[address] for address in elsewhere), actor)
        return deferred

    def _tracked(self) -> QuerySet[CustomResource]:
        rows = CustomResource.objects.select_related("adoption__cluster", "adoption__resource").order_by()
        return rows.filter(
            active=True, cluster=self.cluster_id, group=self.kind.group, plural=self.kind.plural
        )


def _drained(inbox: SimpleQueue[Event | Exception]) -> Iterator[Event | Exception]:
    """What has arrived, after a short wait for the first."""
    try:
        yield inbox.get(timeout=GATHER_SECONDS)
    except Empty:
        return
    for _ in range(inbox.qsize()):
        yield inbox.get()


def streams_in_use() -> set[Stream]:
    rows = CustomResource.objects.filter(active=True).order_by()
    columns = ("cluster", "cluster__context", "group", "kind", "plural", "version", "is_labelled")
    # One stream serves a kind, whichever versions its adoptions were made at.
    versions, unlabelled = {}, set()
    for cluster_id, context, *kind, version, is_labelled in sorted(rows.values_list(*columns).distinct()):
        versions[place := (cluster_id, context, ApiKind(*kind))] = version
        if not is_labelled:
            unlabelled.add(place)
    return {
        Stream(*place[:2], replace(place[2], version=version), "" if place in unlabelled else ADOPTION_LABEL)
        for place, version in versions.items()
    }


def track(stop: threading.Event) -> None:
    running: dict[Stream, threading.Event] = {}
    while not stop.wait(LOOK_SECONDS):
        try:
            wanted = streams_in_use()
        except Exception as error:
            log_failure(logger, "The tracker", error)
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


def _address(obj: KubeObject) -> Address:
    return obj["metadata"].get("namespace", ""), obj["metadata"]["name"]
