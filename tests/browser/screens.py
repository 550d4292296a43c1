"""What tests do and look for on a seat's page."""

from playwright.sync_api import expect


def die(page, name, track="stamina"):
    return page.get_by_role("button", name=f"{name}'s {track}:")


def expect_die(page, name, place, track="stamina"):
    expect(die(page, name, track)).to_have_accessible_name(f"{name}'s {track}: {place}")


def aim(gm_page, targets, amount, type=None):
    """Fills in the GM's hit form, and returns it."""
    form = gm_page.locator("#hit")
    for box in form.locator("[name=targets]:checked").all()[::-1]:
        box.uncheck()
    for target in targets:
        form.get_by_role("checkbox", name=target).check()
    form.locator("input[name=amount]").first.fill(str(amount))
    if type:
        form.get_by_role("radio", name=type).check()
    return form


def send_hit(gm_page, targets, amount, type=None):
    aim(gm_page, targets, amount, type).get_by_role("button", name="Send the hit").click()


def log(page):
    return page.locator("#log .entry")
