"""An inventory, and Terraform states for it."""

import json
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from adoptui.audit.actors import Actor
from adoptui.catalog import AwsResource, get_type
from adoptui.inventory.models import Account, Resource
from adoptui.inventory.store import store_one
from adoptui.owners.models import Ownership
from adoptui.owners.terraform.states import upload_state
from tests.web.rows import make_adoption

ESTATE = Path(__file__).with_name("estate")
REAL_STATE = (ESTATE / "terraform.tfstate").read_bytes()
SHOP, OTHER = "123456789012", "210987654321"


def account_of(account_id=SHOP):
    defaults = {"account_id": account_id, "partition": "aws", "regions": ["us-east-1"]}
    return Account.objects.get_or_create(name="shop" if account_id == SHOP else "other", defaults=defaults)[0]


def scan_estate():
    for fields in json.loads((ESTATE / "scanned.json").read_text()):
        store_one(account_of(), AwsResource(**fields))


def found(type_name, name, account_id=SHOP, region="us-east-1", arn="", tags=None, aws_owned=False, **keys):
    identity = {get_type(type_name).identifier_key: name, **keys}
    resource = AwsResource(type_name, account_id, region, arn, name, identity, tags=tags, aws_owned=aws_owned)
    return store_one(account_of(account_id), resource)


def role(name, account_id=SHOP, **fields):
    return found("iam.Role", name, account_id, "global", f"arn:aws:iam::{account_id}:role/{name}", **fields)


def adopt(*rows, mechanism="ack"):
    for resource in rows:
        make_adoption(resource, mechanism=mechanism)
    return rows


def row(type_name, name):
    return Resource.objects.get(type=type_name, name=name)


def block(type_name, *instances, name="this", provider="aws", **fields):
    """Each instance is its attributes; several get the keys 0, 1 and so on."""
    keyed = [
        {"attributes": attributes, **({"index_key": at} if len(instances) > 1 else {})}
        for at, attributes in enumerate(instances)
    ]
    return {
        "mode": "managed",
        "type": type_name,
        "name": name,
        "provider": provider,
        "instances": keyed,
        **fields,
    }


def state_of(*blocks, **fields):
    return json.dumps({"version": 4, "lineage": "abc", "serial": 1, "resources": blocks, **fields}).encode()


def file_of(content=REAL_STATE, name="terraform.tfstate"):
    return SimpleUploadedFile(name, content)


def upload(content=REAL_STATE, **options):
    return upload_state(actor=Actor("tester"), file=file_of(content), **options)


def addresses(resource):
    return list(Ownership.objects.filter(resource=resource).values_list("address", flat=True))
