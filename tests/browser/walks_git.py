"""Through the pages of repositories, pull requests and redacted values, on the demo."""

import re

from playwright.sync_api import expect

from tests.support.browser import field, press

ROUTES = ("web:pull-requests", "web:add-repository", "web:redactions", "web:batch-redactions")


def review_pull_requests(user, api):
    user.visit("web:pull-requests")
    row = user.page.get_by_role("row").filter(has_text="Promote 2 resources")
    row.get_by_role("link", name="its batch").click()
    user.look("Waiting for a review and a merge")
    user.follow("Mark values as plain")
    user.fill("Names", "LOG_LEVEL")
    user.press("Mark as plain")
    user.look("LOG_LEVEL")
    (pull,) = api.get("pull-requests/", state="open", q="Promote")["results"]
    user.go("web:adoption", pull["adoptions"][0])
    expect(user.page.get_by_role("link", name=re.compile("^Open pull request"))).to_have_attribute(
        "href", pull["url"]
    )
    user.look()
    user.follow("Redacted values")
    user.press("Redact again: LOG_LEVEL")
    user.look("It is redacted again")


def add_a_repository(user):
    user.go("web:add-repository")
    user.fill("Name", "apps")
    user.fill("Clone URL", "git@example.com:platform/apps.git")
    user.press("Check and add")
    expect(field(user.page, "Clone URL")).to_be_focused()
    user.look("Use an https:// address")
    user.go("web:connections")
    press(user.page, "Re-check gitops")
    user.look("The token can push to gitops")
