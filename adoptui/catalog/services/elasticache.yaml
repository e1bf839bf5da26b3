title: ElastiCache
client: elasticache
iam_prefix: elasticache
types:
  CacheCluster:
    title: ElastiCache cluster
    keys:
      cacheClusterID:
        label: Cluster ID
        help: The ID of the ElastiCache cluster.
        read: item.CacheClusterId
    identifier_help: The cluster's ID or ARN.
    arn_pattern: 'elasticache:cluster:(?P<cacheClusterID>[\w-]+)'
    accepts: ['(?P<cacheClusterID>[\w-]+)']
    ignores_case: true
    list: {call: DescribeCacheClusters, result: CacheClusters}
    get:
      call: DescribeCacheClusters
      params: {CacheClusterId: cacheClusterID}
      result: CacheClusters[0]
      absent: [CacheClusterNotFound]
    tags: &tags {call: ListTagsForResource, params: {ResourceName: arn}, result: TagList}
    read:
      arn: item.ARN
      name: item.CacheClusterId
      details: {engine: item.Engine, engineVersion: item.EngineVersion, nodeType: item.CacheNodeType}
      # A replication group makes and removes its own members.
      skip:
        managed: item.ReplicationGroupId
        deleting: contains(['deleting', 'deleted'], item.CacheClusterStatus)
    ack: {plural: cacheclusters, required: [cacheClusterID], spec_required: [cacheClusterID]}
    crossplane:
      group: elasticache
      kind: Cluster
      plural: clusters
      terraform: aws_elasticache_cluster
      external_name: cacheClusterID

  ReplicationGroup:
    title: ElastiCache replication group
    keys:
      replicationGroupID:
        label: Replication group ID
        help: The ID of the ElastiCache replication group.
        read: item.ReplicationGroupId
    identifier_help: The replication group's ID or ARN.
    arn_pattern: 'elasticache:replicationgroup:(?P<replicationGroupID>[\w-]+)'
    accepts: ['(?P<replicationGroupID>[\w-]+)']
    ignores_case: true
    list: {call: DescribeReplicationGroups, result: ReplicationGroups}
    get:
      call: DescribeReplicationGroups
      params: {ReplicationGroupId: replicationGroupID}
      result: ReplicationGroups[0]
      absent: [ReplicationGroupNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.ReplicationGroupId
      details: {engine: item.Engine, nodeType: item.CacheNodeType, description: item.Description}
      skip: {deleting: item.Status == 'deleting'}
    ack: {plural: replicationgroups, required: [replicationGroupID], spec_required: [description, replicationGroupID]}
    crossplane:
      group: elasticache
      kind: ReplicationGroup
      plural: replicationgroups
      terraform: aws_elasticache_replication_group
      external_name: replicationGroupID

  ServerlessCache:
    title: ElastiCache serverless cache
    keys:
      serverlessCacheName:
        label: Cache name
        help: The name of the ElastiCache serverless cache.
        read: item.ServerlessCacheName
    identifier_help: The cache's name or ARN.
    arn_pattern: 'elasticache:serverlesscache:(?P<serverlessCacheName>[\w-]+)'
    accepts: ['(?P<serverlessCacheName>[\w-]+)']
    list: {call: DescribeServerlessCaches, result: ServerlessCaches}
    get:
      call: DescribeServerlessCaches
      params: {ServerlessCacheName: serverlessCacheName}
      result: ServerlessCaches[0]
      absent: [ServerlessCacheNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.ServerlessCacheName
      details: {engine: item.Engine, engineVersion: item.FullEngineVersion, status: item.Status}
      skip: {deleting: lower(item.Status) == 'deleting'}
    ack: {plural: serverlesscaches, required: [serverlessCacheName], spec_required: [engine, serverlessCacheName]}
    crossplane:
      group: elasticache
      kind: ServerlessCache
      plural: serverlesscaches
      terraform: aws_elasticache_serverless_cache
      external_name: serverlessCacheName

  CacheParameterGroup:
    title: ElastiCache parameter group
    keys:
      cacheParameterGroupName:
        label: Parameter group name
        help: The name of the ElastiCache parameter group.
        read: item.CacheParameterGroupName
    identifier_help: The parameter group's name or ARN.
    arn_pattern: 'elasticache:parametergroup:(?P<cacheParameterGroupName>[\w.-]+)'
    accepts: ['(?P<cacheParameterGroupName>[\w.-]+)']
    list: {call: DescribeCacheParameterGroups, result: CacheParameterGroups}
    get:
      call: DescribeCacheParameterGroups
      params: {CacheParameterGroupName: cacheParameterGroupName}
      result: CacheParameterGroups[0]
      absent: [CacheParameterGroupNotFound]
    tags: *tags
    read:
      arn: item.ARN
      name: item.CacheParameterGroupName
      details: {family: item.CacheParameterGroupFamily, description: item.Description}
      # A global datastore keeps its own copies of a group.
      skip: {managed: "starts_with(item.CacheParameterGroupName, 'default.') || item.IsGlobal"}
    ack:
      plural: cacheparametergroups
      required: [cacheParameterGroupName]
      spec_required: [cacheParameterGroupFamily, cacheParameterGroupName, description]
    crossplane:
      group: elasticache
      kind: ParameterGroup
      plural: parametergroups
      terraform: aws_elasticache_parameter_group
      external_name: cacheParameterGroupName

  CacheSubnetGroup:
    title: ElastiCache subnet group
    keys:
      cacheSubnetGroupName:
        label: Subnet group name
        help: The name of the ElastiCache subnet group.
        read: item.CacheSubnetGroupName
    identifier_help: The subnet group's name or ARN.
    arn_pattern: 'elasticache:subnetgroup:(?P<cacheSubnetGroupName>[\w.-]+)'
    accepts: ['(?P<cacheSubnetGroupName>[\w.-]+)']
    list: {call: DescribeCacheSubnetGroups, result: CacheSubnetGroups}
    get:
      call: DescribeCacheSubnetGroups
      params: {CacheSubnetGroupName: cacheSubnetGroupName}
      result: CacheSubnetGroups[0]
      absent: [CacheSubnetGroupNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.CacheSubnetGroupName
      details: {vpcID: item.VpcId, description: item.CacheSubnetGroupDescription}
      aws_owned: item.CacheSubnetGroupName == 'default'
    ack:
      plural: cachesubnetgroups
      required: [cacheSubnetGroupName]
      spec_required: [cacheSubnetGroupDescription, cacheSubnetGroupName]
    crossplane:
      group: elasticache
      kind: SubnetGroup
      plural: subnetgroups
      terraform: aws_elasticache_subnet_group
      external_name: cacheSubnetGroupName

  Snapshot:
    title: ElastiCache snapshot
    keys:
      snapshotName:
        label: Snapshot name
        help: The name of the ElastiCache snapshot.
        read: item.SnapshotName
    identifier_help: The snapshot's name or ARN.
    arn_pattern: 'elasticache:snapshot:(?P<snapshotName>[\w.-]+)'
    accepts: ['(?P<snapshotName>[\w.-]+)']
    list: {call: DescribeSnapshots, result: Snapshots}
    get:
      call: DescribeSnapshots
      params: {SnapshotName: snapshotName}
      result: Snapshots[0]
      absent: [SnapshotNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.SnapshotName
      details: {source: item.ReplicationGroupId || item.CacheClusterId, engine: item.Engine, status: item.SnapshotStatus}
      skip:
        managed: item.SnapshotSource == 'automated'
        deleting: item.SnapshotStatus == 'deleting'
    ack: {plural: snapshots, required: [snapshotName], spec_required: [snapshotName]}

  ServerlessCacheSnapshot:
    title: ElastiCache serverless snapshot
    keys:
      serverlessCacheSnapshotName:
        label: Snapshot name
        help: The name of the ElastiCache serverless snapshot.
        read: item.ServerlessCacheSnapshotName
    identifier_help: The snapshot's name or ARN.
    arn_pattern: 'elasticache:serverlesscachesnapshot:(?P<serverlessCacheSnapshotName>[\w.-]+)'
    accepts: ['(?P<serverlessCacheSnapshotName>[\w.-]+)']
    list: {call: DescribeServerlessCacheSnapshots, result: ServerlessCacheSnapshots, absent: [ServiceLinkedRoleNotFoundFault]}
    get:
      call: DescribeServerlessCacheSnapshots
      params: {ServerlessCacheSnapshotName: serverlessCacheSnapshotName}
      result: ServerlessCacheSnapshots[0]
      absent: [ServerlessCacheSnapshotNotFoundFault, ServiceLinkedRoleNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.ServerlessCacheSnapshotName
      details: {cache: item.ServerlessCacheConfiguration.ServerlessCacheName, status: item.Status}
      skip:
        managed: lower(item.SnapshotType) == 'automated'
        deleting: lower(item.Status) == 'deleting'
    ack:
      plural: serverlesscachesnapshots
      required: [serverlessCacheSnapshotName]
      spec_required: [serverlessCacheSnapshotName]
      other_fields:
        serverlessCacheName: {help: The cache that the snapshot was taken of.}
        snapshotType: {help: 'How the snapshot was made, such as manual.'}

  User:
    title: ElastiCache user
    keys:
      userID:
        label: User ID
        help: The ID of the ElastiCache user.
        read: item.UserId
    identifier_help: The user's ID or ARN.
    arn_pattern: 'elasticache:user:(?P<userID>[\w.-]+)'
    accepts: ['(?P<userID>[\w.-]+)']
    list: {call: DescribeUsers, result: Users, absent: [ServiceLinkedRoleNotFoundFault]}
    get:
      call: DescribeUsers
      params: {UserId: userID}
      result: Users[0]
      absent: [UserNotFound, ServiceLinkedRoleNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.UserId
      details: {userName: item.UserName, engine: item.Engine, authentication: item.Authentication.Type}
      skip:
        managed: before_first(item.UserId, '.') == 'default'
        deleting: item.Status == 'deleting'
    ack: {plural: users, required: [userID], spec_required: [accessString, engine, userID, userName]}
    crossplane: {group: elasticache, kind: User, plural: users, terraform: aws_elasticache_user, external_name: userID}

  UserGroup:
    title: ElastiCache user group
    keys:
      userGroupID:
        label: User group ID
        help: The ID of the ElastiCache user group.
        read: item.UserGroupId
    identifier_help: The user group's ID or ARN.
    arn_pattern: 'elasticache:usergroup:(?P<userGroupID>[\w.-]+)'
    accepts: ['(?P<userGroupID>[\w.-]+)']
    list: {call: DescribeUserGroups, result: UserGroups, absent: [ServiceLinkedRoleNotFoundFault]}
    get:
      call: DescribeUserGroups
      params: {UserGroupId: userGroupID}
      result: UserGroups[0]
      absent: [UserGroupNotFound, ServiceLinkedRoleNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.UserGroupId
      details: {engine: item.Engine, status: item.Status}
      skip:
        managed: starts_with(item.UserGroupId, 'default.')
        deleting: item.Status == 'deleting'
    ack: {plural: usergroups, required: [userGroupID], spec_required: [engine, userGroupID]}
    crossplane:
      group: elasticache
      kind: UserGroup
      plural: usergroups
      terraform: aws_elasticache_user_group
      external_name: userGroupID
