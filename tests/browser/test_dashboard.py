"""The product in Chromium. One module, so that one server and one browser serve every test."""

import re

import pytest
from playwright.sync_api import expect

from adoptui.mechanisms import to_yaml
from tests.admission.manifests import ack
from tests.support.browser import chromium, field, follow, open_page, press, sign_in, watch_for_faults
from tests.support.served import Served
from tests.support.waiting import eventually

SESSION_COOKIE = re.compile("_session$")
POLICY = "DynamoDBReadCapacityUtilization:table/mytable"
FULL_SCAN_SECONDS = 300


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def served(browser, sandbox, tmp_path_factory):
    with Served(tmp_path_factory.mktemp("served"), sandbox.child_environment()) as running:
        yield running


@pytest.fixture(scope="module")
def session(browser, served):
    """The cookies of an admin who has gone through the first-run set-up."""
    with browser.new_context() as context:
        page = open_page(context, served)
        faults = watch_for_faults(page, served.url)
        sign_in(page, served.username, served.password)
        expect(page.get_by_role("heading", name="Welcome to adoptui")).to_be_visible()
        for section, finding in [("#accounts", "Account 123456789012"), ("#clusters", "Kubernetes v1.")]:
            expect(page.locator(section)).to_contain_text(finding)
            page.locator(section).get_by_role("button", name="Add").click()
            expect(page.locator(section).get_by_role("button", name="Re-check")).to_be_visible()
        press(page, "Scan default")
        expect(page.locator(".title")).to_contain_text("Done", timeout=FULL_SCAN_SECONDS * 1000)
        assert faults == []
        return context.storage_state()


@pytest.fixture
def new_page(browser, served, session):
    contexts = []

    def opened(**options):
        contexts.append(browser.new_context(storage_state=session, **options))
        return open_page(contexts[-1], served)

    yield opened
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page, served):
    opened = new_page(permissions=["clipboard-read", "clipboard-write"])
    faults = watch_for_faults(opened, served.url)
    yield opened
    assert faults == []


def from_the_sidebar(page, group, link):
    folded = page.locator(".sidebar details:not([open]) > summary", has_text=group)
    if folded.count():
        folded.click()
    follow(page, link)


def test_from_the_inventory_to_adopted_and_released(page, namespace):
    page.keyboard.press("/")
    page.keyboard.type(f"{POLICY}\n")
    follow(page, f"Adopt {POLICY}")
    field(page, "Namespace").fill(namespace)
    expect(page.locator("#manifest")).to_contain_text(f"namespace: {namespace}")
    press(page, "Copy")
    line = f"\n  namespace: {namespace}\n"
    eventually(lambda: line in page.evaluate("navigator.clipboard.readText()"), "the manifest to be copied")
    page.get_by_role("button", name="Adopt", exact=True).dblclick()
    expect(page.locator("#timeline")).to_contain_text("Adopted and verified")
    page.wait_for_load_state()  # the script that makes the dialog modal

    press(page, "Release")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("AWS is untouched")
    with page.expect_request_finished(lambda request: request.url == page.url):
        pass  # a refresh of the page behind it
    expect(dialog.get_by_role("button", name="Go back")).to_be_focused()
    press(dialog, "Release")
    expect(page.locator(".title")).to_contain_text("Released")
    expect(page.locator("[data-live]")).to_have_count(0)


def test_from_scratch_an_ambiguous_name_offers_its_candidates(page, namespace):
    follow(page, "New adoption")
    expect(page.locator("#findings")).to_contain_text("Give the resource's name")
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    field(page, "Namespace").fill(namespace)
    field(page, "Type").select_option("ecs.Service")
    field(page, "Name, ID or ARN").press_sequentially("web")
    page.get_by_role("button", name="cluster=green").click()
    expect(field(page, "ECS cluster")).to_have_value("green")
    expect(page.locator("#findings")).to_contain_text("Ready to adopt")
    press(page, "Adopt")
    expect(page.locator(".title")).to_contain_text("Adopted")


def test_a_late_preview_takes_neither_text_nor_focus(page, served):
    page.goto(f"{served.url}adoptions/new/?type=s3.Bucket")
    expect(page.locator("#findings .callout")).to_be_visible()
    held = []
    page.route("**/adoptions/new/*", lambda route: route.continue_() if held else held.append(route))
    identifier = field(page, "Name, ID or ARN")
    with page.expect_request("**/adoptions/new/*"):
        identifier.press_sequentially("shop-")
    identifier.press_sequentially("assets")
    held[0].continue_()
    expect(page.locator("#manifest")).to_contain_text("shop-assets")
    expect(identifier).to_have_value("shop-assets")
    expect(identifier).to_be_focused()


def test_the_form_works_without_javascript(new_page, namespace):
    page = new_page(java_script_enabled=False)
    follow(page, "New adoption")
    field(page, "Namespace").fill(namespace)
    field(page, "Type").select_option("ecs.Service")
    field(page, "Name, ID or ARN").fill("web")
    field(page, "Name, ID or ARN").press("Enter")
    page.get_by_role("button", name="cluster=blue").click()
    expect(page.locator("#findings")).to_contain_text("Ready to adopt")
    press(page, "Adopt")
    page.wait_for_url(re.compile(r"/adoptions/[0-9a-f-]{36}/$"))  # loaded, as the dialog comes last
    press(page, "Release")
    expect(page.get_by_role("dialog")).to_contain_text("AWS is untouched")


def test_filters_survive_reload_and_back(page):
    follow(page, "Inventory")
    field(page, "Service").select_option("ecs")
    expect(page).to_have_url(re.compile(r"\?service=ecs$"))
    field(page, "Search").fill("green")  # at once, since each pause adds a step to the history
    expect(page).to_have_url(re.compile(r"\?q=green&service=ecs$"))
    expect(field(page, "Search")).to_be_focused()
    page.reload()
    expect(field(page, "Search")).to_have_value("green")
    expect(page.locator("tbody")).not_to_contain_text("blue")
    page.go_back()
    expect(page.locator("tbody")).to_contain_text("blue")
    expect(field(page, "Service")).to_have_value("ecs")


def test_a_live_page_says_when_it_is_stale_and_leaves_when_signed_out(new_page):
    page = new_page()
    page.clock.install()
    follow(page, "Adoptions")
    page.context.set_offline(True)
    page.clock.fast_forward("01:00")
    expect(page.get_by_text("may be out of date")).to_be_visible()
    page.context.clear_cookies()
    page.context.set_offline(False)
    page.clock.fast_forward("01:00")
    expect(page).to_have_url(re.compile(r"/login/\?next=/adoptions/$"))


def test_the_chosen_theme_is_kept(page):
    press(page, "Switch between light and dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_pasted_manifest_is_checked_as_it_is_typed(page):
    from_the_sidebar(page, "Tools", "Check a manifest")
    page.wait_for_load_state()  # htmx misses what is typed before it starts
    box = page.get_by_label("YAML or JSON")
    box.fill(to_yaml(ack(fields={"Name": "shop-assets"})))
    expect(page.locator("#results")).to_contain_text("Did you mean name?")
    expect(box).to_be_focused()
    box.fill(page.locator("#manifest code").text_content())
    expect(page.locator("#results")).to_contain_text("Nothing is wrong")


def sign_in_again(page, served):
    expect(page.get_by_text("Your sign-in has expired")).to_be_visible()
    sign_in(page, served.username, served.password)
    expect(page.get_by_text("What you had typed is back")).to_be_visible()


def test_typed_text_outlives_a_sign_in_that_expires_during_a_preview(page, served):
    follow(page, "New adoption")
    field(page, "Type").select_option("ecs.Service")
    field(page, "ECS cluster").fill("nowhere")
    field(page, "Name, ID or ARN").fill("web")
    expect(page.locator("#findings")).to_contain_text("Not ready yet")
    page.get_by_text("Name, labels and more").click()
    page.context.clear_cookies(name=SESSION_COOKIE)
    field(page, "Labels").fill("team=<b>")
    sign_in_again(page, served)
    typed = {"Type": "ecs.Service", "Name, ID or ARN": "web", "ECS cluster": "nowhere", "Labels": "team=<b>"}
    for label, value in typed.items():
        expect(field(page, label)).to_have_value(value)
        expect(field(page, label)).to_be_visible()


def test_typed_text_outlives_a_sign_in_that_expires_before_submitting(page, served):
    from_the_sidebar(page, "Tools", "API tokens")
    field(page, "Name").fill("nightly")
    page.context.clear_cookies(name=SESSION_COOKIE)
    press(page, "Make a token")
    sign_in_again(page, served)
    expect(field(page, "Name")).to_have_value("nightly")
    expect(page.locator("#tokens")).not_to_contain_text("nightly")


def test_no_draft_holds_a_password_or_outlives_signing_out(page, served):
    stored = "JSON.stringify(sessionStorage)"
    follow(page, "Change password")
    for box in page.locator("[type=password]").all():
        box.fill("hunter2-hunter2")
    page.context.clear_cookies(name=SESSION_COOKIE)
    press(page, "Change password")
    page.wait_for_url(re.compile(r"/login/\?next="))
    assert "hunter2" not in page.evaluate(stored)
    sign_in(page, served.username, served.password)
    from_the_sidebar(page, "Tools", "API tokens")
    field(page, "Name").fill("nightly")
    press(page, "Sign out")
    page.wait_for_url("**/login/")
    eventually(lambda: "nightly" not in page.evaluate(stored), "the draft to be dropped")


def test_on_a_phone_the_menu_leads_everywhere_without_javascript(new_page):
    page = new_page(viewport={"width": 360, "height": 740}, java_script_enabled=False)
    menu = page.get_by_role("navigation", name="Main")
    expect(menu).to_be_hidden()
    press(page, "Menu")
    for link in menu.get_by_role("link").all():
        expect(link).to_be_in_viewport(ratio=1)
    from_the_sidebar(page, "Settings", "Notifications")
    expect(page.get_by_role("heading", name="Notifications")).to_be_visible()
