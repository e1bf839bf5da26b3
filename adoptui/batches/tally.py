from collections import Counter

from adoptui.core.problems import Problem

MAX_MESSAGES = 100
MORE_ALIKE = "More of this kind. Each item of the plan has its own warnings."


class WarningTally:
    """Counts a plan's warnings. Many name their resource, so a large plan keeps only some of each code."""

    def __init__(self, *, is_capped: bool) -> None:
        self.counts: Counter[Problem] = Counter()
        self._is_capped = is_capped
        self._messages: Counter[str] = Counter()

    def add(self, warning: Problem, count: int = 1) -> None:
        if warning not in self.counts:
            self._messages[warning.code] += 1
            if self._is_capped and self._messages[warning.code] > MAX_MESSAGES:
                warning = Problem(warning.code, warning.field, MORE_ALIKE)
        self.counts[warning] += count
