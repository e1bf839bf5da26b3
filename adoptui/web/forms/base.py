"""Fields and behaviour that the forms share."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from adoptui.catalog import ResourceType, service, service_names
from adoptui.core.problems import Problem

MAX_TEXT_LENGTH = 2048
MAX_PAIRS_LENGTH = 16_384
CODE_ATTRS = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}

Options = Mapping[str, str | Mapping[str, str]]  # value -> label, or group's label -> its options


class CodeInput(forms.TextInput):
    """For identifiers. It may suggest values, and still takes any other."""

    def __init__(self, placeholder: str = "", suggestions: Iterable[str] = ()) -> None:
        super().__init__({**CODE_ATTRS, "placeholder": placeholder, "class": "mono"})
        self.suggestions = list(suggestions)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        list_id = f"{name}-suggestions"
        text_input = super().render(name, value, {**(attrs or {}), "list": list_id}, renderer)
        options = format_html_join("", '<option value="{}"></option>', ((s,) for s in self.suggestions))
        return format_html('{}<datalist id="{}">{}</datalist>', text_input, list_id, options)


class Text(forms.CharField):
    widget = CodeInput

    def __init__(self, label: str, help_text: str = "", **options: Any) -> None:
        options = {"required": False, "max_length": MAX_TEXT_LENGTH, **options}
        super().__init__(label=label, help_text=help_text, **options)


class Words(Text):
    def clean(self, value: Any) -> list[str]:
        return cast(list[str], super().clean(value).replace(",", " ").split())


class Pairs(Text):
    def __init__(self, label: str, placeholder: str) -> None:
        box = forms.Textarea({**CODE_ATTRS, "rows": 2, "placeholder": placeholder, "class": "mono"})
        super().__init__(label, "One key=value on each line.", widget=box, max_length=MAX_PAIRS_LENGTH)

    def clean(self, value: Any) -> dict[str, str]:
        pairs: dict[str, str] = {}
        for line in filter(str.strip, super().clean(value).splitlines()):
            key, equals, text = (part.strip() for part in line.partition("="))
            if not equals:
                raise forms.ValidationError(f'Write "{key}" as key=value.')
            if pairs.setdefault(key, text) != text:
                raise forms.ValidationError(f'"{key}" is given twice. Keep one.')
        return pairs


class ServiceForm(forms.Form):
    @property
    def faulty_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.errors]

    def stated(self, name: str) -> str:
        """A field's text, for building the form before it is validated."""
        text = str((self.data if self.is_bound else self.initial).get(name) or "").strip()
        return text if text.isprintable() and len(text) <= MAX_TEXT_LENGTH else ""

    def offer(self, name: str, options: Options) -> None:
        """Make the field a drop-down. A value that it lacks stays chosen, for a service to explain."""
        values = {v for key, entry in options.items() for v in ([key] if isinstance(entry, str) else entry)}
        chosen = self.stated(name)
        unlisted = {chosen: chosen} if chosen and chosen not in values else {}
        choices: Any = {**options, **unlisted}
        self.fields[name].widget = forms.Select(choices=choices)

    def field_for(self, problem: Problem) -> str | None:
        name = problem.field.partition(".")[0]
        return name if name in self.fields and not self[name].is_hidden else None

    def show(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self.add_error(self.field_for(problem), problem.message)


def type_options() -> dict[str, dict[str, str]]:
    services = sorted(map(service, service_names()), key=lambda entry: entry.title.lower())
    return {entry.title: {rtype.name: _label(rtype) for rtype in entry.types.values()} for entry in services}


def _label(rtype: ResourceType) -> str:
    if rtype.unavailable:
        return f"{rtype.title} (cannot be adopted)"
    return f"{rtype.title} (on request)" if rtype.on_request else rtype.title
