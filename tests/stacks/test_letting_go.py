import pytest

from adoptui.catalog import all_types
from adoptui.inventory.models import Resource
from adoptui.owners.terraform.letting_go import letting_go_of
from adoptui.owners.terraform.removed import removed_blocks_of
from adoptui.owners.terraform.stand_ins import data_sources
from adoptui.owners.terraform.state_file import without_keys
from tests.owners.rows import adopt, block, role, row, scan_estate, state_of, upload
from tests.owners.test_removed import let_go

pytestmark = pytest.mark.django_db


def needing(type_name, *blocks, **fields):
    return block(type_name, {}, **fields) | {"instances": [{"attributes": {}, "dependencies": blocks}]}


def going(state):
    return {found.name: found for found in letting_go_of(type(state).objects.get(pk=state.pk))[0].going}


def test_the_file_names_what_to_delete_and_what_still_depends_on_it():
    scan_estate()
    (vpc,) = adopt(Resource.objects.get(type="ec2.VPC", aws_owned=False))
    adopt(row("ec2.SecurityGroup", "tf-web"))
    text = removed_blocks_of(upload())
    assert (
        '# Delete resource "aws_vpc" "main".\n'
        "# These stay, and depend on it:\n"
        "#   aws_alb_target_group.web\n"
        "#   aws_internet_gateway.main\n"
        "#   aws_route.out\n"
        "#   aws_route_table.public\n"
        "# Write data.aws_vpc.main for aws_vpc.main, and put this where the block was,\n"
        "# with the block's own provider and region lines, if it has any:\n"
        '#   data "aws_vpc" "main" {\n'
        f'#     id = "{vpc.identifier}"\n'
        "#   }\n"
        "removed {\n"
    ) in text
    assert '# Delete resource "aws_security_group" "web".\nremoved {' in text


def test_other_providers_data_sources_and_outputs_count_as_dependents():
    (app,) = adopt(role("app"))
    state = upload(
        state_of(
            block("aws_iam_role", {"arn": app.arn}),
            block("aws_iam_role", {"name": "unrelated"}, mode="data"),
            block("aws_iam_policy_document", {"json": f'{{"AWS": ["{app.arn}"]}}'}, mode="data"),
            needing("kubernetes_service_account", "aws_iam_role.this"),
            outputs={"roles": {"value": {"app": app.arn}}, "longer": {"value": f"{app.arn}-2"}},
        )
    )
    found = going(state)["aws_iam_role.this"]
    assert found.dependents == [
        "data.aws_iam_policy_document.this",
        "kubernetes_service_account.this",
        "output.roles",
    ]
    assert found.stand_in.reference == "data.aws_iam_role.this_adopted"


def test_a_type_without_a_data_source_says_so():
    (app,) = adopt(role("app"))
    policy = block("aws_iam_role_policy", {"id": "app:p", "role": "app", "name": "p"})
    blocks = [
        block("aws_iam_role", {"arn": app.arn}),
        policy,
        needing("time_sleep", "aws_iam_role_policy.this"),
    ]
    text = removed_blocks_of(upload(state_of(*blocks)))
    assert "No data source can stand in for it. Replace each use of aws_iam_role_policy.this" in text


@pytest.mark.parametrize(
    ("places", "code", "argument", "values"),
    [
        ([("", 0), ("", 1)], 'aws_iam_role_this = [{ name = "r0" }, { name = "r1" }]', "", 0),
        ([("module.a", "x\n${y}"), ("module.a", "z")], '"x\\n$${y}" = { name = "r0" }', "", 0),
        (
            [("module.a[0]", None), ("module.a[1]", None)],
            "name = var.aws_iam_role_this.name",
            'aws_iam_role_this = { 0 = { name = "r0" }, 1 = { name = "r1" } }[count.index]',
            0,
        ),
        (
            [('module.a["p"].module.b', 0), ('module.a["q"].module.b', 0)],
            "length(var.aws_iam_role_this)",
            "",
            2,
        ),
    ],
)
def test_a_stand_in_has_the_instances_of_its_block(places, code, argument, values, viewer):
    blocks = [
        block("aws_iam_role", module=module)
        | {"instances": [{"index_key": key, "attributes": {"arn": adopt(role(f"r{at}"))[0].arn}}]}
        for at, (module, key) in enumerate(places)
    ]
    name = ".".join([*filter(None, [without_keys(places[0][0])]), "aws_iam_role.this"])
    state = upload(state_of(*blocks, needing("time_sleep", name)))
    stand_in = going(state)[name].stand_in
    assert code in stand_in.code
    assert (stand_in.module_argument, len(stand_in.values)) == (argument, values)
    url = "/owners/board/let-go/?owner=terraform&stack=terraform"
    assert "data.aws_iam_role.this" in viewer.get(url).text
    assert let_go(viewer.get(f"{url}&download=1").text) == [name]


def test_every_data_source_takes_values_that_the_inventory_has():
    types = {rtype.crossplane.terraform: rtype for rtype in all_types() if rtype.crossplane}
    assert len(data_sources()) > 100
    for name, arguments in data_sources().items():
        rtype = types[name]
        known = {
            "name",
            "identifier",
            *(f"keys.{key}" for key in rtype.keys),
            *["arn"] * bool(rtype.read.arn),
        }
        assert set(arguments.values()) <= known, name
