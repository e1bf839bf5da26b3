"""What can make a promotion change AWS, by type: other writers, and reasons to refuse."""

from functools import cache
from pathlib import Path

import yaml

from adoptui.catalog.handover import Controller
from adoptui.catalog.schema import Entry, Expression, ResourceType


class Read(Entry):
    """The reads after it, and the test, are run for each value that this one finds."""

    client: str
    call: str
    params: dict[str, Expression] = {}
    each: Expression
    named: str = "found"
    iam_prefix: str | None = None  # where it is not the client's name

    @property
    def action(self) -> str:
        return f"{self.iam_prefix or self.client}:{self.call}"


class Sign(Entry):
    """Something that AWS shows. Expressions see the identity, `name`, `arn`, `tags` and `described`."""

    reads: tuple[Read, ...] = ()
    when: Expression = "`true`"


class Writer(Entry):
    """Something other than the controller that writes these fields of `spec` or `forProvider`."""

    who: str
    ack: tuple[str, ...] = ()
    crossplane: tuple[str, ...] = ()
    sign: Sign | None = None  # None where AWS cannot show whether there is one

    def paths(self, controller: Controller) -> tuple[str, ...]:
        return self.ack if controller == "ack" else self.crossplane


class Refusal(Entry):
    message: str
    code: str = "would_change"
    controllers: tuple[Controller, ...] = ("ack",)
    sign: Sign | None = None  # None where it holds for every resource of the type


class Hazards(Entry):
    writers: tuple[Writer, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    ack_enforces_names: tuple[str, ...] = ()  # fields; a name that one lacks is removed from AWS
    ack_ignores_tags: bool = False  # its controller sets tags only at creation, and never reads them

    def written_paths(self, controller: Controller) -> list[str]:
        return list(dict.fromkeys(path for writer in self.writers for path in writer.paths(controller)))

    @property
    def reads(self) -> list[Read]:
        signs = [entry.sign for entry in self.writers] + [entry.sign for entry in self.refusals]
        return [read for sign in signs if sign for read in sign.reads]


def hazards_of(rtype: ResourceType) -> Hazards:
    return all_hazards().get(rtype.name, Hazards())


@cache
def all_hazards() -> dict[str, Hazards]:
    written = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return {name: Hazards(**entry) for name, entry in written.items()}
