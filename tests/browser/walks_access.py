"""Walks through unlocking a user, the audit log's dates, and tokens."""

from datetime import UTC, datetime

import requests
from playwright.sync_api import expect

from adoptui.access.attempts import MAX_FOR_A_NAME_FROM_AN_ADDRESS


def unlock_a_user(user, demo):
    """The admin is locked out, and still has this session."""
    with requests.Session() as guesser:
        guesser.get(f"{demo.url}login/")
        form = {
            "username": demo.username,
            "password": "wrong",
            "csrfmiddlewaretoken": guesser.cookies["csrftoken"],
        }
        for _ in range(MAX_FOR_A_NAME_FROM_AN_ADDRESS):
            guesser.post(f"{demo.url}login/", form)
    user.visit("admin:access_user_changelist")
    user.page.get_by_role("row").filter(has_text="Yes").get_by_role("link").click()
    user.look("Locked out, after")
    user.press("Unlock")
    user.look("can sign in again")


def choose_days(user):
    user.go("admin:audit_event_changelist", q="adoption.adopted")
    user.page.locator("summary", has_text="Dates").click()
    user.fill("Last day", f"{datetime.now(UTC):%Y-%m-%d}")
    user.look()
    user.press("Show these days")
    user.look("Dates to")
    expect(user.page.locator("#result_list tbody tr").first).to_contain_text("adoption.adopted")


def use_a_new_token(user):
    user.go("web:tokens")
    user.fill("Name", "reloaded")
    user.press("Make a token")
    token = user.page.locator("#new-token code").inner_text()
    user.page.reload()
    user.look("has made its token already")
    user.go("api:docs")
    user.page.locator(".scheme-container").get_by_role("button", name="Authorize").click()
    dialog = user.page.locator(".auth-container").filter(has_text="Bearer")
    dialog.get_by_role("textbox").fill(token)
    dialog.get_by_role("button", name="Authorize").click()
    expect(user.page.locator(".docs-bar")).to_contain_text(
        "run as the user of the token", use_inner_text=True
    )
    dialog.get_by_role("button", name="Logout").click()
    expect(user.page.locator("#as-session")).to_be_visible()
