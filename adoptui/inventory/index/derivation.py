"""The SQL, the same for both databases, that derives entries and tallies from the tables that they mirror.

It restates `inventory.left` and `ResourceFilter`, and a property test holds it to them. A change here reaches
existing databases with the next migration of this app.
"""

from dataclasses import dataclass

from adoptui.inventory.index.models import Grouping
from adoptui.inventory.models import HELD_STATES, STACK_KINDS, UNADOPTED, OwnerKind
from adoptui.mechanisms import ack

TRIAGE_CODES = {"left": 1, "will_not_adopt": 2}
OWNER_BITS: dict[str, int] = {
    OwnerKind.CLUSTER: 1,
    OwnerKind.CLOUDFORMATION: 2,
    OwnerKind.TERRAFORM: 4,
    OwnerKind.CONTROLLER: 8,
}
WITHOUT_STACK = "without stack"

# `|| ''` and the scalar subqueries leave a planner no way but the resource's id, whatever its statistics say.
_KIND = "o.kind || ''"
_IS_STACK = f"{_KIND} IN {tuple(kind.value for kind in STACK_KINDS)}"
_STACK_BITS = sum(OWNER_BITS[kind] for kind in STACK_KINDS)
_IS_HELD_BY_ACK = f"""(
    SELECT 1 FROM inventory_resource whole WHERE whole.fingerprint = r.part_of AND (
        (SELECT substr(a.mechanism, 1, 3) FROM adoptions_adoption a
         WHERE a.id = whole.adoption_id AND a.resource_id + 0 = whole.id) = 'ack'
        OR (SELECT 1 FROM owners_ownership o
            WHERE o.resource_id = whole.id AND {_KIND} = '{OwnerKind.CLUSTER}'
            AND (SELECT c.crd FROM owners_claim c WHERE c.id = o.claim_id) LIKE '%{ack.GROUP}' LIMIT 1) = 1
    ) LIMIT 1
) = 1"""
_TRIAGE = f"""CASE
    WHEN r.will_not_adopt <> '' THEN {TRIAGE_CODES["will_not_adopt"]}
    WHEN r.state <> '{UNADOPTED}' OR r.aws_owned THEN 0
    WHEN (SELECT 1 FROM owners_ownership o
          WHERE o.resource_id = r.id AND NOT {_IS_STACK} LIMIT 1) = 1 THEN 0
    WHEN r.part_of <> '' AND {_IS_HELD_BY_ACK} THEN 0
    ELSE {TRIAGE_CODES["left"]}
END"""
_BITS = " + ".join(
    f"max(CASE o.kind WHEN '{kind}' THEN {bit} ELSE 0 END)" for kind, bit in OWNER_BITS.items()
)
_OWNERS = f"""coalesce((SELECT {_BITS} FROM owners_ownership o WHERE o.resource_id = r.id), 0)
    | CASE WHEN r.state IN {HELD_STATES} THEN {OWNER_BITS[OwnerKind.CLUSTER]} ELSE 0 END"""

_ENTRIES = "inventory_entry e"
_GROUPS = {  # the name, the detail, and where they are read from
    Grouping.TYPE: ("e.type", "e.state", _ENTRIES),
    Grouping.REGION: ("e.region", "''", _ENTRIES),
    Grouping.ACCOUNT: (
        "CAST(e.account_key AS text)",
        f"CASE WHEN (e.owners & {_STACK_BITS}) = 0 THEN '{WITHOUT_STACK}' ELSE '' END",
        _ENTRIES,
    ),
    Grouping.STACK: (
        "s.source",
        "s.kind",
        f"{_ENTRIES} JOIN inventory_stackentry s ON s.resource_key = e.id",
    ),
}


@dataclass(frozen=True)
class Cause:
    """A change to a row, after which entries must be derived again."""

    table: str
    event: str
    columns: tuple[str, ...] = ()  # of an UPDATE: one of them must have changed
    resource: str = ""  # the id of the resource whose entry it bears on
    whole: str = ""  # a query for the fingerprint of the resource whose parts it bears on


def _causes_in(row: str, event: str) -> list[Cause]:
    def columns(*names: str) -> tuple[str, ...]:
        return names if event == "UPDATE" else ()

    whole = f"SELECT fingerprint FROM inventory_resource WHERE id = {row}.resource_id"
    return [
        Cause(
            "owners_ownership",
            event,
            columns("resource_id", "claim_id", "kind", "source"),
            resource=f"{row}.resource_id",
            whole=f"{whole} AND {row}.kind = '{OwnerKind.CLUSTER}'",
        ),
        Cause(
            "adoptions_adoption",
            event,
            columns("resource_id", "mechanism"),
            whole=f"{whole} AND adoption_id = {row}.id",
        ),
    ]


_MIRRORED = ("name", "account_id", "region", "type", "state", "aws_owned", "will_not_adopt", "part_of")
CAUSES = [
    Cause("inventory_resource", "INSERT", resource="NEW.id"),
    Cause("inventory_resource", "UPDATE", _MIRRORED, resource="NEW.id"),
    Cause("inventory_resource", "UPDATE", ("adoption_id",), whole="SELECT NEW.fingerprint"),
    Cause("inventory_resource", "DELETE", resource="OLD.id", whole="SELECT OLD.fingerprint"),
    *_causes_in("NEW", "INSERT"),
    *_causes_in("NEW", "UPDATE"),
    *_causes_in("OLD", "UPDATE"),
    *_causes_in("OLD", "DELETE"),
]


def firing(cause: Cause, differs: str) -> str:
    """The middle of a CREATE TRIGGER. `differs` is the database's `<>` that also compares nulls."""
    if not cause.columns:
        return f"AFTER {cause.event} ON {cause.table} FOR EACH ROW"
    changed = " OR ".join(f"OLD.{column} {differs} NEW.{column}" for column in cause.columns)
    return f"AFTER UPDATE OF {', '.join(cause.columns)} ON {cause.table} FOR EACH ROW WHEN ({changed})"


def refill() -> list[str]:
    emptying = [f"DELETE FROM inventory_{table}" for table in ("entry", "stackentry", "tally")]
    return [*emptying, *_derive("IS NOT NULL"), *_count("IS NOT NULL", "+", is_one=False)]


def restate(chosen: str, *, is_one: bool) -> list[str]:
    """`chosen` completes a condition on a resource's id, as `= 7` would."""
    return [
        *_count(chosen, "-", is_one=is_one),
        f"DELETE FROM inventory_entry WHERE id {chosen}",
        f"DELETE FROM inventory_stackentry WHERE resource_key {chosen}",
        *_derive(chosen),
        *_count(chosen, "+", is_one=is_one),
    ]


def _derive(chosen: str) -> list[str]:
    return [
        f"""INSERT INTO inventory_entry
        (id, name, account_key, region, type, state, aws_owned, triage, owners)
        SELECT r.id, r.name, r.account_id, r.region, r.type, r.state, r.aws_owned, {_TRIAGE}, {_OWNERS}
        FROM inventory_resource r WHERE r.id {chosen}""",
        f"""INSERT INTO inventory_stackentry (resource_key, kind, source)
        SELECT DISTINCT o.resource_id, o.kind, o.source FROM owners_ownership o
        WHERE o.resource_id {chosen} AND {_IS_STACK}""",
    ]


def _count(chosen: str, sign: str, *, is_one: bool) -> list[str]:
    """One resource needs no grouping, which would cost SQLite more than all the rest."""
    ones = ["1", *(f"CASE e.triage WHEN {code} THEN 1 ELSE 0 END" for code in TRIAGE_CODES.values())]
    counts = ", ".join(f"{sign}{'' if is_one else 'sum'}({one})" for one in ones)
    sums = ", ".join(f"{n} = inventory_tally.{n} + excluded.{n}" for n in ("total", "left_to_do", "marked"))
    return [
        f"""INSERT INTO inventory_tally (grouped_by, name, detail, total, left_to_do, marked)
        SELECT '{grouping}', {name}, {detail}, {counts} FROM {tables}
        WHERE e.id {chosen} {"" if is_one else "GROUP BY 2, 3"}
        ON CONFLICT (grouped_by, name, detail) DO UPDATE SET {sums}"""
        for grouping, (name, detail, tables) in _GROUPS.items()
    ]
