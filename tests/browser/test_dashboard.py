"""The product in Chromium. One module, so that one server and one browser serve every test."""

import re

import pytest
from playwright.sync_api import expect

from adoptui.mechanisms import to_yaml
from tests.admission.manifests import ack
from tests.support.browser import chromium, sign_in, watch_for_faults
from tests.support.served import Served
from tests.support.waiting import PATIENCE_SECONDS

POLICY = "DynamoDBReadCapacityUtilization:table/mytable"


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
        expect(page.locator(".title")).to_contain_text("Done")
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


def open_page(context, served):
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    page = context.new_page()
    page.goto(served.url)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def field(page, label):
    return page.get_by_label(label, exact=True)


def test_from_the_inventory_to_adopted_and_released(page, namespace):
    page.keyboard.press("/")
    page.keyboard.type(f"{POLICY}\n")
    follow(page, f"Adopt {POLICY}")
    field(page, "Namespace").fill(namespace)
    expect(page.locator("#manifest")).to_contain_text(f"namespace: {namespace}")
    press(page, "Copy")
    assert f"\n  namespace: {namespace}\n" in page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("button", name="Adopt", exact=True).dblclick()
    expect(page.locator("#timeline")).to_contain_text("Adopted and verified")

    press(page, "Release")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("AWS is untouched")
    with page.expect_request_finished(lambda request: request.url == page.url):
        pass  # a refresh of the page behind it
    expect(dialog.get_by_role("button", name="Keep it")).to_be_focused()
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
    press(page, "Release")
    expect(page.get_by_role("dialog")).to_contain_text("AWS is untouched")


def test_filters_survive_reload_and_back(page):
    follow(page, "Inventory")
    field(page, "Service").select_option("ecs")
    expect(page).to_have_url(re.compile(r"\?service=ecs$"))
    field(page, "Search").press_sequentially("green")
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


def test_no_page_is_wider_than_a_phone(page, served):
    page.set_viewport_size({"width": 360, "height": 740})
    for path in (
        "",
        "resources/",
        "resources/1/",
        "adoptions/",
        "adoptions/new/",
        "scans/1/",
        "connections/",
    ):
        page.goto(served.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_a_pasted_manifest_is_checked_as_it_is_typed(page):
    page.get_by_role("link", name="Check a manifest").click()
    box = page.get_by_label("YAML or JSON")
    box.fill(to_yaml(ack(fields={"Name": "shop-assets"})))
    expect(page.locator("#results")).to_contain_text("Did you mean name?")
    expect(box).to_be_focused()
    box.fill(page.locator("#manifest code").text_content())
    expect(page.locator("#results")).to_contain_text("Nothing is wrong")
