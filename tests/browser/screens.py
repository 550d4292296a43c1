"""What tests do and look for on a seat's page."""

from playwright.sync_api import expect


def die(page, name, track="stamina"):
    return page.get_by_role("button", name=f"{name}'s {track}:")


def expect_die(page, name, place, track="stamina"):
    expect(die(page, name, track)).to_have_accessible_name(f"{name}'s {track}: {place}")


def aim(gm_page, targets, amount, type=None):
    """Fills in the GM's hit form, and returns it."""
    form = gm_page.locator("#hit")
    # By id, since the answer to the last hit may unpick them meanwhile.
    for id in form.locator("[name=targets]:checked").evaluate_all("all => all.map(({id}) => id)"):
        form.locator(f"#{id}").uncheck()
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


def hold_commands(page):
    """Keeps the page's commands on their way. Returns a function that lets them through."""
    page.evaluate("""() => {
      const send = fetch, held = new Promise((resolve) => (window.release = resolve));
      window.fetch = async (url, options) => {
        if (url !== "do") return send(url, options);
        await held;
        return send(url, options);
      };
    }""")
    return lambda: page.evaluate("release()")
