"""The grid of dispositions, which a page fetches only while it is open."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def test_an_open_grid_follows_the_table_and_keeps_its_place(gm, owner, asha, sit):
    *_, last = [gm.add(f"Foe {place}", kind="npc", visibility="full") for place in range(26)]
    phone, fetched = sit(owner, **PHONE), []
    phone.on("request", lambda request: "overview-" in request.url and fetched.append(request))
    cells = phone.locator(".dispositions tbody td")

    gm.send("set_disposition", character=last, toward=asha, disposition="utility")
    expect(phone.locator("#log")).to_contain_text("utility")
    assert fetched == []

    phone.locator(".dispositions summary").click()
    expect(cells).to_have_count(25)
    phone.get_by_role("link", name="More NPCs").click()
    expect(cells).to_have_text(["utility"])

    for disposition in ("intimacy", "hostility"):
        gm.send("set_disposition", character=last, toward=asha, disposition=disposition)
        expect(cells).to_have_text([disposition])
    expect(phone.locator(".fetching a")).to_have_count(0)
