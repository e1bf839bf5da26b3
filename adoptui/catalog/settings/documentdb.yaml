# These are read through RDS's API, so the replies are those of rds.yaml.
DBCluster:
  children: [documentdb.DBInstance]
  own: 'merge(item, {PendingModifiedValues: [item.PendingModifiedValues][?@] | [0]})'
  volatile: [
    ActivityStreamStatus, AssociatedRoles.Status, AwsBackupRecoveryPointArn, BacktrackConsumedChangeRecords, Capacity,
    CloneGroupId, CustomEndpoints, DBClusterMembers, DBClusterOptionGroupMemberships.Status, DomainMemberships.Status,
    GlobalWriteForwardingStatus, LimitlessDatabase.Status, LocalWriteForwardingStatus, MasterUserSecret.SecretStatus,
    MultiAZ, PendingModifiedValues.MasterUserPassword, PercentProgress, ReadReplicaIdentifiers,
    ServerlessV2PlatformVersion, Status, StatusInfos, VpcSecurityGroups.Status]
  steady: [PendingModifiedValues]
  plain: [Endpoint, ReaderEndpoint]
  references: {DBClusterParameterGroup: rds.DBClusterParameterGroup, DBSubnetGroup: documentdb.DBSubnetGroup}
  renamed:
    dbClusterParameterGroupName: DBClusterParameterGroup
    dbSubnetGroupName: DBSubnetGroup
    enableCloudwatchLogsExports: EnabledCloudwatchLogsExports
    masterUserSecretKMSKeyID: MasterUserSecret.KmsKeyId
    vpcSecurityGroupIDs: VpcSecurityGroups.VpcSecurityGroupId
    vpcSecurityGroupIds: VpcSecurityGroups.VpcSecurityGroupId
  covered_by: {manageMasterUserPassword: MasterUserSecret.SecretArn}
  unreturned: [masterPassword, masterPasswordWo, masterUserPassword, restoreToPointInTime, snapshotIdentifier]
  directives: [
    allowMajorVersionUpgrade, applyImmediately, autoGeneratePassword, destinationRegion, finalSnapshotIdentifier,
    masterPasswordWoVersion, preSignedURL, skipFinalSnapshot, sourceRegion]
DBInstance:
  own: 'merge(item, {PendingModifiedValues: [item.PendingModifiedValues][?@] | [0]})'
  volatile: [
    ActivityStreamPolicyStatus, ActivityStreamStatus, AdditionalStorageVolumes.StorageOperationPercentProgress,
    AdditionalStorageVolumes.StorageOperationStatus, AdditionalStorageVolumes.StorageVolumeStatus,
    AssociatedRoles.Status, AwsBackupRecoveryPointArn, DBInstanceStatus, DBParameterGroups.ParameterApplyStatus,
    DBSecurityGroups.Status, DBSubnetGroup.DBSubnetGroupDescription, DBSubnetGroup.SubnetGroupStatus,
    DBSubnetGroup.Subnets, DBSubnetGroup.SupportedNetworkTypes, DomainMemberships.Status,
    EnhancedMonitoringResourceArn, IsStorageConfigUpgradeAvailable, MasterUserSecret.SecretStatus,
    OptionGroupMemberships.Status, PendingModifiedValues.MasterUserPassword, PercentProgress,
    ReadReplicaDBClusterIdentifiers, ReadReplicaDBInstanceIdentifiers, SecondaryAvailabilityZone, StatusInfos,
    StorageOperationPercentProgress, StorageOperationStatus, StorageVolumeStatus, VpcSecurityGroups.Status]
  steady: [PendingModifiedValues]
  references: {DBClusterIdentifier: documentdb.DBCluster, DBSubnetGroup.DBSubnetGroupName: documentdb.DBSubnetGroup}
  renamed:
    caCertIdentifier: CACertificateIdentifier
    clusterIdentifier: DBClusterIdentifier
    enablePerformanceInsights: PerformanceInsightsEnabled
    instanceClass: DBInstanceClass
  directives: [applyImmediately, certificateRotationRestart]
DBSubnetGroup:
  volatile: [SubnetGroupStatus, Subnets.SubnetStatus, SupportedNetworkTypes]
  renamed:
    description: DBSubnetGroupDescription
    subnetIDs: Subnets.SubnetIdentifier
    subnetIds: Subnets.SubnetIdentifier
