import pytest

from adoptui.adoptions.jobs.worker import advance
from adoptui.adoptions.models import Adoption
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Resource
from tests.web.rows import make_account

FORM = "/adoptions/new/"
POLICY = "DynamoDBReadCapacityUtilization:table/mytable"
BUCKET = {"type": "s3.Bucket", "identifier": "shop-assets"}


@pytest.fixture
def post(operator, account, cluster, namespace):
    def send(url=FORM, **values):
        defaults = {"account": "shop", "cluster": "sandbox", "namespace": namespace, "token": "t"}
        return operator.post(url, defaults | values)

    return send


def choices(response, name):
    return dict(response.context["form"].fields[name].widget.choices)


def test_from_a_row_it_opens_filled_in_and_adopts(operator, post, scan, namespace):
    scan("applicationautoscaling.ScalingPolicy")
    url = f"{FORM}?resource={Resource.objects.get(name=POLICY).pk}"
    assert "dynamodb:table:ReadCapacityUnits" in operator.get(url).text

    page = post(url, adopt="", labels="team = data\r\n\r\ntier=1").url
    adoption = Adoption.objects.get()
    assert adoption.manifest["metadata"]["labels"].items() >= {"team": "data", "tier": "1"}.items()
    advance(adoption.pk)
    assert "Waiting for the controller" in operator.get(page).text
    assert operator.get(FORM).context["form"]["namespace"].value() == namespace


def test_a_preview_shows_the_manifest_and_default_name_and_writes_nothing(post):
    response = post(**BUCKET, region="eu-west-1")
    name = response.context["plan"].manifest["metadata"]["name"]
    assert f'placeholder="{name}"' in response.text
    assert "Ready to adopt with ACK" in response.text
    assert "Its true region is used." in response.text
    assert not Adoption.objects.exists()


def test_an_empty_field_is_an_error_only_once_submitted(post):
    assert post().context["form"].errors == {}
    assert list(post(adopt="").context["form"].errors) == ["identifier"]


def test_a_type_brings_its_keys_with_choices_from_the_inventory_and_the_catalog(post, scan):
    scan("applicationautoscaling.ScalingPolicy")
    response = post(type="applicationautoscaling.ScalingPolicy", identifier="table/mytable")
    groups = choices(response, "additional_keys.serviceNamespace")
    assert groups["In the inventory"] == [("dynamodb", "dynamodb")]
    assert ("kafka", "kafka") in groups["Known to AWS"]
    assert f'<option value="{POLICY}">' in response.text
    assert "Without it, ACK finds no policy" in response.text


def test_keys_left_empty_show_what_aws_filled_in(post):
    page = post(type="applicationautoscaling.ScalingPolicy", identifier="service/blue/web").text
    assert ">ecs (read from AWS)</option>" in page
    assert 'placeholder="web-cpu (read from AWS)"' in page


def test_the_keys_of_the_type_before_are_dropped(post):
    assert post(**BUCKET, **{"additional_keys.cluster": "blue"}).context["plan"].errors == []


def test_a_candidate_settles_an_ambiguous_name(post):
    web = {"type": "ecs.Service", "identifier": "web"}
    _blue, green = post(**web).context["candidates"]
    assert green.difference == "cluster=green"
    response = post(**web, candidate=green.query)
    assert response.context["form"]["additional_keys.cluster"].value() == "green"
    assert response.context["plan"].errors == []


def test_only_installed_mechanisms_are_offered(post, cluster):
    Cluster.objects.update(crds=[crd for crd in cluster.crds if crd.endswith(".aws.upbound.io")])
    assert list(choices(post(**BUCKET), "mechanism")) == ["", "crossplane:cluster"]


def test_cluster_scoped_crossplane_needs_no_namespace(post):
    response = post(**BUCKET, mechanism="crossplane:cluster", namespace="", provider_config="shared")
    assert response.context["plan"].errors == []
    assert response.context["plan"].manifest["spec"]["providerConfigRef"] == {"name": "shared"}


@pytest.mark.parametrize(
    ("field", "typed", "advice"),
    [
        ("name", "adopted_scaling_policy", 'Try "adopted-scaling-policy"'),
        ("namespace", "nowhere", "has no namespace"),
        ("labels", "team", "as key=value"),
        ("labels", "team=a b", "not a valid label value"),
        ("annotations", "a=1\na=2", "given twice"),
    ],
)
def test_a_refused_submit_keeps_what_was_typed_and_marks_the_field(post, field, typed, advice):
    response = post(**BUCKET, adopt="", **{field: typed})
    form = response.context["form"]
    assert list(form.errors) == [field]
    assert advice in form.errors[field][0]
    assert typed in str(form[field])
    assert response.context["plan"].manifest
    assert not Adoption.objects.exists()


def test_a_double_submit_makes_one_adoption_and_a_new_form_is_refused(post):
    assert post(**BUCKET, adopt="").url == post(**BUCKET, adopt="").url
    assert ">this adoption</a>" in post(**BUCKET, adopt="", token="another").text
    assert Adoption.objects.count() == 1


def test_without_a_cluster_the_form_names_the_missing_step(operator):
    make_account()
    assert "No cluster is connected" in operator.get(FORM).text
