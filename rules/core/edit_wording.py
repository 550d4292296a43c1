"""Words the edits in the log as the forms do. Facts store the keys of fields and options."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rules.core import phrases
from rules.core.facts import Phrase
from rules.core.fields import Declared, declared_fields, in_a_sentence
from rules.core.model import Model

VISIBILITIES = {
    "hidden": "hidden from the players",
    "condition": "shown by condition only",
    "full": "shown in full",
}


def edit_phrases(sheet_edit: type[Model], house_rules: type[Model]) -> dict[str, Phrase]:
    reworded = (
        replace(phrases.EDITED, reword=partial(reword_edit, sheet_edit)),
        replace(phrases.HOUSE_RULE, reword=partial(_reword_rule, house_rules)),
        replace(phrases.SHOWN, reword=_reword_visibility),
        replace(phrases.GROUPED, reword=_reword_group),
    )
    return {phrase.key: phrase for phrase in reworded}


def reword_edit(model: type[Model], values: Mapping[str, Any]) -> dict[str, Any]:
    """For a fact whose `field` is a path in `model`, and whose other values are that field's."""
    field = declared_fields(model).get(str(values["field"]))
    if field is None:
        return dict(values)
    options = {name: _option(field, values[name]) for name in values.keys() - {"field", "name"}}
    return {**values, **options, "field": field.called}


def _option(field: Declared, value: Any) -> Any:
    return in_a_sentence(field.word_for(value)) if value in field.options else value


def _reword_rule(house_rules: type[Model], values: Mapping[str, Any]) -> dict[str, Any]:
    rule = declared_fields(house_rules).get(str(values["rule"]))
    if rule is None:
        return dict(values)
    return {"rule": rule.form.label or rule.label, "value": _option(rule, values["value"])}


def _reword_visibility(values: Mapping[str, Any]) -> dict[str, Any]:
    return {"visibility": VISIBILITIES.get(str(values["visibility"]))}


def _reword_group(values: Mapping[str, Any]) -> dict[str, Any]:
    return {"group": f"the group “{values['group']}”" if values["group"] else "no group"}
