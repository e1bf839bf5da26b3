"""Reads the tags of a hundred resources in one call to the Resource Groups Tagging API."""

from collections import defaultdict

from adoptui.aws.errors import AwsError
from adoptui.aws.reader import Reader
from adoptui.catalog import GLOBAL, AwsResource, ResourceType
from adoptui.catalog.reading import BULK_TAGS, Context, read_tags

SERVICE = "tag"
MAX_IN_A_CALL = 100
FEWEST_WORTH_A_CALL = 5

Found = tuple[AwsResource, Context]


def batches(found: list[Found]) -> tuple[list[list[Found]], list[Found]]:
    """The batches, then the resources that are read one by one."""
    by_region: defaultdict[str, list[Found]] = defaultdict(list)
    for entry in sorted(found, key=lambda entry: entry[0].arn):
        by_region[entry[0].region if entry[0].arn else GLOBAL].append(entry)
    rest = by_region.pop(GLOBAL, [])
    full = []
    for entries in by_region.values():
        if len(entries) < FEWEST_WORTH_A_CALL:
            rest += entries
        else:
            full += [entries[at : at + MAX_IN_A_CALL] for at in range(0, len(entries), MAX_IN_A_CALL)]
    return full, rest


def read(reader: Reader, rtype: ResourceType, arns: list[str], context: Context) -> dict[str, dict[str, str]]:
    """By ARN, less the untagged. Empty tells nothing: the API is silent on types that it does not cover."""
    try:
        mappings = reader.whole(rtype, BULK_TAGS, {**context, "arns": arns}) or []
    except AwsError:
        return {}
    asked = set(arns)
    return {m["ResourceARN"]: read_tags(m.get("Tags")) for m in mappings if m.get("ResourceARN") in asked}
