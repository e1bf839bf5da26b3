"""Whatever users type and AWS returns stays text, and breaks no page."""

from itertools import product

import pytest

from adoptui.audit.models import Event
from adoptui.audit.services import record
from tests.web.rows import denial, make_adoption, make_cluster, make_resource, make_scan

MARKUP = '"><b id=x>{{ 1 }}'
ODD_VALUES = ["\0", "9" * 5000, "9" * 19, "-1", "²", " ", "--name", "é\u202e%", "a\r\nb", MARKUP]
QUERIES = {
    "/resources/": "q account region service type tag state sort page",
    "/adoptions/": "q state cluster namespace mechanism type sort page",
    "/scans/": "page sort",
    "/adoptions/new/": "resource account region type identifier cluster mechanism",
    "/accounts/new/": "name profile",
    "/login/": "next",
}
FORMS = {
    "/adoptions/new/": (
        {
            "account": "shop",
            "type": "ecs.Service",
            "identifier": "blue/web",
            "cluster": "sandbox",
            "adopt": "",
        },
        "account region type identifier additional_keys.cluster cluster namespace mechanism name labels "
        "annotations provider_config token candidate",
    ),
    "/scans/new/": ({"account": "shop"}, "account regions types"),
    "/accounts/new/": ({"name": "shop"}, "name profile regions role_arn external_id"),
    "/clusters/new/": ({"name": "sandbox"}, "name context"),
}
ODD_FIELD_VALUES = ["\0", "9" * 5000, "é\n%", MARKUP]
# These take any text, so another field stops the form. The hidden ones leave that to the missing namespace.
STOPPED_BY = {
    "additional_keys.cluster": "identifier",
    "external_id": "role_arn",
    "token": "namespace",
    "candidate": "namespace",
}


def assert_is_harmless(response, sent, status=200):
    assert response.status_code == status, sent
    assert "<b id=x>" not in response.text, sent


@pytest.mark.parametrize("url", QUERIES)
def test_odd_query_values(admin, url):
    make_adoption(make_resource("assets"))
    for query in ({name: value} for name in QUERIES[url].split() for value in ODD_VALUES):
        assert_is_harmless(admin.get(url, query), query, 404 if "resource" in query else 200)


@pytest.mark.parametrize("url", FORMS)
def test_an_odd_form_value_is_refused_at_its_field(admin, account, cluster, url):
    usual, fields = FORMS[url]
    events = Event.objects.count()
    for name, value in product(fields.split(), ODD_FIELD_VALUES):
        response = admin.post(url, usual | {name: value})
        assert_is_harmless(response, (name, value))
        assert response.context["form"].errors.keys() & {name, STOPPED_BY.get(name)}, (name, value)
    assert Event.objects.count() == events


@pytest.mark.parametrize(("url", "name"), [("/accounts/check/", "profile"), ("/clusters/check/", "context")])
def test_a_check_of_an_odd_connection_fails(admin, sandbox, url, name):
    for value in ODD_FIELD_VALUES:
        response = admin.post(url, {name: value}, follow=True)
        assert_is_harmless(response, value)
        assert [message.level_tag for message in response.context["messages"]] == ["error"], value


@pytest.mark.parametrize("key", ["0", "9" * 30, "%00", "not-a-uuid", "00000000-0000-0000-0000-000000000000"])
def test_an_address_that_names_nothing_is_not_found(admin, key):
    for url in ("/resources/{}/", "/scans/{}/", "/adoptions/{}/", "/accounts/{}/edit/"):
        assert admin.get(url.format(key)).status_code == 404
    for url in ("/adoptions/{}/retry/", "/clusters/{}/remove/", "/accounts/{}/check/"):
        assert admin.post(url.format(key)).status_code == 404


def test_markup_from_aws_and_clusters_is_shown_as_text(admin, actor):
    make_cluster(error=MARKUP, context=MARKUP, namespaces=[MARKUP])
    resource = make_resource(MARKUP, tags={MARKUP: MARKUP, "items": ""}, details={MARKUP: MARKUP})
    adoption = make_adoption(resource, "failed", MARKUP, warnings=[{"message": MARKUP}])
    condition = dict.fromkeys(["type", "status", "reason", "message", "lastTransitionTime"], MARKUP)
    adoption.custom_resources.update(observed={"conditions": [condition]})
    record(actor, "adoption.failed", MARKUP, after={"message": MARKUP}, adoption_id=adoption.pk)
    scan = make_scan("partial", errors=[denial(MARKUP)])
    lists = ["/", "/resources/", "/adoptions/", "/scans/", "/connections/", "/clusters/prod/edit/"]
    details = [f"/resources/{resource.pk}/", f"/adoptions/{adoption.pk}/", f"/scans/{scan.pk}/"]
    for url in [*lists, *details, f"/adoptions/new/?resource={resource.pk}"]:
        response = admin.get(url)
        assert "&lt;b id=x&gt;" in response.text, url
        assert_is_harmless(response, url)
