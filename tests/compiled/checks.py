"""Holds compiled queries to the ORM's own answers, on whichever database is set."""

import random
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from adoptui.compiled import MAX_LIST_LENGTH, compiled, compiled_update
from adoptui.inventory.models import Resource
from tests.owners.rows import role

NAMES = ["plain", "it's", "100%", "%s", "?", "日本", '"; --']


def named(names, after_id):
    return Resource.objects.filter(name__in=names, pk__gt=after_id).select_related("account").order_by("pk")


def marked(adoption_id, since):
    rows = Resource.objects.filter(adoption_id=adoption_id, gone_at__gt=since).order_by("pk")
    return rows.values_list("adoption_id", "gone_at", "identity")


def mark(name, adoption_id, moment):
    return Resource.objects.filter(name=name), {"adoption_id": adoption_id, "gone_at": moment}


def facts(rows):
    return [(row.pk, row.name, row.identity, row.gone_at, row.account.name) for row in rows]


def check_answers(seed):
    dice, now, found = random.Random(seed), timezone.now(), 0
    ids = [role(name).pk for name in NAMES]
    quick_named, quick_marked, quick_mark = compiled(named), compiled(marked), compiled_update(mark)
    adoption_ids = [None, *(uuid.UUID(int=dice.getrandbits(128)) for _ in range(2))]
    for _ in range(150):
        names = dice.choices([*NAMES, "absent", ""], k=dice.randint(0, MAX_LIST_LENGTH + 1))
        after_id = dice.choice([0, 0, *ids, 2**31, 10**30, -(10**30)])
        assert facts(quick_named(names, after_id)) == facts(named(names, after_id))

        name, adoption_id = dice.choice([*NAMES, "absent"]), dice.choice(adoption_ids)
        moment, since = (now + timedelta(microseconds=dice.randrange(5)) for _ in range(2))
        assert quick_mark(name, adoption_id, moment) == int(name in NAMES)
        written = Resource.objects.filter(name=name).values_list("adoption_id", "gone_at")
        assert list(written) == [(adoption_id, moment)] * (name in NAMES)
        rows = quick_marked(adoption_id, since)
        assert rows == list(marked(adoption_id, since))
        found += bool(rows)
    assert found > 50


def check_threads():
    quick_named = compiled(named)

    def ask(name):
        try:
            return {row.name for _ in range(50) for row in quick_named([name], 0)}
        finally:
            connection.close()

    with ThreadPoolExecutor(len(NAMES)) as pool:
        assert list(pool.map(ask, NAMES)) == [{name} for name in NAMES]
