from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django import forms

from adoptui.clusters.models import Cluster
from adoptui.core.problems import Problem
from adoptui.rules.models import DESTINATION, Rule, RuleAction
from adoptui.web.forms.base import CODE_ATTRS, MAX_PAIRS_LENGTH, Text
from adoptui.web.forms.batches import BatchForm
from adoptui.web.forms.destination import split_mechanism

# A batch's form already has a `name`, for its custom resources.
FIELD_OF = {"name": "rule_name", "name_template": "name"}


class Filters(Text):
    def clean(self, value: Any) -> dict[str, list[str]]:
        stated = defaultdict(list)
        for line in filter(str.strip, super().clean(value).splitlines()):
            name, equals, text = (part.strip() for part in line.partition("="))
            if not equals:
                raise forms.ValidationError(f'Write "{name}" as filter=value, such as type=s3.Bucket.')
            stated[name].append(text)
        return dict(stated)


def as_lines(stated: Mapping[str, list[str]]) -> str:
    return "\n".join(f"{name}={value}" for name, values in stated.items() for value in values)


class RuleForm(BatchForm):
    rule_name = Text("Name of the rule", widget=forms.TextInput({"autocomplete": "off"}))
    filter = Filters(
        "Filter",
        "One of the inventory's filters on each line. Without any, everything matches.",
        widget=forms.Textarea(
            {**CODE_ATTRS, "rows": 4, "placeholder": "type=s3.Bucket\ntag=env=prod", "class": "mono"}
        ),
        max_length=MAX_PAIRS_LENGTH,
    )
    action = Text("For each new match", "Only adopting needs the destination. A rule never promotes.")

    def __init__(self, data: Mapping[str, Any], *, clusters: list[Cluster]) -> None:
        super().__init__(data, clusters=clusters)
        self.offer("action", {choice.value: str(choice.label) for choice in RuleAction})

    @staticmethod
    def data_of(rule: Rule) -> dict[str, Any]:
        request = rule.request
        stated = {FIELD_OF.get(name, name): value for name, value in rule.destination.items()}
        pairs = {"labels": request.labels, "annotations": request.annotations}
        return {
            **stated,
            **{name: as_lines({key: [text] for key, text in given.items()}) for name, given in pairs.items()},
            "mechanism": f"{request.mechanism}:{request.scope}" if request.scope else request.mechanism,
            "rule_name": rule.name,
            "filter": as_lines(rule.filter),
            "action": rule.action,
        }

    @property
    def stated_destination(self) -> list[forms.BoundField]:
        names = {FIELD_OF.get(name, name) for name in DESTINATION}
        return [field for field in self if field.name in names and field.value() not in (None, "")]

    def for_the_service(self) -> dict[str, Any]:
        names = ("name", "filter", "action", *DESTINATION)
        stated = {name: self.cleaned_data.get(FIELD_OF.get(name, name)) for name in names}
        return stated | split_mechanism(self.cleaned_data["mechanism"])

    def field_for(self, problem: Problem) -> str | None:
        return FIELD_OF.get(problem.field) or super().field_for(problem)

    def show(self, problems: Iterable[Problem]) -> None:
        super().show(
            replace(problem, message=f"{problem.field.removeprefix('filter.')}: {problem.message}")
            if problem.field.startswith("filter.")
            else problem
            for problem in problems
        )
