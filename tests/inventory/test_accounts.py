import pytest

from adoptui.audit.models import Event
from adoptui.core.problems import Refused
from adoptui.inventory.accounts import add_account, update_account

ROLE = "arn:aws:iam::111122223333:role/reader"


def test_an_assumed_role_gives_its_own_account_and_the_external_id_stays_out_of_the_log(db, sandbox, actor):
    account = add_account(
        actor=actor, name="other", regions=[" EU-west-1"], role_arn=ROLE, external_id="s3cret"
    )
    assert (account.account_id, account.regions) == ("111122223333", ["eu-west-1"])
    assert "s3cret" not in str(Event.objects.get(action="account.added").changes)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"name": "a b"}, "name"),
        ({"regions": []}, "regions"),
        ({"regions": ["mars-1"]}, "regions"),
        ({"regions": ["us-east-1", "cn-north-1"]}, "regions"),
        ({"profile": "absent"}, "profile"),
        ({"role_arn": "reader"}, "role_arn"),
        ({"external_id": "alone"}, "role_arn"),
    ],
)
def test_a_bad_account_names_its_field(db, sandbox, actor, fields, field):
    with pytest.raises(Refused) as raised:
        add_account(actor=actor, **{"name": "new", "regions": ["us-east-1"], **fields})
    assert [error.field for error in raised.value.errors] == [field]


def test_an_account_cannot_be_pointed_at_another_aws_account(account, actor):
    with pytest.raises(Refused, match="lead to account 111122223333"):
        update_account(actor=actor, account=account, role_arn=ROLE)
    update_account(actor=actor, account=account, regions=["us-east-1"])
    changes = Event.objects.get(action="account.changed").changes
    assert changes == {"regions": [["us-east-1", "eu-west-1"], ["us-east-1"]]}
