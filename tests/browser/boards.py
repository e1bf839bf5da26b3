"""Walks through the demo's boards. `test_every_page` calls these, so that they share its demo."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import field

ROUTES = ("web:board", "web:board-map", "web:let-go", "web:follow-state")
MAX_CLICKS = 15
COUNT_CLICKS = "addEventListener('click', (event) => event.isTrusted && clicked(), true)"


def stages(page):
    """By address."""
    rows = page.locator("#addresses tbody tr").all()
    return {row.locator("code").inner_text(): row.locator(".badge").inner_text() for row in rows}


def migrate_the_terraform_stack(user, demo):
    page, clicks = user.page, []
    folder = Path(re.search(r"KUBECONFIG=(\S+)/sandbox/", demo.log.read_text())[1], "terraform")
    user.go("web:owners")
    user.press("Forget loyalty")
    page.get_by_role("dialog").get_by_role("button", name="Forget").click()
    expect(page.get_by_text("Removed the state loyalty")).to_be_visible()
    page.expose_function("clicked", lambda: clicks.append(page.url))
    page.add_init_script(COUNT_CLICKS)

    def upload(path):
        with page.expect_file_chooser() as chooser:
            page.locator("[type=file]").click()
        chooser.value.set_files(path)
        user.press("Upload")

    def next_step(label):
        button = page.locator("#next .primary")
        expect(button).to_have_text(label)
        return button

    user.go("web:upload-state")
    upload(folder / "loyalty.tfstate")
    expect(next_step("Adopt")).to_be_visible()
    assert sorted(stages(page).values()) == ["Found"] * 8 + ["Unsupported"] * 2
    next_step("Adopt").click()
    user.press("Adopt 6 resources")
    user.follow("Board")
    next_step("Let go").click()
    user.look('data "aws_s3_bucket" "statements"')
    with page.expect_download() as download:
        user.follow("Download removed.tf")
    assert Path(download.value.path()).read_text().count("removed {") == 7
    upload(page.locator("#newer code").inner_text())
    expect(next_step("Promote…")).to_be_visible()
    assert sorted(stages(page).values()) == ["Let go"] * 8 + ["Unsupported"] * 2
    user.look()
    next_step("Promote…").click()
    expect(page.locator("#outline")).to_contain_text("6 can be promoted")
    user.confirm_promotion()
    user.follow("Board")
    expect(page.locator("#next")).to_contain_text("8 of 8 proven")
    user.follow("loyalty")
    expect(page.locator(".title")).to_contain_text("Done")
    assert sorted(stages(page).values()) == ["Proven"] * 8 + ["Unsupported"] * 2
    assert 12 <= len(clicks) <= MAX_CLICKS, clicks

    next_step("Read the evidence").click()
    expect(page.get_by_role("heading", name="Unexpected changes", level=3)).to_have_count(6)


def look_at_the_other_pages(user):
    user.visit("web:board-map", owner="terraform", stack="shop")
    user.go("web:board", owner="cloudformation", stack="support-desk")
    assert stages(user.page) == {"Agent": "Found", "AgentPolicy": "Unsupported", "Tickets": "Found"}
    user.follow("Progress")
    expect(user.page.locator("#progress")).to_contain_text("2 left")
    user.go("web:board", owner="terraform", stack="network")
    user.press("Check S3 now")
    user.look("s3://shop-terraform-states/network/terraform.tfstate")
    user.go("web:follow-state")
    user.fill("Bucket", "shop-terraform-states")
    field(user.page, "Key").fill("wrong.tfstate")
    user.press("Follow")
    expect(user.page.locator("#statement")).to_contain_text("shop-terraform-states/wrong.tfstate")
    user.look("does not exist")
