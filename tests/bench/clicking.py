"""In Chromium: from the GM's click until a player's page shows it, against reloading that page."""

from statistics import median

from playwright.async_api import async_playwright

from tests.bench.measures import timed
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


async def click(run):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        gm, player = [await (await browser.new_context()).new_page() for _ in range(2)]
        for page, token in zip((gm, player), run.tables[0]["tokens"], strict=False):
            await page.goto(f"{run.server.url}/enter/{token}")
        await gm.evaluate(NOTE_THE_CLICK)
        clicks, reloads = [], []
        for _ in range(min(ROUNDS, run.samples)):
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
            run.tables[0]["event"] += 1
            await player.wait_for_timeout(500)
    seconds, reload = median(clicks) / 1000, median(reloads) / 1000
    return [timed("Click until another browser shows it", seconds, "a reload", reload, 0.33)]
