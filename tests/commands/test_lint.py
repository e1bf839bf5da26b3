import json
import sys
from pathlib import Path

import pytest
import yaml

from adoptui.mechanisms import to_yaml
from tests.admission.manifests import ack, adopted_resource, crossplane, fields_of
from tests.support.served import MANAGE
from tests.support.tools import adoptui, run

CLEAN, WARNED, FAULTY = (to_yaml(obj) for obj in (ack(), ack(deletion_policy=None), ack(name="Bad_Name")))
FIXABLE = to_yaml(ack("lambda.Function", '{"name": 1}'))


@pytest.mark.parametrize(("text", "status"), [(CLEAN, 0), (WARNED, 0), (FAULTY, 1), ("a: [", 2)])
def test_the_exit_status(text, status):
    assert adoptui("lint", "-", text=text).returncode == status


def test_a_folder_is_searched_and_one_bad_file_stops_no_other(tmp_path):
    files = {"a/broken.yaml": "a: [", "b/c/faulty.YML": FAULTY, "notes.txt": "a: [", ".git/x.yaml": "a: ["}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    result = adoptui("lint", tmp_path, tmp_path / "absent.yaml")
    *lines, summary = result.stdout.splitlines()
    places = [line.removeprefix(f"{tmp_path}/").partition(": error: ")[0] for line in lines]
    assert places == ["a/broken.yaml:1", "b/c/faulty.YML:4", "absent.yaml:1"]
    assert (result.returncode, summary) == (
        2,
        "1 adoption in 1 file: 3 errors, 0 warnings. --fix corrects 1.",
    )


def test_json_has_the_contracts_shape():
    report = json.loads(adoptui("lint", "--format", "json", text=f"{FAULTY}---\n{WARNED}").stdout)
    (error,), (warning,) = report["errors"], report["warnings"]
    assert (error["code"], error["field"], error["file"], error["line"]) == (
        "invalid_name",
        "metadata.name",
        "<stdin>",
        4,
    )
    assert error["message"].endswith(error["fix"])
    assert warning["code"] == "would_delete"


def test_a_fix_keeps_the_files_encoding_permissions_and_links(tmp_path):
    real, link = tmp_path / "real.yaml", tmp_path / "link.yaml"
    real.write_bytes(f"\ufeff{FIXABLE}".encode("utf-16-be"))
    real.chmod(0o640)
    link.symlink_to(real)
    assert adoptui("lint", link).returncode == 1
    assert adoptui("lint", link, "--fix").returncode == 0
    assert fields_of(yaml.safe_load(real.read_bytes().decode("utf-16-be"))) == {"name": "1"}
    assert (link.is_symlink(), real.stat().st_mode & 0o777, len(list(tmp_path.iterdir()))) == (True, 0o640, 2)


def test_a_fix_of_standard_input_is_a_filter():
    result = adoptui("lint", "--fix", "-", text=FIXABLE)
    assert fields_of(yaml.safe_load(result.stdout)) == {"name": "1"}
    assert "[value_corrected]" in result.stderr


def test_convert_prints_unless_told_to_write(tmp_path):
    path = tmp_path / "old.yaml"
    path.write_text(to_yaml(adopted_resource()))
    printed = adoptui("convert", path)
    assert (printed.returncode, yaml.safe_load(printed.stdout)["kind"]) == (0, "Bucket")
    assert "AdoptedResource" in path.read_text()
    assert adoptui("convert", "--write", path).stdout == ""
    assert path.read_text() == printed.stdout


def test_lint_needs_no_django_database_or_cloud_client(monkeypatch):
    monkeypatch.setenv("ADOPTUI_DATA_DIR", "/dev/null/data")
    result = run([sys.executable, "-X", "importtime", MANAGE[1], "lint"], CLEAN)
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert (result.returncode, "adoptui" in imported) == (0, True)
    assert imported & {"django", "boto3", "botocore", "kubernetes", "celery"} == set()


def test_the_pre_commit_hook_runs_the_command(tmp_path):
    (hook,) = yaml.safe_load(Path(MANAGE[1]).with_name(".pre-commit-hooks.yaml").read_text())
    (tmp_path / "a.yaml").write_text(FAULTY)
    program, *arguments = hook["entry"].split()
    assert (program, adoptui(*arguments, tmp_path / "a.yaml").returncode) == ("adoptui", 1)


def test_a_kustomize_patch_is_neither_judged_nor_given_defaults(tmp_path):
    patch = to_yaml(crossplane(managementPolicies=None, parameters={"region": None}))
    (tmp_path / "patches").mkdir()
    (tmp_path / "patches" / "name.yaml").write_text(patch)
    (tmp_path / "kustomization.yaml").write_text(
        "patches:\n- path: patches/name.yaml\n- patch: |\n    a: b\n"
    )
    assert adoptui("lint", "--fix", tmp_path / "patches" / "name.yaml").returncode == 0
    assert (tmp_path / "patches" / "name.yaml").read_text() == patch


REPOSITORY = {
    "apps/my app/queue.yaml": FAULTY.replace("Bad_Name", "'[a](b){0}'"),
    "apps/bucket.yaml": WARNED,
    "chart/Chart.yaml": "name: shop",
    "chart/templates/bucket.yaml": FAULTY.replace("shop-assets", "{{ .Values.name }}"),
    "chart/values.yaml": "a: 1\na: 2",
    "site/tsconfig.json": '{\n  // a comment: yes\n  "a": 1\n}',
    "site/node_modules/a.yaml": "a: [",
    "playbook.yml": "{% if a %}\nb: c\n{% endif %}",
    "fixtures/broken.yaml": "a: [",
}


@pytest.fixture
def repository(tmp_path, monkeypatch):
    for name, text in REPOSITORY.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_whole_repository_is_checked_and_what_was_skipped_is_named(repository):
    result = adoptui("lint", ".", "--exclude", "fixtures/", "--exclude", "queue.y*")
    *lines, summary = result.stdout.splitlines()
    skipped = {line.partition(":")[0] for line in lines if ": skipped: " in line}
    assert skipped == {
        "chart/templates/bucket.yaml",
        "chart/values.yaml",
        "site/tsconfig.json",
        "playbook.yml",
    }
    assert (result.returncode, summary) == (0, "1 adoption in 2 files: 0 errors, 1 warning. Skipped 4.")


def test_an_unreadable_file_is_an_error_if_it_was_named_or_may_hold_an_adoption(repository):
    (repository / "apps" / "twice.yaml").write_text(f"{CLEAN}kind: Bucket\n")
    report = json.loads(adoptui("lint", "--format=json", "apps", "chart", "chart/values.yaml").stdout)
    unread = [error["file"] for error in report["errors"] if error["code"] == "duplicate_key"]
    assert unread == ["apps/twice.yaml", "chart/values.yaml"]
    assert [each["file"] for each in report["skipped"]] == ["chart/templates/bucket.yaml"]


def test_sarif_places_each_finding_by_its_path_in_the_repository(repository):
    result = adoptui("lint", "--format", "sarif", repository / "apps", "./chart/templates")
    log = json.loads(result.stdout)
    (sarif,) = log["runs"]
    places = [each["locations"][0]["physicalLocation"] for each in sarif["results"]]
    assert [(place["artifactLocation"]["uri"], place["region"]["startLine"]) for place in places] == [
        ("apps/bucket.yaml", 5),
        ("apps/my%20app/queue.yaml", 4),
    ]
    rules = [rule["id"] for rule in sarif["tool"]["driver"]["rules"]]
    assert [(each["level"], each["ruleId"], rules[each["ruleIndex"]]) for each in sarif["results"]] == [
        ("warning", "would_delete", "would_delete"),
        ("error", "invalid_name", "invalid_name"),
    ]
    assert '"[a] (b){{0}}"' in sarif["results"][1]["message"]["text"]
    assert len(sarif["invocations"][0]["toolExecutionNotifications"]) == 1
    assert (result.returncode, log["version"]) == (1, "2.1.0")
