"""Repositories, a cluster's folder, and the names of files."""

import pytest

from adoptui.clusters.services import add_cluster
from adoptui.owners.models import Ownership
from tests.api.replies import faults


@pytest.fixture
def admin(api_as, gitea, monkeypatch):
    monkeypatch.setenv("ADOPTUI_GIT_TOKEN_MY_REPO", gitea.token)
    return api_as("admin")


@pytest.fixture(scope="module")
def fields(gitea):
    return {
        "name": "my-repo",
        "url": gitea.create_repository("registered", {"README.md": "."}),
        "forge": "gitea",
    }


@pytest.mark.parametrize(
    ("stated", "fault"),
    [
        ({"url": "http://example.com/a/b.git"}, ("invalid_value", "url")),
        ({"url": "https://me:secret@example.com/a/b.git"}, ("invalid_value", "url")),
        ({"url": "--upload-pack=x"}, ("invalid_value", "url")),
        ({"api_url": "https://example.com/api/v1"}, ("invalid_value", "api_url")),
        ({"branch": "--force"}, ("invalid_value", "branch")),
        ({"branch": "master"}, ("not_found", "branch")),
        ({"forge": "bitbucket"}, ("invalid_value", "forge")),
        ({"name": "tokenless"}, ("git_token_missing", "url")),
    ],
)
def test_a_repository_that_cannot_work_is_refused_by_field(admin, fields, stated, fault):
    assert faults(admin.post("repositories/", fields | stated, format="json"), 400) == [fault]


def test_each_cluster_has_a_folder_of_its_own_within_the_repository(admin, api_as, fields, cluster, actor):
    def patch(name, **body):
        return admin.patch(f"clusters/{name}/", body, format="json")

    assert api_as("operator").post("repositories/", fields, format="json").status_code == 403
    assert admin.post("repositories/", fields, format="json").status_code == 201
    assert faults(admin.post("repositories/", fields | {"name": "my.repo"}, format="json"), 409) == [
        ("name_taken", "name")
    ]
    assert faults(patch("sandbox", path="aws"), 400) == [("required", "repository")]
    for path in ("../up", "a/../../up", ".git/hooks", "a\\b"):
        assert faults(patch("sandbox", repository="my-repo", path=path), 400) == [("invalid_value", "path")]
    assert faults(patch("sandbox", repository="my-repo", file_template="x"), 400) == [
        ("invalid_value", "file_template")
    ]
    assert admin.get("clusters/sandbox/").json()["repository"] is None
    assert patch("sandbox", repository="my-repo", path="./clusters/prod/").json()["path"] == "clusters/prod"

    add_cluster(actor=actor, name="other")
    for path in ("clusters", "clusters/prod/inner", "."):
        assert faults(patch("other", repository="my-repo", path=path), 409) == [("in_use", "path")]
    assert faults(admin.delete("repositories/my-repo/"), 409) == [("in_use", "name")]


def test_files_are_named_by_the_template_of_their_day_and_never_alike(batcher, api_as):
    def files(rows):
        return [adoption.crs[0].file for adoption in batcher.items(batcher.start(rows, delivery="gitops"))]

    first, *rows = batcher.buckets(4)
    assert files([first]) == [f"{batcher.namespace}/s3/bucket-{first.name}.yaml"]
    api_as("admin").patch("clusters/sandbox/", {"file_template": "{region}/{address}.yaml"}, format="json")
    for row in rows:
        Ownership.objects.create(resource=row, kind="terraform", address='module.shop.aws_s3_bucket.all["a"]')
    named = files(rows[:2]) + files(rows[2:])
    assert (named[0], len(set(named))) == ("us-east-1/module-shop-aws-s3-bucket-all-a.yaml", 3)
