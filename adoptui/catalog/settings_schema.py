"""How a type's settings are read, and which field of a CR sets which. docs/catalog.md explains the format."""

import re
from functools import cache, cached_property, lru_cache
from pathlib import Path

from adoptui.catalog.loader import read_yaml
from adoptui.catalog.schema import Call, Entry, Expression, ResourceType

SETTINGS_FOLDER = Path(__file__).with_name("settings")


class Read(Call):
    """A further read for each resource. Its result is the setting of that name."""

    each: Call | Expression | None = None  # gives names; the result is then a map of each to its reply
    unless: Expression | None = None


class SettingsEntry(Entry):
    """Paths are dotted, and pass through lists. In those of settings, `*` stands for any key of a map."""

    describe: Call | None = None  # gives `item`, in place of the type's `get`
    listed_whole: bool = False  # the listing's item has all that `get` would give, so that is not called
    own: Expression = "item"  # the settings, before the further reads
    reads: dict[str, Read] = {}

    volatile: frozenset[str] = frozenset()  # changes by itself, so it is left out
    steady: frozenset[str] = frozenset()  # is a time, or sounds volatile, but is a setting
    ordered: frozenset[str] = frozenset()  # lists whose order means something
    # AWS leaves these out without failing the call, if it may not decrypt them -> the expression that tells.
    encrypted: dict[str, Expression] = {}
    # These correct the rule in mechanisms/secrecy.py. Their paths leave out the keys of maps.
    secrets: tuple[str, ...] = ()
    plain: tuple[str, ...] = ()

    references: dict[str, str] = {}  # a setting that holds a name -> its type. ARNs and IDs need no entry
    not_references: frozenset[str] = frozenset()  # holds an ARN or ID of what uses this resource
    children: frozenset[str] = frozenset()  # types that belong to the one of this type that they name

    # For a field of `spec` or `forProvider` that no setting of the same name holds.
    renamed: dict[str, str] = {}  # the setting with the same value; '' for a block that is the top level
    covered_by: dict[str, str] = {}  # the setting that changes whenever it does
    unreturned: tuple[str, ...] = ()  # AWS never returns it, or only a secret store does
    directives: tuple[str, ...] = ()  # tells the controller what to do, and is no setting in AWS

    @cached_property
    def counterparts(self) -> dict[str, str | None]:
        return self.renamed | self.covered_by | dict.fromkeys((*self.unreturned, *self.directives))

    def describing_call(self, rtype: ResourceType) -> Call | None:
        """A scan and a lookup must see the same item, whether they found it by `list` or by `get`."""
        if self.describe or rtype.get is None:
            return self.describe
        is_listed_alike = self.listed_whole or rtype.list.refs or rtype.get.call == rtype.list.call
        return None if is_listed_alike else rtype.get

    def calls(self, rtype: ResourceType) -> list[Call]:
        further = [call for read in self.reads.values() for call in (read.each, read)]
        return [call for call in (self.describing_call(rtype), *further) if isinstance(call, Call)]

    def entry_for(self, field: str) -> str | None:
        """The longest start of a CR's field that has a counterpart."""
        while field and field not in self.counterparts:
            field = field.rpartition(".")[0]
        return field or None

    def setting_of(self, field: str) -> str | None:
        """The setting that a CR's field sets, to be compared by `folded`. None if it sets none."""
        if (start := self.entry_for(field)) is None:
            return field
        setting = self.counterparts[start]
        return None if setting is None else (setting + field.removeprefix(start)).lstrip(".")


@lru_cache(maxsize=8192)
def folded(name: str) -> str:
    """Both controllers name their fields after AWS's, in another case and often in the singular."""
    return re.sub(r"(?<=...)[eisy]+$", "", re.sub(r"[\W_]", "", name).lower())


def settings_of(rtype: ResourceType) -> SettingsEntry:
    return _entries(rtype.service)[rtype.kind]


@cache
def _entries(service: str) -> dict[str, SettingsEntry]:
    written = read_yaml(SETTINGS_FOLDER / f"{service}.yaml")
    return {kind: SettingsEntry(**entry) for kind, entry in written.items()}
