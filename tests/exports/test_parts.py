"""An export of many adoptions is made a part at a time."""

import json

import pytest

from adoptui.adoptions import queries
from adoptui.adoptions.delivery import live
from adoptui.kube import KubeClient
from adoptui.manifests import bundles
from tests.api.replies import faults, message
from tests.exports.files import yaml_of

GIT = {"delivery": "gitops"}


@pytest.fixture
def api(api_as):
    return api_as("operator")


@pytest.fixture
def calls(monkeypatch):
    """The reads of rows and of CRs, in their order."""
    made = []

    def note(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: made.append(name) or real(*arguments))

    note(queries, "load_part")
    note(KubeClient, "get")
    note(KubeClient, "each")
    return made


@pytest.mark.parametrize("route", ["export/", "export/?layout=kustomize", "files/"])
def test_parts_and_the_disk_change_no_byte(batcher, api, monkeypatch, route):
    batch = batcher.start(batcher.buckets(7), **GIT)
    batch.adoptions.filter(batch_position__in=[1, 4]).update(export_hold="conflict")
    whole = api.get(f"clusters/sandbox/{route}").getvalue()
    monkeypatch.setattr(queries, "PART", 2)
    monkeypatch.setattr(bundles, "MAX_BYTES_IN_MEMORY", 1)

    reply = api.get(f"clusters/sandbox/{route}")

    assert (reply.getvalue(), reply["Content-Length"]) == (whole, str(len(whole)))
    if route == "files/":
        paths = [file["path"] for file in json.loads(whole)["files"]]
        assert paths == sorted(adoption.crs[0].file for adoption in batcher.items(batch))
    else:
        assert b"This holds 5 of 7 adoptions." in whole


def test_a_refusal_in_the_last_part_sends_nothing_and_each_part_is_counted(batcher, api, monkeypatch):
    batch = batcher.start(batcher.buckets(5), **GIT)
    monkeypatch.setattr(queries, "PART", 2)
    ids = sorted(queries.ids_of(batch.adoptions))
    for count, pk in (("1 adoption,", ids[-1]), ("2 adoptions,", ids[0])):
        batch.adoptions.filter(pk=pk).update(pending_action="promote", pending_step="prepare")
        reply = api.get(f"batches/{batch.pk}/export/")
        assert (faults(reply, 409), count in message(reply)) == ([("wrong_state", "state")], True)


@pytest.mark.parametrize(
    ("most_listed", "expected"),
    [
        (2, ["load_part", "each", "load_part", "each"]),
        (1, ["load_part", "get", "get", "load_part", "get", "get"]),
    ],
)
def test_crs_are_read_after_their_rows_and_a_large_kind_is_not_listed_for_a_few(
    batcher, monkeypatch, calls, most_listed, expected
):
    adoptions = batcher.items(batcher.work(batcher.start(batcher.buckets(4))))
    monkeypatch.setattr(queries, "PART", 2)
    monkeypatch.setattr(live, "MAX_FETCHED", 1)
    monkeypatch.setattr(live, "MAX_LISTED_FOR_EACH", most_listed)
    calls.clear()

    assert yaml_of(adoptions).count("kind: Bucket") == 4
    assert calls == expected
