"""Walks through a large plan, for test_every_page."""

from playwright.sync_api import expect

from tests.support.browser import field

BAD_ROWS = 2000


def page_through_a_large_plan(user):
    page = user.page
    user.go("web:import")
    user.upload("\n".join(["arn", "arn:aws:s3:::shop-assets", *(f"row-{n}" for n in range(BAD_ROWS))]))
    user.press("Read the file")
    user.fill("Namespace", "{tag:team}")
    expect(page.locator("#skipped")).to_contain_text("The first 200 are shown")
    page.wait_for_url(lambda url: "tag%3Ateam" in url)
    expect(page.locator("#again")).to_be_visible()
    page.locator("#skipped").get_by_role("link", name="See all").click()
    page.locator("#skipped").get_by_role("link", name="Next").click()
    user.look("400 of 2,00")
    page.go_back()
    page.go_back()
    expect(field(page, "Namespace")).to_have_value("{tag:team}")
    user.look("Plan again")
