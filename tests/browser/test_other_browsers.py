"""Firefox, WebKit, and a Chromium older than the oldest that the manual names."""

import re
import shutil

import pytest

from tests.browser.drivers import Firefox, OldChromium, WebKit
from tests.browser.relay import Relay
from tests.processes import eventually
from tests.servers import ROOT, Server

pytestmark = pytest.mark.sqlite

# What Safari 16 or Chromium 103 would drop, and a page cannot do without.
TOO_NEW = {
    "light-dark()": r"light-dark\(",
    "a nested rule": r"(?m)^\s*[^@\s{}][^{}]*\{[^{}]*\{",
    "a mask without its prefix": r"(?m)^(?!.*-webkit-mask).*[ {]mask:",
    "dvh without vh before it": r"(?m)^(?!.*\dvh).*\ddvh",
}
CLEAR = "rgba(0, 0, 0, 0)"


@pytest.fixture
def browser(request, tmp_path_factory):
    kind = request.param
    if not (kind.is_installed() and shutil.which("xvfb-run")):
        pytest.skip(f"No {kind.__name__}. Install it: apt-get install {kind.package} xvfb xauth")
    with kind(tmp_path_factory.mktemp("browser")) as browser:
        browser.start()
        yield browser


def style(browser, selector, name):
    return browser.evaluate(f"getComputedStyle(document.querySelector('{selector}')).{name}")


def see_die(browser, place):
    browser.see(f""".die[aria-label="Asha's stamina: {place}"]""")


@pytest.mark.parametrize("browser", [Firefox, WebKit, OldChromium], indirect=True)
def test_a_short_fight(browser, server, gm):
    browser.open(f"{server.url}/join/{gm.invite}")
    browser.fill("[name=name]", "alice")
    browser.click(".primary")
    browser.see("[data-connection=live]")
    alice = gm.get("seats")["seats"][1]
    asha = gm.add("Asha", owner=alice["id"])

    see_die(browser, "might 4")
    assert style(browser, ".place .die", "backgroundImage").count("radial-gradient") == 4
    assert style(browser, ".faces", "display") == "none"
    browser.click(".stamina .place .die")
    browser.click(".stamina .faces [value='3']")
    see_die(browser, "might 3")

    gm.hit(asha, 4, "lethal")
    see_die(browser, "weakening 3")
    assert CLEAR not in [style(browser, each, "backgroundColor") for each in (".prompt", "dialog")]
    browser.fill(".prompt [name=dice]", "1 2")
    browser.click(".prompt [value=sacrifice]")
    see_die(browser, "might 3")
    browser.click(".sheet a[href^='help#']")
    browser.wait_for("document.getElementById('explanation').offsetWidth")

    browser.open(f"{server.url}/enter/{gm.token}")
    browser.see(".gm")
    browser.see("[data-connection=live]")
    browser.type("/")
    browser.wait_for("document.activeElement.id === 'line'")
    browser.click(".card .portrait")
    browser.click("#hit [value=bashing]")
    browser.click(".amounts button")
    browser.click("#hit .primary")
    browser.wait_for("document.querySelector('#log .entry').innerText.includes('bashing')")
    assert gm.die(asha) != "might 3"
    browser.click("#log .entry button")
    see_die(browser, "might 3")
    browser.click(".card .more")
    browser.click("dialog [name=visibility][value=hidden]")
    browser.see(".card .secret")

    browser.open(f"{server.url}/enter/{gm.post('watchers')['token']}?transparent")
    browser.see(".transparent")
    browser.see("[data-connection=live]")
    assert style(browser, "body", "backgroundColor") == CLEAR
    assert style(browser, ".top", "display") == "none"


@pytest.mark.parametrize("browser", [WebKit, OldChromium], indirect=True)
def test_a_press_and_notes_outlast_an_outage(browser, server, gm, owner, asha):
    with Relay(server) as relay:
        browser.open(f"{relay.url}/enter/{owner.token}")
        browser.see("[data-connection=live]")
        relay.refuse()
        browser.see("[data-connection=offline]")
        browser.fill("[name=notes]", "salt")
        browser.click(".stamina .steps [value='-1']")
        browser.see(".notice[data-stays]")
        gm.hit(asha, 1)

        relay.restore()

        see_die(browser, "might 3")
        browser.click(".notice[data-stays] button")
        see_die(browser, "might 2")
        eventually(lambda: gm.character(asha)["notes"] == "salt", seconds=30)


@pytest.mark.parametrize("browser", [WebKit], indirect=True)
def test_the_address_printed_first_works_behind_an_https_one(browser, tmp_path):
    with Server(tmp_path, TWE_PUBLIC_URL="https://table.example") as server:
        printed = re.search(r"TWE Table is at (\S+)", server.log.read_text())[1]
        assert printed == f"{server.url}/"
        browser.open(printed)
        browser.click("[formaction$=sample]")
        browser.see("[data-connection=live]")
        browser.click(".card .stamina .steps [value='-1']")
        see_die(browser, "might 3")


@pytest.mark.parametrize("feature", TOO_NEW)
def test_no_stylesheet_needs_what_the_oldest_browsers_lack(feature):
    sheets = {path.name: path.read_text() for path in (ROOT / "static/css").rglob("*.css")}
    plain = {name: re.sub(r"(?s)/\*.*?\*/", "", text) for name, text in sheets.items()}
    assert [name for name, text in plain.items() if re.search(TOO_NEW[feature], text)] == []
