"""Sweeps the real CRDs with canaries.

What must be hidden is not asked of the rule. It is read from each field's description, from botocore's
model, and from the form of the value.
"""

import base64
import json
import random
import re
from functools import cache

import jsonschema
import pytest

from adoptui.catalog import all_types, get_type
from adoptui.catalog.handover import marks_named, marks_of
from adoptui.mechanisms import fields
from adoptui.mechanisms.secrecy import is_secret_name
from adoptui.sandbox.kinds import ack_kind, crossplane_kinds
from tests.handover.sensitive import is_sensitive
from tests.upstream import real_crds

DEEPEST = 8
FORMATS = {"byte": "[A-Za-z0-9+/]*=*", "date-time": r"\d{4}-.*"}
# What the first words of a description call a field that can hold a secret.
DESCRIBED = re.compile(
    r"^\W*([\w-]+ ){0,6}?(command|entry ?point|script|arguments|user data|payload|environment variables?"
    r"|password|SQL (statement|query)|source code|function code|URL|JSON text|Amazon States Language"
    r"|secret value|(message|request) body)\b(?! (length|polic|format|version))",
    re.IGNORECASE,
)
NAMED = re.compile(
    r"\b(ARNs?|names?|IDs?|identifiers?|type|whether|Valid values|image|S3|queue)\b", re.IGNORECASE
)
IDENTIFIES = re.compile(r"(name|id|arn|subnet|securitygroup)s?$|tags?($|\.)", re.IGNORECASE)
REFERS = re.compile(r"(Refs?|Selector)$")
FREE_TEXT = re.compile(r"tag|description|comment|polic", re.IGNORECASE)
ORDINARY = """
    sqs.Queue sqs.QueuePolicy sns.Topic s3.Bucket s3.BucketPolicy kms.Key kms.Alias iam.Role iam.Policy
    iam.User iam.RolePolicy iam.OpenIDConnectProvider ec2.VPC ec2.Subnet ec2.SecurityGroup ec2.RouteTable
    ec2.VPCEndpoint dynamodb.Table ecr.Repository efs.FileSystem cloudwatchlogs.LogGroup elbv2.TargetGroup
    elbv2.LoadBalancer route53.HostedZone route53.RecordSet ecs.Cluster eks.Cluster eks.Nodegroup
    applicationautoscaling.ScalingPolicy secretsmanager.Secret kinesis.Stream
"""
# Their descriptions mention a URL or a command, and they hold a name, a path or a choice.
MISREAD = re.compile(
    r"(Version|S3Path|Sha256|SHA256|sourceCodeHash|allowedQueryParameters|allowOrigins|matchAllValue)$"
    r"|OpenIDConnectProvider url$|Function handler$"
)


@cache
def schemas(service):
    """Every served version of each kind, for both controllers."""
    types = [rtype for rtype in all_types() if rtype.service == service]
    crds = {crd["metadata"]["name"]: crd for crd in real_crds(types)}
    found = []
    for rtype in types:
        kinds = [("ack", ack_kind(rtype))] if rtype.ack.plural else []
        for controller, kind in kinds + [("crossplane", kind) for kind in crossplane_kinds(rtype)]:
            for version in crds[f"{kind.plural}.{kind.group}"]["spec"]["versions"]:
                spec = version["schema"]["openAPIV3Schema"]["properties"]["spec"]
                found.append(
                    (rtype, controller, spec if controller == "ack" else spec["properties"]["forProvider"])
                )
    return found


def planted(schema, text, path=(), description=""):
    """A value with every field set. `text` makes each text from its path, schema and description."""
    description = schema.get("description", description)
    if schema.get("type") == "array":
        count = 2 if schema["items"].get("type") == "string" else 1
        return [planted(schema["items"], text, path, description) for _ in range(count)]
    if "properties" in schema:
        return {
            name: planted(inner, text, (*path, name))
            for name, inner in schema["properties"].items()
            if len(path) < DEEPEST and not REFERS.search(name)
        }
    if isinstance(inner := schema.get("additionalProperties"), dict):
        return {"name": planted(inner, text, path, description)}
    if schema.get("type") == "string":
        return (
            "2026-01-01T00:00:00Z" if schema.get("format") == "date-time" else text(path, schema, description)
        )
    return {"integer": 1, "number": 1, "boolean": True}.get(schema.get("type"), {})


def sweep(rtype, controller, schema, form="{}"):
    """The redacted state, and the path and description of each canary that it still shows."""
    seed, canaries = random.Random(rtype.name), {}

    def canary(path, field, description):
        token = f"c{seed.getrandbits(64):016x}"
        value = (
            base64.b64encode(token.encode()).decode() if field.get("format") == "byte" else form.format(token)
        )
        canaries[value] = ".".join(path), description
        return value

    state = fields.redacted(planted(schema, canary), marks_of(rtype, controller))
    shown = set(re.findall(r'"([^"]*)"', json.dumps(state)))
    return state, [canaries[value] for value in canaries if value in shown]


def is_reference(path, marks):
    return path.rpartition(".")[0] in marks.unreadable


def can_hold_a_secret(rtype, path, description):
    sentence = re.split(r"\.\s", " ".join(description.split()))[0]
    if IDENTIFIES.search(path):
        return False
    return is_sensitive(rtype, path) or bool(DESCRIBED.search(sentence) and not NAMED.search(sentence))


def broken_rules(node, schema):
    """Of Kubernetes' own, which JSON Schema does not know."""
    if isinstance(node, list):
        if schema.get("x-kubernetes-list-type") == "set" and len(set(node)) < len(node):
            yield node
        for item in node:
            yield from broken_rules(item, schema["items"])
    elif isinstance(node, dict):
        for name, inner in node.items():
            yield from broken_rules(
                inner, schema.get("properties", {}).get(name) or schema["additionalProperties"]
            )
    elif (form := FORMATS.get(schema.get("format"))) and not re.fullmatch(form, node):
        yield node


@pytest.mark.usefixtures("upstream")
@pytest.mark.parametrize("service", sorted({rtype.service for rtype in all_types()}))
def test_no_canary_is_shown_and_what_is_left_is_valid(service):
    leaks = set()
    for rtype, controller, schema in schemas(service):
        marks = marks_of(rtype, controller)
        state, shown = sweep(rtype, controller, schema)
        leaks |= {
            f"{rtype.name} {path}"
            for path, description in shown
            if can_hold_a_secret(rtype, path, description) and not is_reference(path, marks)
        }
        _, urls = sweep(rtype, controller, schema, "https://hooks.example.com/{}")
        leaks |= {
            f"{rtype.name} {path} as a URL"
            for path, _ in urls
            if not (FREE_TEXT.search(path) or is_reference(path, marks) or path in marks.encoded)
        }
        errors = jsonschema.Draft4Validator(schema).iter_errors(state)
        assert [error.message for error in errors if error.validator == "type"] == []
        assert list(broken_rules(state, schema)) == []
    assert sorted(leak for leak in leaks if not MISREAD.search(leak)) == []


@pytest.mark.usefixtures("upstream")
@pytest.mark.parametrize(
    "name",
    [
        *(
            "sqs.Queue",
            "sqs.QueuePolicy",
            "sns.Topic",
            "s3.Bucket",
            "s3.BucketPolicy",
            "kms.Key",
            "kms.Alias",
        ),
        *("iam.Role", "iam.Policy", "iam.User", "iam.RolePolicy", "iam.OpenIDConnectProvider"),
        *(
            "ec2.VPC",
            "ec2.Subnet",
            "ec2.SecurityGroup",
            "ec2.RouteTable",
            "ec2.VPCEndpoint",
            "dynamodb.Table",
        ),
        *(
            "ecr.Repository",
            "efs.FileSystem",
            "cloudwatchlogs.LogGroup",
            "elbv2.TargetGroup",
            "eks.Nodegroup",
        ),
        *("elbv2.LoadBalancer", "route53.HostedZone", "route53.RecordSet", "ecs.Cluster", "eks.Cluster"),
        *("applicationautoscaling.ScalingPolicy", "secretsmanager.Secret", "kinesis.Stream"),
    ],
)
def test_ordinary_kinds_have_no_secret_whatever_is_set(name):
    for rtype, controller, schema in schemas(get_type(name).service):
        if rtype.name == name:
            state = planted(schema, lambda *_: "text")
            assert fields.secret_paths(state, marks_of(rtype, controller)) == []


def test_scans_store_no_field_that_is_secret():
    stored = {
        (rtype.name, name)
        for rtype in all_types()
        for expression in rtype.read.details.values()
        if (plain := re.fullmatch(r"item\.([\w.]+)", expression))
        and (is_secret_name(name := plain[1].rpartition(".")[2]) or is_sensitive(rtype, plain[1]))
        and not IDENTIFIES.search(name)
    }
    own_addresses = {"repositoryUri", "RoutingEndpoint"}
    assert {name for _, name in stored} == {*own_addresses, "Code"}  # of a peering connection's status


@pytest.mark.parametrize(
    ("key", "state"),
    [
        ("ack:ecs.TaskDefinition", {"containerDefinitions": [{"command": ["run", "--key", "hunter2"]}]}),
        ("ack:ecs.TaskDefinition", {"containerDefinitions": [{"entryPoint": ["hunter2"]}]}),
        ("ack:ecs.TaskDefinition", {"containerDefinitions": [{"healthCheck": {"command": ["hunter2"]}}]}),
        ("ack:ecs.TaskDefinition", {"containerDefinitions": [{"dockerLabels": {"description": "hunter2"}}]}),
        (
            "ack:ecs.TaskDefinition",
            {"containerDefinitions": [{"logConfiguration": {"options": {"a": "hunter2"}}}]},
        ),
        ("ack:lambda.Function", {"environment": {"variables": {"name": "hunter2", "key": "hunter2"}}}),
        ("ack:lambda.Function", {"environment": {"variables": {"name": "hunter2", "value": "a"}}}),
        ("ack:eventbridge.Rule", {"targets": [{"input": '{"a": "hunter2"}'}]}),
        ("ack:eventbridge.Rule", {"targets": [{"httpParameters": {"pathParameterValues": ["hunter2"]}}]}),
        ("ack:elbv2.Rule", {"conditions": [{"httpHeaderConfig": {"values": ["hunter2"]}}]}),
        ("ack:sns.Subscription", {"endpoint": "hunter2@example.com"}),
        ("ack:sfn.StateMachine", {"definition": "hunter2"}),
        ("ack:mwaa.Environment", {"airflowConfigurationOptions": {"a": "hunter2"}}),
        ("crossplane:ecs.TaskDefinition", {"containerDefinitions": "hunter2"}),
        # No CRD has these yet.
        ("ack:sqs.Queue", {"hooks": [{"startupScript": "hunter2"}]}),
        ("ack:sqs.Queue", {"alertConfiguration": {"webhookURL": "hunter2"}}),
        ("ack:sqs.Queue", {"sidecar": {"env": [{"name": "A", "value": "hunter2"}]}}),
        ("ack:sqs.Queue", {"extraParameters": {"a": "hunter2"}}),
        ("ack:sqs.Queue", {"notify": "https://example.com/?a=hunter2"}),
        ("ack:future.Kind", {"payload": {"any": {"depth": ["hunter2"]}}}),
    ],
)
def test_these_are_redacted(key, state):
    assert "hunter2" not in str(fields.redacted(state, marks_named(key)))


@pytest.mark.parametrize(
    ("key", "state"),
    [
        ("ack:sns.Subscription", {"endpoint": "arn:aws:sqs:us-east-1:123456789012:orders"}),
        (
            "ack:iam.Role",
            {"description": "See https://wiki/a", "tags": [{"key": "a", "value": "https://a/b"}]},
        ),
        ("ack:iam.Role", {"inlinePolicies": {"run-command": '{"Condition": "https://example.com/*"}'}}),
        ("ack:s3.Bucket", {"cors": {"corsRules": [{"allowedOrigins": ["https://example.com"]}]}}),
        ("ack:rds.DBInstance", {"masterUserPassword": {"name": "db", "key": "password"}}),
        ("ack:ecs.Service", {"taskDefinition": "web:3"}),
        ("ack:elbv2.Listener", {"defaultActions": [{"redirectConfig": {"query": "#{query}"}}]}),
        ("ack:s3.Bucket", {"futureConfiguration": {"status": "Enabled"}}),
        ("crossplane:rds.Instance", {"passwordSecretRef": {"name": "db", "key": "password"}}),
        ("crossplane:sqs.QueuePolicy", {"queueUrl": "https://sqs.us-east-1.amazonaws.com/123456789012/a"}),
    ],
)
def test_these_stay(key, state):
    assert fields.redacted(state, marks_named(key)) == state
