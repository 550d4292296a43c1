"""Tags that include a template with nothing in scope but the values given, and `game`.

Such a part cannot leak what it was not handed, and reads the same for every seat that hands it
the same values.
"""

from functools import cache
from typing import Any

from django import template
from django.template import Context, Engine, Template, TemplateDoesNotExist
from django.utils.safestring import SafeString

from sheets.seeing.prompts import SeenPrompt

register = template.Library()


@register.simple_tag(takes_context=True)
def shared_part(context: Context, name: str, /, **values: Any) -> str:
    return _render(context, (name,), values)


@register.simple_tag(takes_context=True)
def game_part(context: Context, name: str, /, **values: Any) -> str:
    """`games/<key>/<name>.html`, or nothing if the game has no such template."""
    return _render(context, (f"games/{context['game'].key}/{name}.html",), values)


@register.simple_tag(takes_context=True)
def prompt_part(context: Context, prompt: SeenPrompt) -> str:
    """`games/<key>/prompts/<question>.html`, or else the common layout."""
    own = f"games/{context['game'].key}/prompts/{prompt.question}.html"
    return _render(context, (own, "table/prompt.html"), {"prompt": prompt})


def _render(context: Context, names: tuple[str, ...], values: dict[str, Any]) -> str:
    part = _first_of(names)
    if part is None:
        return SafeString()
    passed_on = {name: context.get(name) for name in ("game", "csrf_token", "regions")}
    return part.render(context.new(values | passed_on))


@cache
def _first_of(names: tuple[str, ...]) -> Template | None:
    try:
        return Engine.get_default().select_template(list(names))
    except TemplateDoesNotExist:
        return None
