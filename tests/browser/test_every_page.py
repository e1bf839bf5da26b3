"""Every page, as a user comes to it, under the checks of `inspection`."""

import os
import re
import uuid

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import URLResolver, get_resolver, reverse
from django.urls.converters import UUIDConverter
from playwright.sync_api import expect
from rest_framework.views import APIView

from adoptui.adoptions.states import State
from adoptui.mechanisms import to_yaml
from tests.admission.manifests import ack
from tests.browser import boards, walks_access, walks_batches, walks_git, walks_maps
from tests.browser.visitor import Visitor
from tests.support.browser import chromium, field, open_page, press, sign_in
from tests.support.served import Api, Served

SHOWN = {}
NO_PAGES = {
    # Downloads and data
    *("web:manifest", "web:export", "web:batch-export", "web:batch-removed", "web:export-resources"),
    *(
        "web:cluster-export",
        "admin:audit_event_export",
        "admin:autocomplete",
        "admin:jsi18n",
        "healthz",
        "readyz",
    ),
    # Redirects
    *("admin:login", "admin:view_on_site"),
    # Refused to everybody
    *("admin:access_apitoken_add", "admin:audit_event_add", "admin:audit_event_delete"),
}


def shows(*routes):
    """The test fails unless it inspects a page of each."""

    def note(test):
        SHOWN[test.__name__] = set(routes)
        return test

    return note


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def demo(browser, tmp_path_factory):
    with Served(tmp_path_factory.mktemp("demo"), os.environ, command=["demo"]) as running:
        yield running


@pytest.fixture(scope="module")
def api(demo):
    return Api(demo.url, re.search(r"API token: (\S+)", demo.log.read_text())[1])


@pytest.fixture(scope="module")
def session(browser, demo):
    with browser.new_context() as context:
        sign_in(open_page(context, demo), demo.username, demo.password)
        return context.storage_state()


@pytest.fixture
def new_visitor(browser, request):
    visitors = []

    def arrive(served, **options):
        page = open_page(browser.new_context(**options), served)
        visitors.append(Visitor(page, served, request.node.name.removeprefix("test_")))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    faults = [fault for visitor in visitors for fault in (*visitor.faults, *visitor.console)]
    assert not faults, "\n".join(faults)
    assert SHOWN.get(request.node.name, set()) <= {route for visitor in visitors for route in visitor.routes}


@pytest.fixture
def user(new_visitor, demo, session):
    return new_visitor(demo, storage_state=session)


def first(api, path, **query):
    return api.get(path, **query)["results"][0]["id"]


def named_routes(patterns, namespace=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from named_routes(pattern.url_patterns, inner)
        elif pattern.name:
            yield namespace + pattern.name, pattern


def test_each_route_is_shown_below_or_is_no_page(user, demo):
    routes = dict(named_routes(get_resolver().url_patterns))
    known = NO_PAGES.union(*SHOWN.values())
    assert known <= routes.keys()
    for name, route in routes.items():
        if name in known or issubclass(getattr(route.callback, "cls", object), APIView):
            continue
        converters = route.pattern.converters.values()
        args = [uuid.UUID(int=0) if isinstance(converter, UUIDConverter) else 1 for converter in converters]
        reply = user.page.request.get(demo.url + reverse(name, args=args)[1:], max_redirects=0)
        assert reply.status == 405, f"{name} takes GET. Inspect it in a test here, or add it to NO_PAGES."


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("h1.after(document.createElement('input'))", r"phone, light: label.*laptop, light: label"),
        ("h1.style.color = 'light-dark(black, #222)'", r"^[^\n]*phone, dark: color-contrast(?!.*light:)"),
        ("h1.style.width = '500px'", r"phone, light: sideways(?!.*laptop)"),
        (
            "document.querySelector('.card .field').style.width = '500px'",
            r"phone, light: cut-off(?!.*laptop)",
        ),
        ("h1.setAttribute('style', 'color: red')", r"console: .*Content Security Policy"),
    ],
    ids=["label", "dark-contrast", "sideways", "cut-off", "csp"],
)
def test_the_inspection_finds_a_planted_fault(user, damage, fault):
    user.go("web:password")
    user.page.locator("h1").evaluate(f"h1 => {{ {damage} }}")
    user.look()
    assert re.search(fault, "\n".join(user.faults), re.DOTALL), user.faults
    user.faults.clear()


@shows("web:sign-in", "web:connections", "web:notifications", "web:scan")
def test_first_run(new_visitor, sandbox, tmp_path):
    environment = {**sandbox.child_environment(), "ADOPTUI_NOTIFY_URL": sandbox.env["AWS_ENDPOINT_URL"]}
    with Served(tmp_path, environment) as served:
        user = new_visitor(served)
        user.fill("Username", served.username)
        user.fill("Password", "wrong")
        user.press("Sign in")
        user.look("Please enter a correct")
        sign_in(user.page, served.username, served.password)
        expect(user.page.locator("#accounts")).to_contain_text("Account 123456789012")
        user.look("Kubernetes v1.")
        for route in ("resources", "adoptions", "adopt", "batches", "import", "owners", "scans"):
            user.visit(f"web:{route}")
        user.go("web:connections")
        for section in map(user.page.locator, ("#accounts", "#clusters")):
            section.get_by_role("button", name="Add").click()
            expect(section.get_by_role("button", name="Re-check")).to_be_visible()
        user.look("Run the first scan")
        user.press("Scan default")
        user.look("Scan 1 of default")
        user.go("web:notifications")
        user.press("Send a test")
        expect(user.page.locator("#sent .badge")).to_be_visible()
        user.look()
        user.page.goto("about:blank")  # a live page would log that its server has gone


@shows("web:overview", "web:resources", "web:resource", "web:scans", "web:new-scan", "web:scan")
def test_inventory(user, api):
    user.look("Overview")
    user.page.set_viewport_size({"width": 360, "height": 740})
    user.press("Menu")
    user.look()
    user.visit("web:resources")
    user.visit("web:resources", page=2)
    user.visit("web:resources", q="nothing is called this", service="s3")
    user.visit("web:resource", first(api, "resources/", q="shop-assets", type="s3.Bucket"))
    user.visit("web:scans")
    user.visit("web:scan", 2)
    user.go("web:new-scan")
    user.fill("Regions", "moon")
    user.press("Start the scan")
    expect(field(user.page, "Regions")).to_be_focused()
    user.page.get_by_text("Only some types").click()
    user.look()


@shows("web:map", "web:resource", "web:new-batch")
def test_map(user):
    walks_maps.adopt_from_the_map(user)


@shows("web:rules", "web:rule", "web:add-rule", "web:edit-rule")
def test_rules(user):
    walks_maps.keep_rules(user)


@shows("web:drift", "web:report")
def test_drift(user):
    user.go("web:drift")
    user.look()
    dialog = user.look_at_dialog("Accept VisibilityTimeout of emails")
    press(dialog, "Go back")
    user.follow("emails")
    user.look("Evidence of the handover")
    user.follow("Report")
    expect(user.page.locator(".verdict")).to_have_css("border-left-width", "4px")  # its style is allowed
    user.look("Unchanged")
    user.go("web:drift", mode="observe")
    user.follow("shop-web-task")
    user.follow("Open the settings")
    user.press("Read from AWS now")
    user.look("No setting changed")


@shows("web:adopt", "web:adoptions", "web:adoption", "web:promotion")
def test_adoption(user, api):
    user.visit("web:adoptions")
    user.go("web:adopt", type="ecs.Service", identifier="web", namespace="web", labels="team")
    expect(user.page.locator("#candidates")).to_be_visible()
    user.press("Adopt")
    user.look("Nothing was adopted")
    user.go("web:adopt", resource=first(api, "resources/", q="orders-dead-letter"), namespace="checkout")
    user.look("Ready to adopt")
    user.press("Adopt")
    user.look("Adopted and verified")
    user.follow("Promote")
    user.look("What the custom resource takes")
    user.confirm_promotion()
    user.look("Managed by the controller")
    user.press("Demote")
    user.look("Observe-only again")
    press(user.look_at_dialog("Release"), "Release")
    user.look("The custom resource is removed")
    for state in (State.WAITING, State.FAILED, State.AWAITING_APPROVAL):
        user.visit("web:adoption", first(api, "adoptions/", state=state))
    user.look_at_dialog("Reject")


@shows("web:import", "web:new-batch", "web:batches", "web:batch", "web:batch-promotion", "web:batch-report")
def test_batch(user, api):
    user.visit("web:batches")
    user.follow("SQS queue resources tagged team=checkout")
    user.look("a second person")
    press(user.look_at_dialog("Reject"), "Go back")
    user.press("Approve 3")
    expect(user.page.locator("#progress")).to_contain_text("3 of 3 adopted")

    user.go("web:import")
    user.upload("")
    user.press("Read the file")
    expect(user.page.locator(".field-error")).to_be_visible()
    user.look()
    user.upload("type,identifier\niam.Role,shop-ml\niam.Role,shop-eks-nodes\niam.Role,no-such-role\n")
    user.press("Read the file")
    user.fill("Namespace", "data")
    expect(user.page.locator("#items")).to_contain_text("data/")
    user.look()
    user.press("Adopt 2 resources")
    user.look("2 of 2 adopted")
    user.press("Promote…")
    user.look("2 can be promoted")
    user.confirm_promotion()
    user.look("2 of 2 adopted, 2 managed")
    press(user.look_at_dialog("Release"), "Go back")
    press(user.look_at_dialog("Switch to Git"), "Switch")
    user.look("Through Git")
    user.follow("Report")
    user.look("Handover report for a batch")


@shows("web:batch-plan")
def test_large_plan(user):
    walks_batches.page_through_a_large_plan(user)


@shows("web:owners", "web:upload-state", "web:replace-state", "web:removed-blocks", "web:will-not-adopt")
def test_owners(user, api):
    user.visit("web:owners")
    press(user.look_at_dialog("Forget shop"), "Go back")
    user.visit("web:replace-state", 1)
    user.go("web:upload-state")
    user.upload("no state")
    user.press("Upload")
    user.look("is not valid JSON")
    user.visit("web:removed-blocks", owner="terraform")
    user.go("web:will-not-adopt", resource=first(api, "resources/", q="ci-deployer"))
    user.press("Mark 1 resource")
    user.look("Say why")
    user.fill("Reason", "The pipeline owns it.")
    user.press("Mark 1 resource")
    user.look("Marked by")


@shows(*boards.ROUTES)
def test_a_terraform_stack_goes_from_upload_to_proven_in_15_clicks(user, demo):
    boards.migrate_the_terraform_stack(user, demo)
    boards.look_at_the_other_pages(user)


@shows("web:attachment")
def test_attach(user):
    user.go("web:connections")
    user.press("Attach existing CRs…")
    user.look("Nothing is attached yet")
    expect(user.page.locator("#results")).to_contain_text("so neither is attached")
    user.page.get_by_role("button", name=re.compile(r"^Attach \d")).click()
    expect(user.page.locator(".title .badge")).to_have_text("Done")
    user.look()
    user.page.locator("#results li", has_text="Unprotected").locator("a.name").click()
    user.look("can delete the AWS resource")
    press(user.look_at_dialog("Detach"), "Detach")
    user.look("no longer follows it")


@shows(*walks_git.ROUTES)
def test_pull_requests(user, api):
    walks_git.review_pull_requests(user, api)
    walks_git.add_a_repository(user)


@shows("web:add-account", "web:edit-account", "web:add-cluster", "web:edit-cluster", "web:add-organization")
def test_connections(user):
    user.go("web:connections")
    expect(user.page.get_by_text("Connected.", exact=True)).to_have_count(2)
    user.look()
    user.go("web:add-account")
    user.fill("Name", "no spaces")
    user.press("Check and add")
    expect(field(user.page, "Name")).to_be_focused()
    user.look()
    user.visit("web:edit-account", "shop")
    user.visit("web:add-cluster")
    user.go("web:edit-cluster", "sandbox")
    user.look_at_dialog("Remove")
    user.go("web:add-organization")
    user.fill("Role in each member", "adoptui")
    user.press("Preview")
    user.look("to be added")


@shows("web:tokens", "web:limits", "web:add-limit", "web:save-group", "web:password", "web:lint")
def test_settings(user):
    user.go("web:tokens")
    user.fill("Name", "nightly")
    user.press("Make a token")
    user.look("Copy the new token")
    press(user.look_at_dialog("Revoke nightly"), "Revoke")
    expect(user.page.get_by_text("Revoked the token")).to_be_visible()

    user.go("web:limits")
    press(user.look_at_dialog(re.compile("Remove the limit")), "Go back")
    press(user.look_at_dialog("Remove pipelines"), "Go back")
    field(user.page, "User or group").select_option("user:ci")
    user.fill("Namespaces", "Not_One")
    user.press("Add the limit")
    user.look("is no namespace")
    user.fill("Name", "team")
    user.fill("Members", "nobody")
    user.press("Save the group")
    user.page.wait_for_url("**/groups/")
    user.look()
    user.follow("Edit pipelines")
    user.look("Members of pipelines")

    user.visit("web:notifications")
    user.go("web:password")
    for box in user.page.locator("[type=password]").all():
        box.fill("short")
    user.press("Change password")
    user.look("too short")
    user.visit("web:lint")
    user.fill("YAML or JSON", to_yaml(ack(fields={"Name": "shop-assets"})))
    user.look("Did you mean name?")


ADMIN_PAGES = {
    **dict.fromkeys(["index", "password_change", "password_change_done"], ()),
    **dict.fromkeys(["access_user_changelist", "access_apitoken_changelist"], ()),
    **dict.fromkeys(["access_user_change", "access_user_history", "access_user_delete"], (2,)),
    **dict.fromkeys(["access_apitoken_change", "access_apitoken_history", "access_apitoken_delete"], (1,)),
    **dict.fromkeys(["audit_event_change", "audit_event_history"], (9,)),
    "auth_user_password_change": (2,),
    "app_list": ("access",),
}


@shows("admin:access_user_add", "admin:audit_event_changelist", *(f"admin:{name}" for name in ADMIN_PAGES))
def test_admin(user, demo):
    for name, args in ADMIN_PAGES.items():
        user.visit(f"admin:{name}", *args)
    user.go("admin:audit_event_changelist")
    user.page.locator("summary", has_text="Action").click()
    user.follow("batch.requested")
    user.page.locator("summary", has_text="Action: batch.requested").click()
    user.look()
    user.page.get_by_role("searchbox", name="Search").fill("nothing is called this")
    user.page.keyboard.press("Enter")
    user.look("No audit events were found")
    expect(user.page.locator("summary", has_text="Action: batch.requested")).to_be_visible()
    user.go("admin:access_user_add")
    user.press("Save")
    user.look("Please correct the error")
    user.fill("Username:", "robot")
    user.page.get_by_label("Disabled").check()
    expect(field(user.page, "Password:")).to_be_hidden()
    user.press("Save")
    expect(user.page.get_by_role("alert")).to_contain_text("was added successfully")
    walks_access.choose_days(user)
    walks_access.unlock_a_user(user, demo)


@shows("api:docs")
def test_api_reference(user):
    user.go("api:docs")
    user.page.locator(".opblock-tag[data-tag=accounts]").click()
    user.page.locator(".opblock-get .opblock-summary-control").first.click()
    user.press("Try it out")
    user.press("Execute")
    user.look("Response body")
    user.page.locator(".opblock-tag[data-tag=accounts]").click()
    user.page.locator(".scheme-container").get_by_role("button", name="Authorize").click()
    user.look("Available authorizations")
    walks_access.use_a_new_token(user)


@shows("web:sso", "web:sso-callback")
def test_errors(user, demo):
    user.page.goto(f"{demo.url}nowhere/")
    user.look("There is nothing here", status=404)
    user.go("admin:audit_event_add")
    user.look("does not allow this", status=403)
    for route in ("web:sso", "web:sso-callback"):
        user.go(route)
        user.look("is not set up", status=404)
    # No honest request causes some of these, so each is rendered here, as for somebody not signed in.
    for template in sorted(settings.ROOT.glob("templates/*.html")):
        html = render_to_string(template.name, {"message": "Why it was refused."})
        user.page.route(demo.url, lambda route, _, html=html: route.fulfill(body=html), times=1)
        user.page.goto(demo.url)
        user.look("Go to the overview")
