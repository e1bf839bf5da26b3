"""Strings stay strings through our YAML, the real kustomize and the real kubectl."""

from dataclasses import replace

from hypothesis import example, given, settings
from hypothesis import strategies as st

from adoptui.catalog import get_type
from adoptui.manifests.linting import fix
from adoptui.mechanisms import Destination, get_mechanism, to_yaml
from adoptui.sandbox import UNATTENDED_LABEL
from tests.admission.manifests import adopted_resource, fields_of
from tests.mechanisms.resources import bucket
from tests.support.properties import seeded
from tests.support.tools import Kubectl, kustomize_build

KNOWN_TRAPS = [
    "012345678901",
    "1",
    "1e3",
    "no",
    "null",
    "0o17",
    "2024-01-01",
    "2024-1-1",
    "y",
    "N",
    "on",
    "~",
    "0X1F",
    "1_000",
    "089",
    "12e03",
    ".5",
    "-.inf",
    "1.10",
]
lookalikes = st.one_of(
    st.from_regex(r"[-+]?[0-9_]{1,13}(\.[0-9]{0,3})?([eE][-+]?[0-9]{1,2})?", fullmatch=True),
    st.from_regex(
        r"0[xXoObB][0-9a-fA-F]{1,6}|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}|[0-9]{1,2}:[0-9]{2}", fullmatch=True
    ),
    st.from_regex(r"(?ai:y|n|yes|no|on|off|true|false|null|\.nan|\.inf)", fullmatch=True),
)
punctuation = st.text("ab1 :#'\"{}[],&*!|>%@=<?-\\é", min_size=1, max_size=8)
few_batches = settings(seeded, max_examples=4)


def batches(texts):
    return st.lists(texts, min_size=25, max_size=25)


def through_the_tools(text, sandbox, folder):
    (folder / "all.yaml").write_text(text, encoding="utf-8")
    (folder / "kustomization.yaml").write_text("resources: [all.yaml]\nsortOptions: {order: fifo}\n")
    for route in (text, kustomize_build(folder)):
        yield Kubectl(sandbox, "default").create(route, "--dry-run=server")[0]


@few_batches
@given(batches(lookalikes | punctuation))
@example([*KNOWN_TRAPS, "=", "1:30", "<<"])
def test_identifiers_in_the_manifests_that_adoptui_writes(sandbox, tmp_path, names):
    mechanisms = [get_mechanism(m, "namespaced") for m in ("ack", "ack-adopted-resource", "crossplane")]
    manifests = [
        mechanism.manifest(
            bucket(name),
            replace(mechanism.kinds(get_type("s3.Bucket"))[0], version=version),
            Destination(f"b{index}", labels={UNATTENDED_LABEL: ""}),
        )
        for index, name in enumerate(names)
        for mechanism, version in zip(mechanisms, ("v1alpha1", "v1alpha1", "v1beta1"), strict=True)
    ]
    for created in through_the_tools(to_yaml(*manifests), sandbox, tmp_path):
        assert [fields_of(obj)["name"] for obj in created[0::3]] == names
        assert [obj["spec"]["aws"]["nameOrID"] for obj in created[1::3]] == names
        assert [
            obj["metadata"]["annotations"]["crossplane.io/external-name"] for obj in created[2::3]
        ] == names


@few_batches
@given(batches(lookalikes))
@example(KNOWN_TRAPS)
def test_identifiers_written_without_quotes_and_then_fixed(sandbox, tmp_path, names):
    template = to_yaml(adopted_resource(nameOrID="NAME"))
    written = "---\n".join(
        template.replace("example", f"a{i}").replace("NAME", n) for i, n in enumerate(names)
    )
    for created in through_the_tools(fix(written).text, sandbox, tmp_path):
        assert [obj["spec"]["aws"]["nameOrID"] for obj in created] == names
