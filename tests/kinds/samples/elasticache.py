from tests.aws.account import PASSWORD
from tests.kinds.registry import PAIRS, arn, generated, on_moto
from tests.kinds.samples.ec2 import subnet_id

generated("elasticache.CacheParameterGroup", ARN=arn("elasticache", "parametergroup:example"))
generated("elasticache.ServerlessCache", ARN=arn("elasticache", "serverlesscache:example"))
generated("elasticache.ServerlessCacheSnapshot", ARN=arn("elasticache", "serverlesscachesnapshot:example"))
generated("elasticache.UserGroup", ARN=arn("elasticache", "usergroup:example"))


@on_moto("elasticache.CacheCluster")
def cluster(aws):
    aws("elasticache").create_cache_cluster(
        CacheClusterId="pages", Engine="redis", CacheNodeType="cache.t3.micro", NumCacheNodes=1, Tags=PAIRS
    )
    return "pages"


@on_moto("elasticache.ReplicationGroup", generated=["DescribeCacheClusters"])  # moto makes no members
def replication_group(aws):
    aws("elasticache").create_replication_group(
        ReplicationGroupId="carts",
        ReplicationGroupDescription="shop",
        Engine="redis",
        CacheNodeType="cache.t3.micro",
        NumCacheClusters=2,
        CacheSubnetGroupName=aws.sample("elasticache.CacheSubnetGroup").name,
        Tags=PAIRS,
    )
    return "carts"


@on_moto("elasticache.CacheSubnetGroup")
def subnet_group(aws):
    aws("elasticache").create_cache_subnet_group(
        CacheSubnetGroupName="private",
        CacheSubnetGroupDescription="shop",
        SubnetIds=[subnet_id(aws)],
        Tags=PAIRS,
    )
    return "private"


@on_moto("elasticache.Snapshot")
def snapshot(aws):
    source = aws.sample("elasticache.CacheCluster").name
    aws("elasticache").create_snapshot(SnapshotName="kept", CacheClusterId=source, Tags=PAIRS)
    return "kept"


@on_moto("elasticache.User")
def user(aws):
    aws("elasticache").create_user(
        UserId="shop",
        UserName="shop",
        Engine="redis",
        AccessString="on ~* +@all",
        Passwords=[PASSWORD],
        Tags=PAIRS,
    )
    return "shop"
