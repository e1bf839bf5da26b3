from tests.attach.crs import FLUX, READ_ONLY, RETAIN, ack_queue, path_of, written
from tests.handover.driver import Queue
from tests.support.waiting import eventually


def test_a_teams_crs_are_attached_and_watched_with_or_without_the_label(user, aws, namespace):
    api, kube = user.api, user.kube
    queues = {name: Queue(aws, f"{namespace}-{name}") for name in ("by-hand", "by-flux")}
    crs = {
        name: written(
            kube, ack_queue(queue.identifier, namespace, name, {}, labels=FLUX if "flux" in name else {})
        )
        for name, queue in queues.items()
    }

    path = f"attachments/{api.post('clusters/sandbox/attach/', expect=202)['id']}/"
    eventually(lambda: api.get(path)["finished_at"], "the attachment")

    results = {
        row["name"]: row for row in api.get(f"{path}results/")["results"] if row["namespace"] == namespace
    }
    assert {
        name: (row["outcome"], row["unprotected"], row["applied_by"]) for name, row in results.items()
    } == {
        "by-hand": ("attached", True, None),
        "by-flux": ("attached", True, "Flux"),
    }
    eventually(lambda: kube.get(path_of(crs["by-hand"]))["metadata"].get("labels"), "the label")
    for name, cr in crs.items():
        adoption = {"id": results[name]["adoption"]}
        eventually(
            lambda name=name: api.get(f"resources/{results[name]['resource']}/configuration/")["read_at"],
            "the read",
        )
        kube.patch(path_of(cr), {"metadata": {"annotations": READ_ONLY | RETAIN}})
        eventually(lambda adoption=adoption: user.current(adoption)["mode"] == "observe", "the watch")
        assert (user.current(adoption)["state"], user.current(adoption)["unprotected"]) == ("adopted", False)
        user.act(adoption, "detach")
    assert kube.get(path_of(crs["by-flux"]))["metadata"]["labels"] == FLUX
    for name, cr in crs.items():
        kube.delete(path_of(cr))
        queues[name].remove()
