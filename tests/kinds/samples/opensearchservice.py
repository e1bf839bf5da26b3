from datetime import UTC, datetime

from tests.aws.account import ACCOUNT
from tests.kinds.registry import PAIRS, generated, on_moto

generated("opensearchservice.VPCEndpoint", VpcEndpointId="aos-0a1b2c3d4e5f", VpcEndpointOwner=ACCOUNT)


@on_moto("opensearchservice.Domain", StartAt=datetime(2026, 1, 1, tzinfo=UTC))
def domain(aws):
    aws("opensearch").create_domain(DomainName="search", EngineVersion="OpenSearch_2.19", TagList=PAIRS)
    return "search"
