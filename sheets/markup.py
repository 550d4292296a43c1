"""Markdown: what people write as HTML that holds no markup of theirs, and names as Markdown."""

import re

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# A picture from elsewhere would tell its host who reads the page, and the policy blocks it anyway.
_parser = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")


def as_html(text: str, top_heading: int) -> SafeString:
    """Its highest heading, whichever that is, gets the level `top_heading`."""
    tokens = _parser.parse(text)
    headings = [each for each in tokens if each.type.startswith("heading_")]
    levels = sorted({each.tag for each in headings})
    for each in headings:
        each.tag = f"h{min(6, top_heading + levels.index(each.tag))}"
    for each in tokens:
        # A table's alignment, which the policy would block.
        each.attrs.pop("style", None)
        if each.type == "paragraph_open":
            each.attrSet("dir", "auto")
    return SafeString(_parser.renderer.render(tokens, _parser.options, {}))


def escaped(words: str) -> str:
    """So that they stay words in Markdown, and ping nobody when they are pasted into Discord."""
    words = re.sub(r"[\\`*_\[\]<>|#~&@]", r"\\\g<0>", words)
    return re.sub("(?<=@)(?=everyone|here)", "\N{ZERO WIDTH SPACE}", words)
