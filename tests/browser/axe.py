"""Runs axe-core's WCAG 2.2 AA rules on a page, in both themes."""

from axe_playwright_python.sync_playwright import Axe

AXE = Axe().axe_script
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# Only colours differ between the themes.
RULES = {"light": WCAG, "dark": ["color-contrast", "link-in-text-block"]}
RUN = """async ([within, runOnly]) => {
  const options = { runOnly, resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(within, options);
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));
}"""


def violations(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    found = []
    for theme, rules in RULES.items():
        page.emulate_media(color_scheme=theme)
        where = f"{page.url.rpartition('/')[2]} {within} {theme}"
        found += [f"{where}: {each}" for each in page.evaluate(RUN, [within, rules])]
    return found
