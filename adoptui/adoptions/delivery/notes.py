"""The comments at the head of an export: what it leaves out, and what to know of what it holds."""

from collections.abc import Iterable, Iterator, Mapping

from adoptui.adoptions.delivery.entries import Entry
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import ENDED
from adoptui.core.problems import Problem

MAX_NAMED = 50


class Notes:
    def __init__(self) -> None:
        self.kept: list[tuple[str, Problem]] = []  # the files of which only Git has a full copy, and why
        self._held = 0
        self._left_out: list[str] = []
        self._remarks: list[str] = []

    def add(self, adoptions: Iterable[Adoption], entries: Mapping[Adoption, Entry]) -> None:
        absent = (a for a in adoptions if a not in entries and a.state not in ENDED)
        self._held += len(entries)
        self._left_out += (f"  {adoption.crs[0]}: {_why_left_out(adoption)}." for adoption in absent)
        self._remarks += (entry.note for entry in entries.values() if entry.note)
        self.kept += ((adoption.crs[-1].file, e.kept) for adoption, e in entries.items() if e.kept)

    def lines(self) -> Iterator[str]:
        if left_out := sorted(self._left_out):
            yield f"This holds {self._held} of {self._held + len(left_out)} adoptions. It leaves out:"
            yield from left_out[:MAX_NAMED]
            yield from [f"  and {len(left_out) - MAX_NAMED} more."] if left_out[MAX_NAMED:] else []
        yield from sorted(self._remarks)
        yield from sorted(f"Keep Git's own {file}. {problem.message}" for file, problem in self.kept)


def _why_left_out(adoption: Adoption) -> str:
    if adoption.export_hold:
        return "Git is to drop it for now"
    if adoption.is_foreign:
        return "your repository has its own manifest, which must stay listed"
    return "it awaits approval"
