import pytest

from adoptui.batches.models import Batch
from adoptui.batches.naming import name_of
from tests.web.rows import make_batch, make_resource


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("filter q=git-6", "Resources matching “git-6”"),
        (
            "filter type=sqs.Queue&tag=team=R%26D+west&tag=env",
            "SQS queue resources tagged team=R&D west and env",
        ),
        ("filter triage=left&account=shop&stack=web.tfstate", "Remaining resources of web.tfstate in shop"),
        ("filter batch=7b3c0b9e-5d0c-4e0a-9a57-0d5a1f6f8a11", "Resources from an earlier batch"),
        ("filter related_to=999", "Resources related to another resource"),
        ("the file a=b&c=d.csv", "The file a=b&c=d.csv"),
    ],
)
def test_a_batch_is_named_in_words(db, source, name):
    assert name_of(source) == name


def test_a_resource_in_the_filter_is_named(db):
    assert name_of(f"filter part_of={make_resource('assets').pk}") == "Resources that are parts of assets"


def test_a_batch_is_found_by_the_words_of_its_name(viewer):
    make_batch()
    Batch.objects.update(source="filter type=sqs.Queue")
    assert [
        "SQS queue resources" in viewer.get("/batches/", {"q": q}).text for q in ("SQS queue", "SQS topic")
    ] == [True, False]


def test_a_list_that_is_filtered_by_a_batch_names_it(viewer):
    batch = make_batch()
    make_resource("assets")
    for page in ("adoptions", "resources", "drift"):
        assert '"chip-value">A filter<' in viewer.get(f"/{page}/?batch={batch.pk}").text
    assert viewer.get("/adoptions/?batch=nonsense").status_code == 200
