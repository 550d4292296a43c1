from django import template
from django.utils.safestring import SafeString

from sheets.markup import as_html, excerpt

register = template.Library()
register.filter(excerpt)


@register.filter
def markdown(text: str, top_heading: int = 3) -> SafeString:
    return as_html(text, top_heading)
