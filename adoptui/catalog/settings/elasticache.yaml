# A change that waits for the maintenance window has been made all the same, so PendingModifiedValues is a setting.
CacheCluster:
  describe:
    call: DescribeCacheClusters
    params: {CacheClusterId: cacheClusterID, ShowCacheNodeInfo: '`true`'}
    result: CacheClusters[0]
    absent: [CacheClusterNotFound]
  volatile: [
    CacheClusterStatus, CacheNodes.CacheNodeStatus, CacheNodes.ParameterGroupStatus, CacheNodes.SourceCacheNodeId,
    CacheParameterGroup.CacheNodeIdsToReboot, CacheParameterGroup.ParameterApplyStatus, CacheSecurityGroups.Status,
    ClientDownloadLandingPage, LogDeliveryConfigurations.Message, LogDeliveryConfigurations.Status,
    SecurityGroups.Status]
  steady: [NotificationConfiguration.TopicStatus, PendingModifiedValues]
  references:
    CacheParameterGroup.CacheParameterGroupName: elasticache.CacheParameterGroup
    CacheSubnetGroupName: elasticache.CacheSubnetGroup
    LogDeliveryConfigurations.DestinationDetails.CloudWatchLogsDetails.LogGroup: cloudwatchlogs.LogGroup
    LogDeliveryConfigurations.DestinationDetails.KinesisFirehoseDetails.DeliveryStream: firehose.DeliveryStream
  renamed:
    availabilityZone: PreferredAvailabilityZone
    cacheParameterGroupName: CacheParameterGroup.CacheParameterGroupName
    cacheSecurityGroupNames: CacheSecurityGroups.CacheSecurityGroupName
    maintenanceWindow: PreferredMaintenanceWindow
    nodeType: CacheNodeType
    notificationTopicARN: NotificationConfiguration.TopicArn
    notificationTopicArn: NotificationConfiguration.TopicArn
    parameterGroupName: CacheParameterGroup.CacheParameterGroupName
    port: CacheNodes.Endpoint.Port
    preferredAvailabilityZones: CacheNodes.CustomerAvailabilityZone
    securityGroupIDs: SecurityGroups.SecurityGroupId
    securityGroupIds: SecurityGroups.SecurityGroupId
    subnetGroupName: CacheSubnetGroupName
  covered_by:
    azMode: PreferredAvailabilityZone
    logDeliveryConfiguration.destination: LogDeliveryConfigurations.DestinationDetails
    logDeliveryConfigurations.enabled: LogDeliveryConfigurations
    outpostMode: CacheNodes.CustomerOutpostArn
  unreturned: [authToken, snapshotARNs, snapshotArns, snapshotName]
  directives: [applyImmediately, finalSnapshotIdentifier]
ReplicationGroup:
  own: >-
    merge(item, {Port: item.ConfigurationEndpoint.Port || item.NodeGroups[0].PrimaryEndpoint.Port,
    PendingModifiedValues: [item.PendingModifiedValues][?@] | [0]})
  reads:
    CacheCluster:  # what all members share, and only they return
      call: DescribeCacheClusters
      unless: '!(item.MemberClusters)'
      params: {CacheClusterId: min(item.MemberClusters)}
      result: >-
        CacheClusters[0].{EngineVersion: EngineVersion, CacheSubnetGroupName: CacheSubnetGroupName,
        CacheParameterGroupName: CacheParameterGroup.CacheParameterGroupName,
        CacheSecurityGroupNames: CacheSecurityGroups[].CacheSecurityGroupName,
        SecurityGroupIds: SecurityGroups[].SecurityGroupId, NotificationConfiguration: NotificationConfiguration,
        PreferredMaintenanceWindow: PreferredMaintenanceWindow,
        PendingModifiedValues: PendingModifiedValues.{EngineVersion: EngineVersion, CacheNodeType: CacheNodeType}}
  volatile: [
    EffectiveDurability, LogDeliveryConfigurations.Message, LogDeliveryConfigurations.Status,
    NodeGroups.NodeGroupMembers.CurrentRole, NodeGroups.Status, PendingModifiedValues.PrimaryClusterId,
    PendingModifiedValues.Resharding, SnapshottingClusterId, Status]
  steady: [
    CacheCluster.NotificationConfiguration.TopicStatus, CacheCluster.PendingModifiedValues, PendingModifiedValues]
  references:
    CacheCluster.CacheParameterGroupName: elasticache.CacheParameterGroup
    CacheCluster.CacheSubnetGroupName: elasticache.CacheSubnetGroup
    KmsKeyId: kms.Key
    LogDeliveryConfigurations.DestinationDetails.CloudWatchLogsDetails.LogGroup: cloudwatchlogs.LogGroup
    LogDeliveryConfigurations.DestinationDetails.KinesisFirehoseDetails.DeliveryStream: firehose.DeliveryStream
    UserGroupIds: elasticache.UserGroup
  renamed:
    availabilityZones: &zones NodeGroups.NodeGroupMembers.PreferredAvailabilityZone
    cacheParameterGroupName: CacheCluster.CacheParameterGroupName
    cacheSecurityGroupNames: CacheCluster.CacheSecurityGroupNames
    cacheSubnetGroupName: CacheCluster.CacheSubnetGroupName
    clusterOperationMode: ClusterMode
    engineVersion: CacheCluster.EngineVersion
    globalReplicationGroupId: GlobalReplicationGroupInfo.GlobalReplicationGroupId
    maintenanceWindow: CacheCluster.PreferredMaintenanceWindow
    nodeGroupConfiguration: NodeGroups
    nodeType: CacheNodeType
    notificationTopicARN: CacheCluster.NotificationConfiguration.TopicArn
    notificationTopicArn: CacheCluster.NotificationConfiguration.TopicArn
    parameterGroupName: CacheCluster.CacheParameterGroupName
    preferredCacheClusterAZs: *zones
    preferredCacheClusterAzs: *zones
    preferredMaintenanceWindow: CacheCluster.PreferredMaintenanceWindow
    replicationGroupDescription: Description
    securityGroupIDs: CacheCluster.SecurityGroupIds
    securityGroupIds: CacheCluster.SecurityGroupIds
    securityGroupNames: CacheCluster.CacheSecurityGroupNames
    subnetGroupName: CacheCluster.CacheSubnetGroupName
  covered_by:
    automaticFailoverEnabled: AutomaticFailover
    dataTieringEnabled: DataTiering
    logDeliveryConfiguration.destination: LogDeliveryConfigurations.DestinationDetails
    logDeliveryConfigurations.enabled: LogDeliveryConfigurations
    multiAZEnabled: MultiAZ
    multiAzEnabled: MultiAZ
    nodeGroupConfiguration.primaryAvailabilityZone: *zones
    nodeGroupConfiguration.primaryOutpostARN: &outposts NodeGroups.NodeGroupMembers.PreferredOutpostArn
    nodeGroupConfiguration.primaryOutpostArn: *outposts
    nodeGroupConfiguration.replicaAvailabilityZones: *zones
    nodeGroupConfiguration.replicaCount: NodeGroups.NodeGroupMembers
    nodeGroupConfiguration.replicaOutpostARNs: *outposts
    nodeGroupConfiguration.replicaOutpostArns: *outposts
    numCacheClusters: MemberClusters
    numNodeGroups: NodeGroups
    numberCacheClusters: MemberClusters
    replicasPerNodeGroup: NodeGroups.NodeGroupMembers
  # AWS returns only the present primary, which any failover changes.
  unreturned: [authToken, primaryClusterID, snapshotARNs, snapshotArns, snapshotName]
  directives: [applyImmediately, authTokenUpdateStrategy, autoGenerateAuthToken, finalSnapshotIdentifier]
ServerlessCache:
  volatile: [FullEngineVersion, Integrations.Status, Migration.Status, Status]
  references: {KmsKeyId: kms.Key, UserGroupId: elasticache.UserGroup}
  unreturned: [snapshotARNsToRestore, snapshotArnsToRestore]
CacheParameterGroup:
  reads:
    Parameters:
      call: DescribeCacheParameters
      params: {CacheParameterGroupName: cacheParameterGroupName, Source: "'user'"}
      result: 'Parameters[].{ParameterName: ParameterName, ParameterValue: ParameterValue}'
  plain: [Parameters.ParameterValue]  # no parameter of these engines is a secret
  renamed:
    family: CacheParameterGroupFamily
    name: CacheParameterGroupName
    parameter.name: Parameters.ParameterName
    parameter.value: Parameters.ParameterValue
    parameterNameValues: Parameters
CacheSubnetGroup:
  volatile: [Subnets.SupportedNetworkTypes, SupportedNetworkTypes]
  renamed:
    description: CacheSubnetGroupDescription
    subnetIDs: Subnets.SubnetIdentifier
    subnetIds: Subnets.SubnetIdentifier
Snapshot:
  volatile: [NodeSnapshots, SnapshotStatus]
  references: {CacheClusterId: elasticache.CacheCluster, ReplicationGroupId: elasticache.ReplicationGroup}
  unreturned: [sourceSnapshotName]
ServerlessCacheSnapshot:
  volatile: [BytesUsedForCache, Status]
  references: {KmsKeyId: kms.Key, ServerlessCacheConfiguration.ServerlessCacheName: elasticache.ServerlessCache}
  renamed: {serverlessCacheName: ServerlessCacheConfiguration.ServerlessCacheName}
User:
  volatile: [Status, UserGroupIds]
  steady: [Authentication.PasswordCount]
  renamed: {authenticationMode: Authentication}
  covered_by: {noPasswordRequired: Authentication.Type}
  unreturned: [authenticationMode.passwords, passwords, passwordsWo]
  directives: [passwordsWoVersion]
UserGroup:
  volatile: [MinimumEngineVersion, PendingChanges, ReplicationGroups, ServerlessCaches, Status]
  references: {UserIds: elasticache.User}
