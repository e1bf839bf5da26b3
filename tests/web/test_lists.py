import pytest

from adoptui.audit.services import record
from adoptui.web.presenters import inventory_listing
from adoptui.web.presenters.listing import PAGE_SIZE
from tests.web.rows import denial, make_account, make_adoption, make_resource, make_scan

POLICY = "DynamoDBReadCapacityUtilization:table/mytable"


def names(response):
    return [row.name for row in response.context["listing"].page]


@pytest.mark.parametrize("size", [1, 12])
@pytest.mark.parametrize(
    ("url", "queries"),
    [
        ("/", 33),
        ("/resources/", 13),
        ("/resources/?q=bucket&sort=-type", 14),
        ("/resources/?q=bucket&tag=a=b&state=failed", 15),
        ("/adoptions/", 7),
        ("/scans/", 5),
        ("/connections/", 9),
    ],
)
def test_query_counts_do_not_grow(admin, actor, django_assert_num_queries, url, queries, size):
    for number in range(size):
        adoption = make_adoption(make_resource(f"bucket-{number}", tags={"a": "b"}), "failed", "No luck.")
        record(actor, "adoption.failed", str(adoption), adoption_id=adoption.pk)
        make_scan("partial", errors=[denial("kms:ListKeys")])
        make_account(f"account-{number}")
    with django_assert_num_queries(queries):
        assert admin.get(url).status_code == 200


def test_a_name_stays_whole_in_search_and_links(viewer):
    make_resource(POLICY), make_resource("mytable")
    response = viewer.get("/resources/", {"q": POLICY})
    assert names(response) == [POLICY]
    assert f">{POLICY}</a>" in response.text
    assert "?q=DynamoDBReadCapacityUtilization%3Atable%2Fmytable&amp;sort=type" in response.text


def test_a_chip_removes_only_its_own_filter(viewer):
    make_resource("both", tags={"team": "web", "env": "prod"}), make_resource("one", tags={"team": "web"})
    response = viewer.get("/resources/?tag=team=web&tag=env=prod&sort=-name&page=1")
    assert names(response) == ["both"]
    assert names(viewer.get(response.context["listing"].chips[1].url_without)) == ["one", "both"]


def test_paging_keeps_the_filters_and_the_sort(viewer):
    for number in range(PAGE_SIZE + 1):
        make_resource(f"bucket-{number:03}")
    make_resource("another")
    first = viewer.get("/resources/?q=bucket&sort=-name").context["listing"]
    assert names(viewer.get(first.next_url)) == ["bucket-000"]


def test_a_broad_search_counts_only_so_far_but_pages_to_its_end(
    operator, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(inventory_listing, "MAX_COUNTED", 60)
    expected = [make_resource(f"bucket-{number:03}").name for number in range(2 * PAGE_SIZE + 1)]
    with django_assert_num_queries(14):
        pages = [operator.get("/resources/?q=bucket")]
    while url := pages[-1].context["listing"].next_url:
        pages.append(operator.get(url))

    assert [name for page in pages for name in names(page)] == expected
    for page, count in zip(pages, ["60+", "100+", "101"], strict=True):
        assert f">{count} resources<" in page.text
        assert f"Adopt all {count} that match" in page.text
    assert ">101 resources<" in operator.get("/resources/?state=unadopted").text
    for beyond in ("0", "4", "9" * 30):
        assert names(operator.get(f"/resources/?q=bucket&page={beyond}")) == expected[-1:]


def test_a_drop_down_keeps_text_as_text(viewer):
    make_resource("assets", tags={"aws:cloudformation:stack-name": '"><b>'})
    page = viewer.get("/resources/", {"stack": '"><b>'}).text
    assert '<option value="&quot;&gt;&lt;b&gt;" selected>&quot;&gt;&lt;b&gt;</option>' in page


def test_the_filter_bar_leaves_a_tidy_address(viewer):
    response = viewer.get("/resources/?q=web&account=&state=", headers={"HX-Trigger": "filters"})
    assert response["HX-Push-Url"] == "/resources/?q=web"


def test_an_invalid_filter_is_explained_and_matches_nothing(viewer):
    make_resource("assets")
    response = viewer.get("/resources/?type=s3.Buckit")
    assert names(response) == []
    assert "Did you mean s3.Bucket?" in response.text


def test_an_empty_inventory_names_the_missing_step(operator):
    steps = [
        (lambda: None, "No AWS account is connected"),
        (make_account, "Nothing has been scanned yet"),
        (lambda: make_scan("running"), "A scan is under way"),
        (lambda: make_scan("partial", errors=[denial("kms:ListKeys")]), "AWS denied kms:ListKeys"),
        (make_scan, "The last scan found nothing"),
        (lambda: make_resource("assets"), "Nothing matches"),
    ]
    for step, words in steps:
        step()
        assert words in operator.get("/resources/?q=orders").text


@pytest.mark.parametrize("url", ["/", "/resources/", "/adoptions/"])
def test_the_reason_stands_in_the_row(viewer, url):
    make_adoption(make_resource("assets"), "failed", "The role lacks s3:GetBucketTagging.")
    assert "The role lacks s3:GetBucketTagging." in viewer.get(url).text


def test_each_tab_counts_what_it_lists(viewer):
    for state in ("failed", "degraded", "waiting", "adopted", "released"):
        make_adoption(make_resource(f"shop-{state}"), state)
    make_adoption(make_resource("other"))
    tabs = viewer.get("/adoptions/?q=shop&state=adopted").context["tabs"]
    assert [tab.count for tab in tabs] == [len(names(viewer.get(tab.url))) for tab in tabs] == [5, 2, 1, 1, 1]
    assert [tab.label for tab in tabs if tab.is_current] == ["Adopted"]
