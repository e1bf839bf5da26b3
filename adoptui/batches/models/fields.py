from typing import Any

from django.db import models

from adoptui.core.problems import Problem


def problem_from(stored: dict[str, Any]) -> Problem:
    return Problem(stored["code"], stored["field"], stored["message"], tuple(stored.get("candidates", ())))


class ProblemsField(models.JSONField):
    """A list of `Problem`."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> list[Problem]:
        return [problem_from(stored) for stored in super().from_db_value(value, expression, connection)]

    def get_prep_value(self, value: list[Problem]) -> Any:
        return super().get_prep_value([problem.as_dict() for problem in value])
