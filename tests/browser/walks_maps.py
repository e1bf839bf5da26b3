"""Walks through the demo's map, dependencies and rules, for test_every_page."""

from playwright.sync_api import expect

from tests.support.browser import field, press


def adopt_from_the_map(user):
    page = user.page
    user.visit("web:map")
    user.fill("Tag", "app=returns")
    expect(page.locator(".chip")).to_contain_text("app=returns")
    page.get_by_text("As a table").click()
    user.look("Used by")
    page.locator("svg").get_by_role("link", name="refund: Found").click()
    user.look("Identity")
    user.follow("Adopt with dependencies")
    user.fill("Namespace", "checkout")
    vpc = page.get_by_role("checkbox", name="returns-vpc VPC")
    expect(page.locator("#shared").locator(vpc)).to_be_checked()
    expect(page.locator("#stays-behind")).to_contain_text("holds it already")
    vpc.uncheck()
    expect(page.locator("#stays-behind").locator(vpc)).to_be_focused()
    user.look("You left it out")
    expect(page.locator("#items")).not_to_contain_text("returns-vpc")
    page.locator("#start").click()
    user.look("5 of 5 adopted")
    user.follow("Draw as a map")
    expect(page.locator("#legend")).to_contain_text("Observed 5")


def keep_rules(user):
    user.visit("web:rules")
    user.follow("Observe production queues")
    user.look("In a batch")
    user.go("web:resources", type="s3.Bucket")
    user.follow("Save as a rule")
    expect(field(user.page, "Filter")).to_have_value("type=s3.Bucket")
    user.press("Save the rule")
    user.look("Give a name")
    user.fill("Name of the rule", "New buckets")
    user.press("Save the rule")
    user.press("Pause")
    user.look("Paused")
    user.follow("Change")
    user.look("Change New buckets")
    user.follow("Cancel")
    press(user.look_at_dialog("Remove"), "Remove")
    expect(user.page.locator("#rules")).not_to_contain_text("New buckets")
