from django import forms
from pydantic import TypeAdapter, ValidationError

from rules.core.model import Name, explain
from sheets.models.seat import NAME_LENGTH

_NAME = TypeAdapter(Name)


class TextField(forms.CharField):
    """Has its limit said by `lengths.js`, since `maxlength` cuts a paste without a word."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, object]:
        return {"data-most-characters": self.max_length}


class NameField(TextField):
    """Takes the same names as the API does."""

    def __init__(self, *, label: str) -> None:
        widget = forms.TextInput({"dir": "auto"})
        super().__init__(label=label, max_length=NAME_LENGTH, widget=widget)

    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            _NAME.validate_python(value)
        except ValidationError as error:
            raise forms.ValidationError(explain(error).faults[0].sentence) from error
