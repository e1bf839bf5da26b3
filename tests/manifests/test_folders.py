"""adoptui is a guest in a team's folder."""

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from adoptui.core.problems import Refused
from adoptui.manifests import checkout, folders, indexes, layout
from adoptui.manifests.files import Change, ManifestFile, Place, is_inside
from adoptui.manifests.rendering import render, with_indented_policies
from adoptui.mechanisms.kinds import with_value
from tests.support.properties import seeded
from tests.support.tools import kustomize_build

ID = "10a7be5e-e2ba-480a-8c17-031e4bc7040b"
PATH, INDEX = "shop/queue-orders.yaml", "kustomization.yaml"
READ_ONLY = ("metadata", "annotations", "services.k8s.aws/read-only")
ARN = "arn:aws:sqs:us-east-1:123456789012:dead"
POLICY = {
    "Version": "2012-10-17",
    "Statement": [{"Resource": ARN, "Sid": 'a "b" \\ ${aws:username} {é}, [x]'}],
}
OBSERVING = {
    "apiVersion": "sqs.services.k8s.aws/v1alpha1",
    "kind": "Queue",
    "metadata": {
        "name": "orders",
        "labels": {"adoptui/adoption-id": ID},
        "annotations": {READ_ONLY[-1]: "true"},
    },
}
SPEC = {"queueName": "orders", "policy": json.dumps(POLICY, indent=2)}
MANAGING = with_value(OBSERVING, READ_ONLY, None) | {"spec": SPEC}
ADOPT = ManifestFile(path=PATH, obj=OBSERVING)
PROMOTE = ManifestFile(
    path=PATH, obj=MANAGING, changes=[Change(path=READ_ONLY, is_forced=True), Change(path=("spec",), to=SPEC)]
)
DEMOTE = ManifestFile(
    path=PATH,
    obj=OBSERVING,
    changes=[Change(path=READ_ONLY, to="true", is_forced=True)],
    only_in_git="Secret.",
)
UNLIST, RELEASE = (ADOPT.model_copy(update={"place": place}) for place in (Place.UNLISTED, Place.ABSENT))
THEIRS = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: theirs\n"
EDITED = f"""\
# Ask the shop team.
kind: Queue
apiVersion: sqs.services.k8s.aws/v1alpha1
metadata:
    annotations:
        owner: shop   # since the start
        services.k8s.aws/read-only: 'true'  # for now
    labels: {{adoptui/adoption-id: {ID}}}
    name: orders
"""


def after(files, *manifests):
    contents = {path: text.encode() if isinstance(text, str) else text for path, text in files.items()}
    update = folders.update(contents, manifests)
    merged = contents | update.writes
    left = {path: data for path, data in merged.items() if data is not None or path not in update.writes}
    return {path: data and data.decode() for path, data in left.items()}, update.outcomes[-1].result


def listing(*paths):
    return indexes.new(paths)


def test_an_empty_folder_gets_a_kustomization_that_outlasts_its_last_file():
    files, result = after({}, ADOPT)
    assert (files, result) == ({PATH: ADOPT.text, INDEX: listing(PATH)}, "written")
    assert after(files, ADOPT) == (files, "unchanged")
    assert after(files, PROMOTE) == (files | {PATH: PROMOTE.text}, "written")
    assert after(files, UNLIST)[0] == files | {INDEX: listing()}
    assert after(files, RELEASE) == ({INDEX: listing()}, "removed")


def test_a_folder_that_flux_reads_whole_gets_no_kustomization_that_would_prune_the_rest():
    files, _ = after({"theirs.yaml": THEIRS}, ADOPT)
    assert files.keys() == {"theirs.yaml", PATH}
    assert after(files, UNLIST)[0] == {"theirs.yaml": THEIRS}
    assert after({PATH: ADOPT.text}, RELEASE)[0] == {INDEX: listing()}


@pytest.mark.parametrize(
    "index",
    [
        "resources:\n    # first\n    - z.yaml  # last\n\n    - ./a.yaml\n# end\nnamespace: x\n",
        "\ufeffresources:\r\n- z.yaml\r\npatches: []",
        "resources:\n- z.yaml",
        "resources: []  # none yet\nkind: Kustomization\n",
    ],
)
def test_a_kustomization_only_gains_and_loses_its_one_line(index):
    files, _ = after({INDEX: index}, ADOPT)
    assert PATH in indexes.listed(files[INDEX])
    restored = after(files, RELEASE)[0][INDEX]
    assert restored == index or (sorted(restored.split()) == sorted(index.split()) and "[]  #" in index)


@pytest.mark.parametrize("index", ["resources: [a.yaml]\n", "kind: Kustomization\n", "resources:\n"])
def test_any_other_form_of_the_list_is_added_to(index):
    files, _ = after({INDEX: index}, ADOPT)
    assert indexes.listed(files[INDEX]) == indexes.listed(index) | {PATH}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_edited_file_is_found_where_it_was_moved_and_keeps_every_other_line(newline):
    moved, text = "team/all.yml", (THEIRS + "---\n" + EDITED).replace("\n", newline)
    start = {moved: text, "team/kustomization.yaml": listing("all.yml"), INDEX: listing("team")}
    files, result = after(start, PROMOTE)
    assert (result, files.keys(), list(yaml.safe_load_all(files[moved]))[1]["spec"]) == (
        "merged",
        start.keys(),
        SPEC,
    )
    lost = set(text.splitlines(keepends=True)) - set(files[moved].splitlines(keepends=True))
    assert (lost, "# for now" in files[moved]) == (
        {f"        {READ_ONLY[-1]}: 'true'  # for now{newline}"},
        True,
    )
    assert files[moved].count("\n") == files[moved].count(newline)
    assert after(files, PROMOTE) == (files, "unchanged")
    assert list(filter(None, yaml.safe_load_all(after(files, RELEASE)[0][moved]))) == [yaml.safe_load(THEIRS)]


def test_a_demotion_leaves_the_values_that_only_git_has_and_a_release_leaves_the_edited_file():
    own = EDITED.replace(f"        {READ_ONLY[-1]}: 'true'  # for now\n", "") + "spec: {token: hunter2}\n"
    files, _ = after({PATH: own, INDEX: listing(PATH)}, DEMOTE)
    assert files[PATH].replace(f'        {READ_ONLY[-1]}: "true"\n', "") == own != files[PATH]
    assert after(files, RELEASE)[0] == files | {INDEX: listing()}


@pytest.mark.parametrize(
    ("files", "manifest"),
    [
        ({PATH: EDITED + "spec: {queueName: other}\n"}, PROMOTE),
        ({PATH: EDITED + "spec: [\n"}, PROMOTE),
        ({PATH: json.dumps(OBSERVING)}, PROMOTE),
        ({PATH: EDITED, "copy.yaml": EDITED}, PROMOTE),
        ({"a.yaml": EDITED.replace("name: orders", "name: mine")}, PROMOTE),
        ({PATH: EDITED}, UNLIST),
        ({PATH: EDITED}, PROMOTE.model_copy(update={"changes": PROMOTE.changes[:1]})),
        ({PATH: THEIRS}, ADOPT),
        ({"shop": None}, ADOPT),
        ({f"{PATH}/inner.txt": None}, ADOPT),
        ({INDEX: "resources: {a: b}\n"}, ADOPT),
        ({INDEX: None}, ADOPT),
        ({}, DEMOTE),
    ],
)
def test_what_would_be_lost_is_a_conflict_and_nothing_is_written(files, manifest):
    assert after(files, manifest) == (files, "conflict")


@pytest.mark.parametrize("separators", [(",", ":"), (", ", ": ")])
def test_policies_are_indented_and_name_their_crs_and_an_inline_one_keeps_its_very_text(tmp_path, separators):
    text = json.dumps(POLICY, separators=separators, ensure_ascii=False)
    obj = with_indented_policies(
        OBSERVING | {"spec": {"policy": text, "inline": {"a": text}, "target": [ARN]}}
    )
    rendered = render(obj, {ARN: "Queue shop/dead"})
    assert (max(map(len, rendered.splitlines())) < 90, rendered.count("  # Queue shop/dead\n")) == (True, 3)
    (tmp_path / "one.yaml").write_text(rendered)
    (tmp_path / INDEX).write_text(listing("one.yaml"))
    built = yaml.safe_load(kustomize_build(tmp_path))["spec"]
    assert (built["inline"]["a"], json.loads(built["policy"]), built) == (text, POLICY, obj["spec"])


@settings(seeded, max_examples=200)
@given(
    st.text(), st.sampled_from(["{name}.yaml", "{namespace}/{address}/{name}{name}{name}{name}{name}.yml"])
)
def test_no_value_leaves_the_folder_or_breaks_out_of_a_file(text, template):
    path = layout.path_for(template, dict.fromkeys(layout.PLACEHOLDERS, text))
    assert (is_inside(path), path.count("/"), max(map(len, path.split("/"))) < 220) == (
        True,
        template.count("/"),
        True,
    )
    policy = json.dumps({"Statement": text}, ensure_ascii=False)
    obj = OBSERVING | {"spec": {"a": text, "b": {"c": policy}}}
    assert yaml.safe_load(ManifestFile(path=path, title=text, obj=obj, names={text: text}).text) == obj


@pytest.mark.parametrize(
    "template", ["../{name}.yaml", "/{name}.yaml", ".git/{name}.yaml", "{name}", "all.yaml", "{nam}.yaml"]
)
def test_a_bad_template_is_refused(template):
    assert [error.field for error in layout.template_errors(template)] == ["file_template"]


def test_a_pull_follows_no_link_and_takes_no_path_that_leaves_the_folder(tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (folder := tmp_path / "checkout").mkdir()
    (folder / "shop").symlink_to(outside)
    file = ADOPT.model_dump(mode="json")
    assert [outcome.result for outcome in checkout.pull(folder, {"files": [file]})] == ["conflict"]
    with pytest.raises(Refused):
        checkout.pull(folder, {"files": [file | {"path": "../outside/x.yaml"}]})
    assert list(outside.iterdir()) == []
