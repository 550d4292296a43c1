from typing import Any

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

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"dir": "auto"})
        super().__init__(max_length=NAME_LENGTH, widget=widget, **options)

    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            if value:
                _NAME.validate_python(value)
        except ValidationError as error:
            raise forms.ValidationError(explain(error).faults[0].sentence) from error


class ProseField(TextField):
    def __init__(self, *, rows: int, most: int = 20_000, **options: Any) -> None:
        widget = forms.Textarea({"dir": "auto", "rows": rows})
        super().__init__(max_length=most, widget=widget, strip=False, **options)

    def to_python(self, value: Any) -> str:
        """A browser sends each line break as two characters."""
        return (super().to_python(value) or "").replace("\r\n", "\n")
