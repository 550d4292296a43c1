"""Markdown: what people write as HTML that holds no markup of theirs, and names as Markdown."""

import re

from django.utils.safestring import SafeString
from django.utils.text import Truncator
from markdown_it import MarkdownIt
from markdown_it.token import Token

EXCERPT = 160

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
        if each.type == "table_open":
            # A wide one scrolls, which a keyboard must be able to do.
            each.attrSet("tabindex", "0")
    return SafeString(_parser.renderer.render(tokens, _parser.options, {}))


def excerpt(text: str, words: str) -> str:
    """Without its markup, from shortly before the first of the words."""
    pieces = (child for token in _parser.parse(text) for child in (*(token.children or ()), None))
    plain = " ".join("".join(_text_of(each) for each in pieces).split())
    found = (plain.lower().find(word) for word in words.lower().split())
    place = min((each for each in found if each >= 0), default=0)
    start = plain.rfind(" ", 0, max(0, place - EXCERPT // 4)) + 1
    return "…" * bool(start) + Truncator(plain[start:]).chars(EXCERPT)


def _text_of(token: Token | None) -> str:
    return " " if token is None or token.type.endswith("break") else token.content


def escaped(words: str) -> str:
    """So that they stay words in Markdown, and ping nobody when they are pasted into Discord."""
    words = re.sub(r"[\\`*_\[\]<>|#~&@]", r"\\\g<0>", words)
    return re.sub("(?<=@)(?=everyone|here)", "\N{ZERO WIDTH SPACE}", words)
