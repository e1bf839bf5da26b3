"""The client with the delivery through Git, against a running server."""

from adoptui.sandbox.gitops import Applier
from tests.support.tools import Kubectl, kustomize_build
from tests.support.waiting import eventually


def adopt(adoptui, make_queues, team, namespace):
    make_queues(team, "a", "b")
    adoptui("scan", "--type", "sqs.Queue")
    chosen = ("--type", "sqs.Queue", "--tag", f"team={team}", "--cluster", "main", "--namespace", namespace)
    return adoptui.json("adopt", *chosen, "--delivery", "gitops")["id"]


def test_a_pipeline_follows_its_pull_requests_to_the_proof(
    adoptui, api, make_queues, team, namespace, gitea, sandbox, tmp_path
):
    def merge(step):
        def found():
            return [
                pull
                for pull in api.get("pull-requests/", batch=batch, state="open")["results"]
                if pull["step"] == step
            ]

        (pull,) = eventually(found, step)
        assert pull["url"] in adoptui("wait", "--batch", batch, "--timeout", "1s", expect=1).stdout
        gitea.merge(team, pull["number"])
        flux.sync()
        adoptui("wait", "--batch", batch)

    url = gitea.create_repository(team, {"README.md": "Manifests."})
    api.post("repositories/", {"name": "apps", "url": url, "forge": "gitea"}, expect=201)
    api.request("PATCH", "clusters/main/", json={"repository": "apps"}).raise_for_status()
    flux, batch = (
        Applier(sandbox, url, "main", tmp_path / "flux"),
        adopt(adoptui, make_queues, team, namespace),
    )
    merge("adopt")
    adoptui("promote", "--batch", batch, "--acknowledge", "tags_added")
    merge("promote")
    assert adoptui.json("verify", "--batch", batch)["verdict"] == "unchanged"
    api.post(f"batches/{batch}/release/", expect=202)
    merge("release")
    api.request("PATCH", "clusters/main/", json={"repository": ""}).raise_for_status()


def test_pull_keeps_a_checkout_current_and_exits_with_1_over_a_conflict(
    adoptui, api, make_queues, team, namespace, sandbox, tmp_path
):
    def pulled(expect=0):
        files = adoptui.json("pull", tmp_path, "--batch", batch, expect=expect)["files"]
        return [file["result"] for file in files if team in file["path"]]

    kubectl, batch = Kubectl(sandbox, namespace), adopt(adoptui, make_queues, team, namespace)
    assert pulled() == ["written"] * 2
    assert kubectl("apply", "--server-side", "-f", "-", text=kustomize_build(tmp_path)).returncode == 0
    adoptui("wait", "--batch", batch)
    assert pulled() == ["unchanged"] * 2

    first = next(tmp_path.rglob("queue-*-a.yaml"))
    first.write_text(own := first.read_text() + "spec: {queueName: mine}\n")
    adoptui("promote", "--batch", batch, "--acknowledge", "tags_added")
    eventually(
        lambda: all(row["diagnosis"] for row in api.get("adoptions/", batch=batch)["results"]), "the offers"
    )
    assert (pulled(expect=1), first.read_text()) == (["conflict", "written"], own)
    api.post(f"batches/{batch}/release/", expect=202)
    kubectl("delete", "queues.sqs.services.k8s.aws", "--all")
