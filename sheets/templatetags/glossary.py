"""Links rule words to their explanations."""

import re
from functools import cache

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from rules.core.games import Game

register = template.Library()


@register.filter
def explained(text: object, game: Game) -> SafeString:
    """Escapes `text` and links the first use of each rule word in it.

    Within a sentence only lower-case words count, as a capital is likely somebody's name.
    """
    words = str(text)
    keys, pattern = _rule_words(game)
    if key := keys.get(words.lower()):
        return _link(key, words)
    pieces, linked = [], set()
    # Splitting on a group puts each match at an odd place.
    for place, piece in enumerate(pattern.split(words)):
        if place % 2 and piece not in linked:
            linked.add(piece)
            pieces.append(_link(keys[piece], piece))
        else:
            pieces.append(escape(piece))
    return mark_safe("".join(pieces))


def _link(key: str, word: str) -> SafeString:
    return format_html('<a href="help#{}">{}</a>', key, word)


@cache
def _rule_words(game: Game) -> tuple[dict[str, str], re.Pattern[str]]:
    keys = {key.replace("_", " "): key for key in game.glossary}
    keys |= {term.name.lower(): key for key, term in game.glossary.items()}
    longest_first = sorted(keys, key=len, reverse=True)
    return keys, re.compile(rf"\b({'|'.join(map(re.escape, longest_first)) or '(?!)'})\b")


@register.filter
def term_name(key: str, game: Game) -> str:
    """A status as the rules spell it, such as "Death's Door" for `deaths_door`."""
    term = game.glossary.get(key)
    return term.name if term else key.replace("_", " ")
