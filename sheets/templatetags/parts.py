"""Tags that include a template with nothing in scope but the values given, and `game`.

Such a part cannot leak what it was not handed, and reads the same for every seat that hands it
the same values, so live updates render it again only when those change.
"""

from functools import cache
from typing import Any

from django import template
from django.template import Context, Engine, Template, TemplateDoesNotExist
from django.utils.safestring import SafeString

from sheets.live.regions import Region
from sheets.memo import Memo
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
    memo: Memo | None = context.get("memo")
    slot = (context.get("slot"), names, *map(_slot_of, values.values()))

    def render() -> tuple[str, list[Region]]:
        regions: list[Region] | None = [] if memo else None
        passed_on = {name: context.get(name) for name in ("game", "csrf_token")}
        scope = values | passed_on | {"memo": memo, "slot": slot, "regions": regions}
        return part.render(context.new(scope)), regions or []

    # A whole page holds CSRF tokens, so it has no memo and shares nothing.
    html, regions = memo.keep(slot, values, render) if memo else render()
    if regions:
        context["regions"].extend(regions)
    return html


def _slot_of(value: Any) -> object:
    """What tells this use of a part from its other uses on the same table."""
    if isinstance(value, str | int):
        return value
    return (
        getattr(value, "slot", None) or getattr(value, "id", None) or getattr(value, "name", None)
    )


@cache
def _first_of(names: tuple[str, ...]) -> Template | None:
    try:
        return Engine.get_default().select_template(list(names))
    except TemplateDoesNotExist:
        return None
