import json

from tests.aws.account import PASSWORD
from tests.kinds.registry import PAIRS, generated, on_moto

generated("ssm.ResourceDataSync", SyncType="SyncToDestination")


@on_moto("ssm.Parameter")
def parameter(aws):
    aws("ssm").put_parameter(Name="/shop/database/url", Type="String", Value=PASSWORD, Tags=PAIRS)
    return "/shop/database/url"


@on_moto("ssm.Document")
def document(aws):
    step = {"action": "aws:runShellScript", "name": "login", "inputs": {"runCommand": [f"login {PASSWORD}"]}}
    content = json.dumps({"schemaVersion": "2.2", "description": "Logs in", "mainSteps": [step]})
    aws("ssm").create_document(Name="login", DocumentType="Command", Content=content, Tags=PAIRS)
    return "login"


@on_moto("ssm.PatchBaseline", generated=["GetPatchBaseline", "ListTagsForResource"])
def patch_baseline(aws):
    return aws("ssm").create_patch_baseline(
        Name="servers", OperatingSystem="AMAZON_LINUX_2", ApprovedPatches=["kernel"]
    )["BaselineId"]
