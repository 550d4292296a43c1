"""Renders a template once, and from then on only those regions that read a changed value."""

from collections.abc import Hashable, Mapping
from contextvars import ContextVar
from copy import deepcopy
from typing import Any, NamedTuple

from cachetools import LRUCache
from django.template import Context, NodeList, Template
from django.utils.safestring import SafeString

from sheets.live.regions import GAP, Markup, Region, filled
from sheets.live.watching import Scope, reads, unwatched

MOST_DRAWINGS = 1000


class Easel:
    """The drawings of one table's open pages, and of the parts that those pages share."""

    def __init__(self) -> None:
        self._drawings: LRUCache[Hashable, tuple[Scope, Block]] = LRUCache(MOST_DRAWINGS)

    def draw(self, template: Template, slot: Hashable, values: Mapping[str, Any]) -> Markup:
        """The result depends on `values` alone. `slot` only finds a drawing to start from."""
        scope, block = self._drawings.get((template, slot)) or (Scope(), None)
        changed = scope.update(values)
        if block is None or changed is None:
            block = Block(None, template, template.nodelist, [scope], self)
            self._drawings[template, slot] = scope, block
        elif changed:
            block.refresh(changed, self)
        return block.markup


class Block:
    """A region, or without an id a whole template, with all that it takes to render it again."""

    __slots__ = ("id", "inner", "markup", "nodes", "reads", "template", "text", "variables")

    def __init__(
        self, id_: str | None, template: Any, nodes: NodeList, variables: list[Any], easel: Easel
    ) -> None:
        self.id, self.template, self.nodes, self.variables = id_, template, nodes, variables
        self._render(easel)

    def refresh(self, changed: set[object], easel: Easel) -> bool:
        """Whether anything in it had to be rendered."""
        if not changed.isdisjoint(self.reads):
            self._render(easel)
        elif self.inner and True in [each.refresh(changed, easel) for each in self.inner]:
            self._join()
        else:
            return False
        return True

    def _render(self, easel: Easel) -> None:
        context = Context(use_l10n=False)
        context.template = self.template
        context.dicts += [*self.variables, {"region": self.id}]
        pen, read = Pen(easel, []), set[object]()
        held, reading = _pen.set(pen), reads.set(read)
        try:
            self.text = self.nodes.render(context).strip()
        finally:
            _pen.reset(held)
            reads.reset(reading)
        self.inner, self.reads = tuple(pen.inner), tuple(read)
        self._join()

    def _join(self) -> None:
        inner = [each.markup for each in self.inner]
        markup = Markup(
            filled(self.text, [each.shell for each in inner]) if inner else self.text,
            tuple([region for each in inner for region in each.regions]),
        )
        self.markup: Markup = Markup(GAP, (Region.around(self.id, markup),)) if self.id else markup


class Shared:
    """A page's use of a part that is drawn once for all the pages that hand it equal values."""

    __slots__ = ("markup", "reads", "template", "values")

    def __init__(self, template: Template, values: Mapping[str, Any], easel: Easel) -> None:
        self.template, self.values = template, values
        self._render(easel)

    def refresh(self, changed: set[object], easel: Easel) -> bool:
        if is_stale := not changed.isdisjoint(self.reads):
            self._render(easel)
        return is_stale

    def _render(self, easel: Easel) -> None:
        reading = reads.set(read := set[object]())
        values = {name: unwatched(value) for name, value in self.values.items()}
        reads.reset(reading)
        slot = tuple([_slot_of(value) for value in values.values()])
        self.reads, self.markup = tuple(read), easel.draw(self.template, slot, values)


class Pen(NamedTuple):
    """What the template tags use while a block is being rendered. Each leaves a gap in it."""

    easel: Easel
    inner: list[Block | Shared]

    def region(self, id_: str, nodes: NodeList, context: Context) -> SafeString:
        self.inner.append(Block(id_, context.template, nodes, _variables(context), self.easel))
        return SafeString(GAP)

    def share(self, template: Template, values: Mapping[str, Any]) -> SafeString:
        self.inner.append(Shared(template, values, self.easel))
        return SafeString(GAP)


_pen: ContextVar[Pen | None] = ContextVar("pen", default=None)
pen = _pen.get
"""None while a whole page is rendered, which holds CSRF tokens and so shares nothing."""


def _variables(context: Context) -> list[Any]:
    """The context's variables as they are now: a loop goes on to change its own in place."""
    _builtins, *layers = context.dicts
    scopes = [layer for layer in layers if isinstance(layer, Scope)]
    local = {name: value for layer in layers[len(scopes) :] for name, value in layer.items()}
    if "forloop" in local:
        local["forloop"] = deepcopy(local["forloop"])
    return [*scopes, local]


def _slot_of(value: Any) -> Hashable:
    """What tells this use of a part from its other uses at the same table."""
    return value if isinstance(value, str | int) else getattr(value, "slot", None)
