"""The measures taken in Chromium."""

from statistics import median

from playwright.async_api import async_playwright

from tests.bench.measures import against, timed
from tests.chromium import FLAGS, find_chromium

ROUNDS = 40
# Both pages read one machine's clock.
NOW = "performance.timeOrigin + performance.now()"
NOTE_THE_CLICK = f"addEventListener('click', () => window.clickedAt = {NOW}, true)"
WATCH_THE_DIE = f"""(before) => {{
  window.shown = new Promise((resolve) => {{
    const changed = () => !document.querySelector(`[aria-label="${{before}}"]`);
    new MutationObserver((_, observer) => {{
      if (!changed()) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve({NOW}));
    }}).observe(document.body, {{ subtree: true, attributes: true, childList: true }});
  }});
}}"""
LOAD_TIME = "performance.getEntriesByType('navigation')[0].loadEventStart"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SLOW_LINE = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
# Deferred scripts have all run by then, and they wait for the stylesheets.
READY_TIME = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
FIRST_LOADS = 7


async def click(run):
    """From the GM's click until a player's page shows it, against reloading that page."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        gm, player = [await (await browser.new_context()).new_page() for _ in range(2)]
        for page, token in zip((gm, player), run.now.tables[0]["tokens"], strict=False):
            await page.goto(f"{run.now.url}/enter/{token}")
        await gm.evaluate(NOTE_THE_CLICK)
        clicks, reloads = [], []
        for _ in range(min(ROUNDS, run.options.samples)):
            await player.reload()
            reloads.append(await player.evaluate(LOAD_TIME))
            await player.wait_for_selector("body[data-connection=live]")
            await player.wait_for_timeout(500)
            die = player.get_by_role("button", name="Hero 1's stamina:")
            before = await die.get_attribute("aria-label")
            await player.evaluate(WATCH_THE_DIE, before)
            verb = "Lower" if before.endswith("might 4") else "Raise"
            await gm.get_by_role("button", name=f"{verb} Hero 1's stamina").click()
            clicks.append(await player.evaluate("window.shown") - await gm.evaluate("clickedAt"))
            run.now.tables[0]["event"] += 1
            await player.wait_for_timeout(500)
    seconds, reload = median(clicks) / 1000, median(reloads) / 1000
    return [timed("Click until another browser shows it", seconds, "a reload", reload, 0.33)]


async def first_load(run):
    """A player's page on a slow line, in a browser that has cached nothing."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        taken = [
            [await _first_load(browser, side) for side in run.sides] for _ in range(FIRST_LOADS)
        ]
    seconds, requests = (
        [median(load[figure] for load in side) for side in zip(*taken, strict=True)]
        for figure in (0, 1)
    )
    run.notes.append("A phone's first load makes {} requests, against {}.".format(*requests))
    return [against(run, "A phone's first load, until a die can be pressed", seconds, 0.7)]


async def _first_load(browser, side):
    context, requests = await browser.new_context(**PHONE), []
    page = await context.new_page()
    page.on("request", lambda request: requests.append(request))
    line = await context.new_cdp_session(page)
    await line.send("Network.enable")
    await line.send("Network.emulateNetworkConditions", SLOW_LINE)
    await page.goto(f"{side.url}/enter/{side.tables[0]['tokens'][1]}")
    assert await page.get_by_role("button", name="Lower Hero 1's stamina").is_enabled()
    seconds = await page.evaluate(READY_TIME) / 1000
    await context.close()
    return seconds, len(requests)
