"""The tag that marks a live region."""

from django import template
from django.template import Context, Node, NodeList
from django.template.base import FilterExpression, Parser, Token
from django.utils.safestring import mark_safe

from sheets.abandonment import stop_if_abandoned
from sheets.live.cache.renderer import current_collector

register = template.Library()


@register.tag
def region(parser: Parser, token: Token) -> Node:
    """`{% region "stamina" c.id %}<div id="{{ region }}">...</div>{% endregion %}`

    It holds exactly one element. The arguments, joined by hyphens, are that element's id.
    """
    _, *words = token.split_contents()
    nodes = parser.parse(("endregion",))
    parser.delete_first_token()
    return RegionNode([parser.compile_filter(word) for word in words], nodes)


class RegionNode(Node):
    def __init__(self, words: list[FilterExpression], nodelist: NodeList) -> None:
        self.words, self.nodelist = words, nodelist

    def render(self, context: Context) -> str:
        stop_if_abandoned()
        id_ = "-".join(str(word.resolve(context)) for word in self.words)
        if collector := current_collector():
            return collector.region(id_, self.nodelist, context)
        with context.push(region=id_):
            return mark_safe(self.nodelist.render(context).strip())
