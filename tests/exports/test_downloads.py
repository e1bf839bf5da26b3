import io
from zipfile import ZipFile

import pytest
import yaml

from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion import services as promotion
from tests.handover.driver import READ_ONLY, Queue
from tests.support.tools import kustomize_build

GIT = {"delivery": "gitops"}
TASK = {"family": "web", "containerDefinitions": [{"name": "web", "command": ["serve", "--key=hunter2"]}]}


@pytest.fixture
def api(api_as):
    return api_as("operator")


def unzip(response, folder):
    assert response.status_code == 200, response.content
    ZipFile(io.BytesIO(content := response.getvalue())).extractall(folder)
    return content


def names(text):
    return sorted(obj["metadata"]["name"] for obj in yaml.safe_load_all(text))


def refusal(response):
    return response.status_code, response.json()["errors"][0]["code"]


def test_two_batches_unzipped_over_each_other_lose_nothing(batcher, api, tmp_path):
    batches = []
    for _ in range(2):
        batches.append(batcher.start(batcher.buckets(2), **GIT))
        unzip(api.get(f"batches/{batches[-1].pk}/export/?layout=kustomize"), tmp_path)
    everything = sorted(Adoption.objects.values_list("name", flat=True))
    assert names(kustomize_build(tmp_path / "sandbox")) == everything
    unzip(api.get(f"adoptions/{batcher.items(batches[0])[0].pk}/export/?layout=kustomize"), tmp_path)
    assert names(kustomize_build(tmp_path / "sandbox")) == everything
    assert len(names(api.get(f"batches/{batches[0].pk}/export/").getvalue())) == 2


def test_a_clusters_export_holds_what_git_delivers_or_has_taken_up(batcher, api, operator, tmp_path):
    unzip(api.get("clusters/sandbox/export/?layout=kustomize"), tmp_path)
    assert yaml.safe_load((tmp_path / "sandbox/kustomization.yaml").read_text())["resources"] == []
    (by_git,) = batcher.items(batcher.start(batcher.buckets(1), **GIT))
    taken_up, _ = batcher.items(batcher.work(batcher.start(batcher.buckets(2))))
    batcher.adopter.edit(taken_up, {"metadata": {"labels": {"kustomize.toolkit.fluxcd.io/name": "apps"}}})
    batcher.adopter.look(taken_up)

    text = api.get("clusters/sandbox/export/").getvalue()
    assert names(text) == sorted([by_git.name, taken_up.name])
    assert operator.get("/clusters/sandbox/export/").getvalue() == text
    assert b'href="/clusters/sandbox/export/?layout=kustomize"' in operator.get("/connections/").content
    assert refusal(api.get("clusters/sandbox/export/?layout=helm")) == (400, "invalid_value")


def test_a_download_names_what_it_leaves_out_and_waits_for_what_is_about_to_return(batcher, api, operator):
    batch = batcher.start(batcher.buckets(3), **GIT)
    removed = batcher.items(batch)[0]
    batcher.kube.create(batcher.adopter.path(removed).rpartition("/")[0], removed.manifest)
    batcher.adopter.look(removed)
    batch.adoptions.filter(pk=removed.pk).update(
        export_hold="pruning", pending_action="promote", pending_step="remove"
    )

    text = api.get(f"batches/{batch.pk}/export/").getvalue().decode()
    assert text.startswith(f"# This holds 2 of 3 adoptions. It leaves out:\n#   {removed.crs[0]}: ")
    assert b"Without 1 that" in operator.get(f"/batches/{batch.pk}/").content

    removed.custom_resources.update(observed=None)
    assert refusal(api.get(f"batches/{batch.pk}/export/")) == (409, "wrong_state")


@pytest.mark.parametrize("mechanism", ["ack", "crossplane"])
def test_the_default_download_after_a_demotion_keeps_what_was_applied(promoter, mechanism):
    def apply():
        result = promoter.kubectl("apply", "-f", "-", text=promoter.export(adoption))
        assert result.returncode == 0, result.stderr

    adoption = promoter.promote(promoter.adopt(promoter.make(Queue), mechanism=mechanism))
    apply()
    Adoption.objects.update(**GIT)
    promoter.act(promotion.demote, adoption)
    apply()
    promoter.until(adoption, mode="observe", pending_action="")
    apply()
    spec = promoter.live(adoption)["spec"]
    assert int(spec.get("forProvider", spec)[Queue.fields[mechanism]]) == 30


def test_only_operators_get_a_resources_settings(promoter, api_as, viewer):
    adoption = promoter.adopt(promoter.make(Queue))
    paths = f"adoptions/{adoption.pk}/export/", "clusters/sandbox/export/"
    reader = api_as("viewer")
    assert [reader.get(path).status_code for path in paths] == [200, 200]
    assert [refusal(reader.get(f"{path}?full=true")) for path in paths] == [(403, "forbidden")] * 2
    assert viewer.get(f"/{paths[0]}?full=true").status_code == 403

    promoter.promote(adoption)
    Adoption.objects.update(**GIT)
    for path in (*paths, f"{paths[0]}?layout=kustomize"):
        assert (reader.get(path).status_code, viewer.get(f"/{path}").status_code) == (403, 403)
        assert b"visibilityTimeout" in api_as("operator").get(path).getvalue()
    assert viewer.get(f"/adoptions/{adoption.pk}/manifest.yaml").status_code == 403


def test_only_operators_see_the_manifest_of_a_promotion(promoter, api_as, viewer, operator):
    adoption = promoter.adopt(promoter.make(Queue), mechanism="crossplane", **GIT)
    promoter.until(promoter.ask(adoption), diagnosis_code="awaiting_git")
    path = f"adoptions/{adoption.pk}/"
    replies = [api_as("operator").get(path), operator.get(f"/{path}")]
    replies += [api_as("viewer").get(path), api_as("viewer").get("adoptions/"), viewer.get(f"/{path}")]
    assert [b"visibilityTimeoutSeconds" in reply.content for reply in replies] == [
        True,
        True,
        False,
        False,
        False,
    ]


def test_gits_copy_of_a_managed_cr_with_secrets_is_left_as_it_is(promoter, api, tmp_path):
    adoption = promoter.adopter.queued("web", type="ecs.TaskDefinition", **GIT)
    path = f"adoptions/{adoption.pk}/export/"
    unzip(api.get(f"{path}?layout=kustomize"), tmp_path)
    (file,) = (tmp_path / "sandbox" / adoption.namespace).rglob("*.yaml")
    own = yaml.safe_load(file.read_text()) | {"spec": TASK}
    del own["metadata"]["annotations"][READ_ONLY]
    file.write_text(yaml.safe_dump(own))
    promoter.commit(adoption, file.read_text())
    promoter.adopter.look(adoption)
    Adoption.objects.update(mode="manage", state="adopted")

    assert refusal(api.get(path)) == refusal(api.get(f"{path}?full=true")) == (409, "redacted_spec")
    archive = api.get("clusters/sandbox/export/?layout=kustomize&full=true")
    assert b"hunter2" not in unzip(archive, tmp_path)
    assert yaml.safe_load(kustomize_build(tmp_path / "sandbox")) == own
