"""Adding, changing and removing a rule, in the API and on the pages."""

import re
from html import unescape

import pytest

from adoptui.access.limits import add_limit
from adoptui.access.models import User
from adoptui.access.services import issue_token
from adoptui.audit.models import Event
from adoptui.rules.models import Rule
from tests.api.conftest import Api
from tests.rules.driver import history


def faults(reply):
    return reply.status_code, [(error["field"], error["code"]) for error in reply.json()["errors"]]


def test_a_rule_is_listed_changed_and_removed_with_an_audit_event_each(ruler):
    rule = ruler.add()
    (listed,) = ruler.api.get("rules/").json()["results"]
    assert listed == ruler.api.get("rules/Production/").json()
    assert (listed["filter"], listed["delivery"]) == ({"type": ["s3.Bucket"], "tag": ["env=prod"]}, "apply")
    changed = ruler.change(rule, name="Prod", labels={}).json()
    assert changed == listed | {"name": "Prod", "labels": {}}
    assert Event.objects.get(action="rule.changed").changes["name"] == ["Production", "Prod"]
    assert ruler.api.delete(f"rules/{rule.pk}/").status_code == 204
    assert ruler.api.get(f"rules/{rule.pk}/").status_code == 404
    assert [action for _, action in history()] == ["rule.added", "rule.changed", "rule.removed"]


def test_bad_input_names_its_field_and_stores_nothing(ruler):
    ruler.add(name="Taken")
    for fields, fault in [
        ({"name": " "}, ("name", "invalid_name")),
        ({"name": "x" * 101}, ("name", "invalid_name")),
        ({"filter": None}, ("filter", "required")),
        ({"filter": {"tpye": "s3.Bucket"}}, ("filter.tpye", "unknown_key")),
        ({"filter": {"tag": ""}}, ("filter.tag", "invalid_value")),
        ({"filter": {"appeared_in": 1}}, ("filter.appeared_in", "invalid_value")),
        ({"cluster": None}, ("cluster", "required")),
        ({"cluster": "nowhere"}, ("cluster", "not_found")),
        ({"namespace": None}, ("namespace", "required")),
        ({"namespace": "no-such-one"}, ("namespace", "namespace_missing")),
        ({"name_template": "{nmae}"}, ("name_template", "invalid_template")),
        ({"delivery": "post"}, ("delivery", "invalid_value")),
        ({"include_dependencies": True}, ("include_dependencies", "unknown_key")),
    ]:
        assert faults(ruler.api.post("rules/", ruler.body(**fields), format="json")) == (400, [fault])
    taken = ruler.api.post("rules/", ruler.body(name="Taken"), format="json")
    assert (faults(taken), Rule.objects.count()) == ((409, [("name", "name_taken")]), 1)


def test_nobody_borrows_the_rights_of_another(ruler, batcher, api, actor):
    rule = ruler.add()
    limited = User.objects.create_user("limited", role="operator")
    add_limit(actor=actor, cluster=batcher.cluster, user="limited", namespaces=["default"])
    other = Api(headers={"Authorization": f"Bearer {issue_token(actor=actor, user=limited)}"})
    assert other.post("rules/", ruler.body(name="Mine"), format="json").status_code == 403
    assert ruler.change(rule, other, filter={}).status_code == 403
    assert other.delete(f"rules/{rule.pk}/").status_code == 403
    own = other.post("rules/", ruler.body("notify", name="Mine"), format="json").json()
    assert other.patch(f"rules/{own['id']}/", {"action": "adopt"}, format="json").status_code == 403

    paused = ruler.change(rule, api, enabled=False).json()
    assert (paused["state"], paused["author"]) == ("paused", "operator")
    assert ruler.change(rule, api, filter={}).json()["author"] == "admin"


def test_the_form_starts_from_the_inventorys_filter_and_keeps_what_was_saved(
    ruler, batcher, operator, viewer
):
    ruler.bucket()
    inventory = operator.get("/resources/?type=s3.Bucket&tag=env=prod&tag=env").text
    form = operator.get(unescape(re.search(r'href="(/rules/new/[^"]+)"', inventory)[1])).context["form"]
    assert form["filter"].value() == "type=s3.Bucket\ntag=env=prod\ntag=env"
    typed = {
        "rule_name": "<b>Prod</b>",
        "filter": form["filter"].value(),
        "action": "adopt",
        "cluster": "sandbox",
        "namespace": batcher.namespace,
        "mechanism": "crossplane:namespaced",
        "name": "r-{name}",
        "labels": "a=b",
        "max_in_flight": "0",
    }
    refused = operator.post("/rules/new/", typed | {"rule_name": "", "filter": "tpye=x"}).context["form"]
    assert set(refused.errors) == {"rule_name", "filter"}
    assert set(operator.post("/rules/new/", typed | {"name": "{x}"}).context["form"].errors) == {"name"}
    page = operator.post("/rules/new/", typed).url
    saved = ruler.read(Rule.objects.get())
    assert (saved["scope"], saved["name_template"], saved["max_in_flight"]) == ("namespaced", "r-{name}", 0)

    form = operator.get(f"{page}edit/").context["form"]
    as_shown = {field.name: field.value() for field in form if field.value() is not None}
    assert operator.post(f"{page}edit/", as_shown).url == page
    assert ruler.read(Rule.objects.get()) == saved
    stated = {field.name for field in viewer.get(page).context["destination"]}
    assert stated == typed.keys() - {"rule_name", "filter", "action"}
    assert "<b>Prod" not in viewer.get(page).text + viewer.get("/rules/").text
    assert operator.get(operator.get(page).context["batch_url"]).context["count"] == 1


@pytest.mark.parametrize("role", ["operator", "admin"])
def test_its_page_pauses_resumes_and_removes_it(ruler, client_of, role):
    rule, client = ruler.add("notify"), client_of(role)
    row = ruler.bucket()
    client.post(f"/rules/{rule.pk}/pause/")
    ruler.scan()
    assert ruler.outcomes(rule) == {}
    client.post(f"/rules/{rule.pk}/resume/")
    ruler.work()
    assert row.name in client.get(f"/rules/{rule.pk}/").text
    assert client.post(f"/rules/{rule.pk}/remove/").url == "/rules/"
    assert not Rule.objects.exists()
