Cluster:
  describe:
    call: DescribeClusters
    params: {ClusterName: name, ShowShardDetails: '`true`'}
    result: Clusters[0]
    absent: [ClusterNotFoundFault, ServiceLinkedRoleNotFoundFault]
  volatile: [
    EnginePatchVersion, ParameterGroupStatus, PendingUpdates, SecurityGroups.Status, Shards.Nodes, Shards.Status,
    Status]
  steady: [SnsTopicStatus]
  references:
    ACLName: memorydb.ACL
    KmsKeyId: kms.Key
    ParameterGroupName: memorydb.ParameterGroup
    SubnetGroupName: memorydb.SubnetGroup
  renamed:
    kmsKeyArn: KmsKeyId
    numShards: NumberOfShards
    port: ClusterEndpoint.Port
    securityGroupIDs: SecurityGroups.SecurityGroupId
    securityGroupIds: SecurityGroups.SecurityGroupId
  covered_by: {numReplicasPerShard: Shards.NumberOfNodes}
  unreturned: [snapshotARNs, snapshotArns, snapshotName]
  directives: [finalSnapshotName]
ACL:
  volatile: [Clusters, MinimumEngineVersion, PendingChanges, Status]
  references: {UserNames: memorydb.User}
User:
  volatile: [ACLNames, Status]
  steady: [Authentication.PasswordCount]
  renamed: {authenticationMode: Authentication}
  unreturned: [authenticationMode.passwords]
ParameterGroup:
  reads:
    Parameters:
      call: DescribeParameters
      params: {ParameterGroupName: name}
      result: 'Parameters[].{Name: Name, Value: Value}'
  plain: [Parameters.Value]  # no parameter of these engines is a secret
  renamed: {parameterNameValues.parameterName: Parameters.Name, parameterNameValues.parameterValue: Parameters.Value}
SubnetGroup:
  volatile: [Subnets.SupportedNetworkTypes, SupportedNetworkTypes]
  renamed: {subnetIDs: Subnets.Identifier, subnetIds: Subnets.Identifier}
Snapshot:
  volatile: [ClusterConfiguration.Shards, Status]
  references: {ClusterConfiguration.Name: memorydb.Cluster, KmsKeyId: kms.Key}
  renamed: {clusterName: ClusterConfiguration.Name, kmsKeyArn: KmsKeyId}
  unreturned: [sourceSnapshotName]
