"""Tags that render with nothing in scope but the values given, and `game`.

Such a part cannot leak what it was not handed, and reads the same for every seat that hands it
the same values, so live updates render it again only when those change.
"""

from collections.abc import Callable, Hashable
from functools import cache
from types import SimpleNamespace
from typing import Any

from django import template
from django.template import Context, Engine, Node, NodeList, Template, TemplateDoesNotExist
from django.template.base import Parser, Token
from django.utils.safestring import SafeString

from sheets.live.regions import Region
from sheets.memo import Memo
from sheets.seeing.prompts import SeenPrompt

register = template.Library()


@register.simple_tag(takes_context=True)
def shared_part(context: Context, name: str, /, **values: Any) -> str:
    return _include(context, (name,), values)


@register.simple_tag(takes_context=True)
def game_part(context: Context, name: str, /, **values: Any) -> str:
    """`games/<key>/<name>.html`, or nothing if the game has no such template."""
    return _include(context, (f"games/{context['game'].key}/{name}.html",), values)


@register.simple_tag(takes_context=True)
def prompt_part(context: Context, prompt: SeenPrompt) -> str:
    """`games/<key>/prompts/<question>.html`, or else the common layout."""
    own = f"games/{context['game'].key}/prompts/{prompt.question}.html"
    return _include(context, (own, "table/prompt.html"), {"prompt": prompt})


@register.tag
def given(parser: Parser, token: Token) -> Node:
    """`{% given c.id c.sheet.nature %}...{% endgiven %}`: a part in place, with those paths."""
    _, *paths = token.split_contents()
    nodes = parser.parse(("endgiven",))
    parser.delete_first_token()
    return GivenNode(paths, nodes)


class GivenNode(Node):
    def __init__(self, paths: list[str], nodelist: NodeList) -> None:
        self.paths, self.nodelist = [path.split(".") for path in paths], nodelist

    def render(self, context: Context) -> str:
        values = []
        for name, *attributes in self.paths:
            value = context.get(name)
            for attribute in attributes:
                value = getattr(value, attribute)
            values.append(value)
        return _render(context, self, values, lambda: self._scope(values), self.nodelist.render)

    def _scope(self, values: list[Any]) -> dict[str, Any]:
        scope = SimpleNamespace()
        for (*parents, name), value in zip(self.paths, values, strict=True):
            within = scope
            for parent in parents:
                within = vars(within).setdefault(parent, SimpleNamespace())
            setattr(within, name, value)
        return vars(scope)


def _include(context: Context, names: tuple[str, ...], values: dict[str, Any]) -> str:
    part = _first_of(names)
    if part is None:
        return SafeString()
    return _render(context, (part, *values), list(values.values()), lambda: values, part.render)


def _render(
    context: Context,
    part: Hashable,
    values: list[Any],
    scope: Callable[[], dict[str, Any]],
    render: Callable[[Context], str],
) -> str:
    # A whole page holds CSRF tokens, so it has no memo and shares nothing.
    memo: Memo | None = context.get("memo")
    passed_on = {"game": context["game"], "memo": memo}
    if memo is None:
        return render(context.new(scope() | passed_on | {"csrf_token": context.get("csrf_token")}))

    def work() -> tuple[str, list[Region]]:
        regions: list[Region] = []
        return render(
            context.new(scope() | passed_on | {"slot": slot, "regions": regions})
        ), regions

    # A character's card is the same in every list that holds it. A track needs its card's slot.
    within = None if values and hasattr(values[0], "slot") else context.get("slot")
    slot = (within, part, _slot_of(values))
    html, regions = memo.keep(slot, values, work)
    context["regions"].extend(regions)
    return html


def _slot_of(value: Any) -> Hashable:
    """What tells this use of a part from its other uses at the same table."""
    if isinstance(value, str | int):
        return value
    if isinstance(value, list):
        return tuple(map(_slot_of, value))
    return (
        getattr(value, "slot", None) or getattr(value, "id", None) or getattr(value, "name", None)
    )


@cache
def _first_of(names: tuple[str, ...]) -> Template | None:
    try:
        return Engine.get_default().select_template(list(names))
    except TemplateDoesNotExist:
        return None
