"""Namespaces and names that differ by resource, such as `{tag:team}-{region}`."""

import re
from collections.abc import Callable
from typing import cast

from adoptui.admission.names import check_metadata
from adoptui.core.problems import Problem, Refused, did_you_mean
from adoptui.inventory.models import Resource
from adoptui.mechanisms.names import MAX_LABEL_LENGTH, slug

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
TAG = re.compile(r"tags?[:.](.+)", re.DOTALL)
VALUES: dict[str, Callable[[Resource], str]] = {
    "account": lambda row: row.account.name,
    "account_id": lambda row: row.account.account_id,
    "region": lambda row: row.region,
    "service": lambda row: row.rtype.service,
    "name": lambda row: slug(row.name, MAX_LABEL_LENGTH),
}
HELP = ", ".join(f"{{{name}}}" for name in VALUES) + " and {tag:KEY}"


class Template:
    def __init__(self, field: str, text: str) -> None:
        """`field` is `namespace` or `name`."""
        self.field, self.text = field, text
        self.is_fixed = "{" not in text and "}" not in text

    def errors(self) -> list[Problem]:
        """What is wrong whatever the resource."""
        if self.is_fixed:
            return self._invalid(self.text, "")
        unknown = [
            word for word in PLACEHOLDER.findall(self.text) if word not in VALUES and not TAG.match(word)
        ]
        messages = [f"{{{word}}} is no placeholder.{did_you_mean(word, VALUES)}" for word in unknown]
        sample = PLACEHOLDER.sub("x", self.text)
        if "{" in sample or "}" in sample:
            messages.append("A brace has no partner.")
        errors = [Problem("invalid_template", self.field, f"{text} You can use {HELP}.") for text in messages]
        return errors or self._invalid(sample, f'With x for each placeholder, "{self.text}" gives this: ')

    def render(self, row: Resource) -> str:
        """Raises Refused."""
        if self.is_fixed:
            return self.text
        result = PLACEHOLDER.sub(lambda found: self._value(found[1], row).lower(), self.text)
        origin = f'For {row.name}, "{self.text}" gives '
        if not result:
            raise Refused(Problem("invalid_name", self.field, f"{origin}nothing. Add fixed text to it."))
        if errors := self._invalid(result, f"{origin}this: "):
            raise Refused(*errors)
        return result

    def _value(self, word: str, row: Resource) -> str:
        if not (tag := TAG.match(word)):
            return VALUES[word](row)
        if value := row.tags.get(tag[1]):
            return cast(str, value)
        lacks = "has no value for the tag" if tag[1] in row.tags else "has no tag"
        hint = did_you_mean(tag[1], row.tags.keys() - {tag[1]}, cutoff=0.8)
        message = (
            f'{row.name} {lacks} "{tag[1]}", which the {self.field} "{self.text}" needs.{hint} '
            "Tag it and scan again, or adopt it in another batch."
        )
        raise Refused(Problem("missing_tag", self.field, message))

    def _invalid(self, text: str, origin: str) -> list[Problem]:
        problems = (finding.as_problem(self.field) for finding in check_metadata({self.field: text}, ()))
        return [Problem(problem.code, self.field, origin + problem.message) for problem in problems]
