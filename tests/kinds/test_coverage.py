"""The catalog as a whole."""

import json
from collections import Counter

from adoptui.catalog import all_types, get_type
from tests.kinds.table import PAGE, count_services, page, record


def test_every_ack_kind_has_an_entry(upstream):
    rows = json.loads((upstream / "ack" / "kinds.json").read_text(encoding="utf-8"))
    assert {rtype.name for rtype in all_types() if rtype.ack.plural} == {row["type"] for row in rows}


def test_a_kind_that_ack_lacks_is_a_part_of_one_that_it_has():
    for rtype in (rtype for rtype in all_types() if not rtype.ack.plural):
        whole = get_type(rtype.keys[rtype.part_of].refers_to)
        assert (len(whole.keys), whole.scope, bool(whole.ack.plural)) == (1, rtype.scope, True)


def test_no_two_types_share_a_title():
    titles = Counter(rtype.title for rtype in all_types())
    assert [title for title, count in titles.items() if count > 1] == []


def test_a_kind_that_its_controller_could_not_adopt_has_a_warning():
    at_fault = [get_type(name) for name, (whose, _) in record("causes").items() if whose == "controller"]
    assert at_fault
    assert [rtype.name for rtype in at_fault if not (rtype.ack.caution or rtype.ack.refuse)] == []


def test_the_table_of_kinds_is_current():
    is_current = PAGE.read_text(encoding="utf-8") == page()
    assert is_current, "Run: python -m tests.kinds.table"


def test_the_real_controllers_changed_nothing_and_common_kinds_can_be_promoted():
    outcomes = {name: result["outcome"] for name, result in record("ack_promotion").items()}
    unchanged = {name for name, outcome in outcomes.items() if outcome == "unchanged"}
    assert "changed" not in outcomes.values()
    assert len(unchanged) >= 40
    assert {record("ack_evidence").get(name) for name in unchanged} == {"unchanged"}
    assert count_services(unchanged) >= 12
    assert {"s3.Bucket", "sqs.Queue", "iam.Role", "rds.DBInstance", "ecs.Service", "ec2.VPC"} <= unchanged
