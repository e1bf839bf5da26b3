"""Writes docs/kinds.md from the catalog and its proofs. Run it as `python -m tests.kinds.table`."""

import json
from collections import Counter, defaultdict
from pathlib import Path

from adoptui.catalog import all_types, service_names
from adoptui.catalog.hazards import hazards_of
from adoptui.mechanisms import get_mechanism
from adoptui.mechanisms.control.crossplane_checks import refusals_of_kind
from tests.kinds.registry import recipe_of

PAGE = Path(__file__).resolve().parents[2] / "docs" / "kinds.md"
RECORDS = Path(__file__).with_name("records")
ACK, CROSSPLANE = get_mechanism("ack", "namespaced"), get_mechanism("crossplane", "namespaced")
TEMPLATE = Path(__file__).with_name("template.md")


def record(name):
    return json.loads((RECORDS / f"{name}.json").read_text(encoding="utf-8"))


def discovery(rtype):
    if rtype.unavailable:
        return ""
    recipe = recipe_of(rtype.name)
    is_generated = recipe.create is None or rtype.list.call in recipe.generated
    return "generated" if is_generated else "moto" + "*" * bool(recipe.generated)


def row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def type_row(rtype, records):
    def outcome(name):
        return records[name].get(rtype.name, {}).get("outcome", "").replace("_", " ")

    return row(
        f"`{rtype.name}`",
        ", ".join(f"`{key}`" for key in rtype.keys),
        f"`{rtype.crossplane.group}` {rtype.crossplane.kind}" if rtype.crossplane else "",
        discovery(rtype),
        outcome("controllers") if rtype.ack.plural else "no kind",
        outcome("ack_promotion"),
        records["terraform"].get(rtype.name, ""),
        outcome("crossplane_promotion"),
    )


def limits(rtype):
    if rtype.unavailable:
        return [f"Cannot be adopted. {rtype.unavailable}"]
    refusals = [m.refusal(rtype) for m in (ACK, CROSSPLANE) if m.kinds(rtype)]
    return list(
        filter(None, [*refusals, rtype.on_request and f"Scanned only on request. {rtype.on_request}"])
    )


def promotion_refusals(rtype, records):
    """Each controller and reason for which no resource of the type is promoted, or its sample was not."""
    always = {
        "ACK": [r.message for r in hazards_of(rtype).refusals if "ack" in r.controllers and not r.sign],
        "Crossplane": [problem.message for problem in refusals_of_kind(rtype)],
    }
    for title, mechanism, field in (("ACK", ACK, "words"), ("Crossplane", CROSSPLANE, "note")):
        if rtype.unavailable or not mechanism.kinds(rtype) or mechanism.refusal(rtype):
            continue
        result = records[f"{mechanism.name}_promotion"].get(rtype.name, {})
        if always[title]:
            yield title, "Always", " ".join(always[title])
        elif result.get("outcome") == "refused":
            yield title, "As sampled", result[field]


def grouped(rows):
    """One row for all the types of which the same is said."""
    names = defaultdict(list)
    for name, cells in rows:
        names[cells].append(f"`{name}`")
    return "".join(row(", ".join(alike), *cells) for cells, alike in names.items())


def page():
    records = {name: record(name) for name in ("controllers", "ack_promotion", "terraform", "causes")}
    judged = record("crossplane_promotion")
    records["crossplane_promotion"] = judged["kinds"]
    types, adoptions, promotions = all_types(), records["controllers"], records["ack_promotion"]
    kinds = [rtype for rtype in types if rtype.ack.plural]
    found = Counter(discovery(rtype).rstrip("*") for rtype in types)
    unchanged = {name: result for name, result in promotions.items() if result["outcome"] == "unchanged"}
    return TEMPLATE.read_text(encoding="utf-8").format(
        types=len(types),
        ack=len(kinds),
        services=len(service_names()),
        equivalents=sum(bool(rtype.crossplane) for rtype in kinds),
        parts=len(types) - len(kinds),
        moto=found["moto"],
        generated=found["generated"],
        adopted=sum(result["outcome"] == "adopted" for result in adoptions.values()),
        tried=len(adoptions),
        tried_services=count_services(adoptions),
        promoted=len(promotions),
        promoted_services=count_services(promotions),
        promotions=Counter(result["outcome"] for result in promotions.values()),
        unchanged=len(unchanged),
        proven=sum(record("ack_evidence").get(name) == "unchanged" for name in unchanged),
        unchanged_services=count_services(unchanged),
        refused_writes=sum(result["refused_writes"] for result in unchanged.values()),
        provider=list(records["terraform"].values()).count("provider"),
        judge=judged["provider"],
        plans=Counter(result["outcome"] for result in judged["kinds"].values()),
        type_rows="".join(type_row(rtype, records) for rtype in types),
        limit_rows="".join(row(f"`{t.name}`", " ".join(limits(t))) for t in types if limits(t)),
        refusal_rows=grouped((t.name, cells) for t in types for cells in promotion_refusals(t, records)),
        failure_rows=grouped(
            (name, ("With a refused write" if result["turn"] >= 0 else "Always", result["words"]))
            for name, result in promotions.items()
            if result["outcome"] == "failed"
        ),
        cause_rows="".join(
            row(f"`{name}`", *records["causes"][name])
            for name, result in adoptions.items()
            if result["outcome"] != "adopted"
        ),
    )


def count_services(type_names):
    return len({name.partition(".")[0] for name in type_names})


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
