# A change that waits for the maintenance window has been made all the same, so PendingModifiedValues is a setting.
DBInstance:
  # A failover swaps the zones of a Multi-AZ instance, which cannot be chosen.
  own: >-
    merge(item, {AvailabilityZone: !(item.MultiAZ) && item.AvailabilityZone || `null`,
    PendingModifiedValues: [item.PendingModifiedValues][?@] | [0]})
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
  references:
    DBClusterIdentifier: rds.DBCluster
    DBParameterGroups.DBParameterGroupName: rds.DBParameterGroup
    DBSubnetGroup.DBSubnetGroupName: rds.DBSubnetGroup
    DomainMemberships.IAMRoleName: iam.Role
    ReadReplicaSourceDBInstanceIdentifier: rds.DBInstance
  not_references: [DBInstanceAutomatedBackupsReplications.DBInstanceAutomatedBackupsArn]
  renamed:
    backupWindow: PreferredBackupWindow
    caCertIdentifier: CACertificateIdentifier
    dbParameterGroupName: DBParameterGroups.DBParameterGroupName
    dbSubnetGroupName: DBSubnetGroup.DBSubnetGroupName
    domain: DomainMemberships.Domain
    domainAuthSecretArn: DomainMemberships.AuthSecretArn
    domainDnsIps: DomainMemberships.DnsIps
    domainFqdn: DomainMemberships.FQDN
    domainIAMRoleName: DomainMemberships.IAMRoleName
    domainIamRoleName: DomainMemberships.IAMRoleName
    domainOu: DomainMemberships.OU
    enableCloudwatchLogsExports: EnabledCloudwatchLogsExports
    enableCustomerOwnedIP: CustomerOwnedIpEnabled
    enableIAMDatabaseAuthentication: IAMDatabaseAuthenticationEnabled
    identifier: DBInstanceIdentifier
    instanceClass: DBInstanceClass
    maintenanceWindow: PreferredMaintenanceWindow
    masterUserSecretKMSKeyID: MasterUserSecret.KmsKeyId
    masterUserSecretKmsKeyId: MasterUserSecret.KmsKeyId
    name: DBName
    optionGroupName: OptionGroupMemberships.OptionGroupName
    parameterGroupName: DBParameterGroups.DBParameterGroupName
    port: Endpoint.Port
    replicateSourceDb: ReadReplicaSourceDBInstanceIdentifier
    securityGroupNames: DBSecurityGroups.DBSecurityGroupName
    sourceDBInstanceIdentifier: ReadReplicaSourceDBInstanceIdentifier
    username: MasterUsername
    vpcSecurityGroupIDs: VpcSecurityGroups.VpcSecurityGroupId
    vpcSecurityGroupIds: VpcSecurityGroups.VpcSecurityGroupId
  covered_by: {manageMasterUserPassword: MasterUserSecret.SecretArn, useDefaultProcessorFeatures: ProcessorFeatures}
  unreturned: [
    dbClusterSnapshotIdentifier, dbSnapshotIdentifier, masterUserPassword, password, passwordWo, restoreToPointInTime,
    s3Import, snapshotIdentifier, tdeCredentialPassword]
  directives: [
    allowMajorVersionUpgrade, applyImmediately, autoGeneratePassword, blueGreenUpdate, deleteAutomatedBackups,
    destinationRegion, finalSnapshotIdentifier, identifierPrefix, passwordWoVersion, preSignedURL, skipFinalSnapshot,
    sourceRegion, upgradeStorageConfig]
DBCluster:
  children: [rds.DBClusterEndpoint, rds.DBInstance]
  own: 'merge(item, {PendingModifiedValues: [item.PendingModifiedValues][?@] | [0]})'
  volatile: [
    ActivityStreamStatus, AssociatedRoles.Status, AwsBackupRecoveryPointArn, BacktrackConsumedChangeRecords, Capacity,
    CloneGroupId, CustomEndpoints, DBClusterMembers, DBClusterOptionGroupMemberships.Status, DomainMemberships.Status,
    GlobalWriteForwardingStatus, LimitlessDatabase.Status, MasterUserSecret.SecretStatus, MultiAZ,
    PendingModifiedValues.MasterUserPassword, PercentProgress, ReadReplicaIdentifiers, ServerlessV2PlatformVersion,
    Status, StatusInfos, VpcSecurityGroups.Status]
  steady: [LocalWriteForwardingStatus, PendingModifiedValues]
  plain: [Endpoint, ReaderEndpoint]
  references:
    DBClusterParameterGroup: rds.DBClusterParameterGroup
    DBSubnetGroup: rds.DBSubnetGroup
    DomainMemberships.IAMRoleName: iam.Role
    GlobalClusterIdentifier: rds.GlobalCluster
  renamed:
    caCertificateIdentifier: CertificateDetails.CAIdentifier
    dbClusterParameterGroupName: DBClusterParameterGroup
    dbSubnetGroupName: DBSubnetGroup
    domain: DomainMemberships.Domain
    domainIAMRoleName: DomainMemberships.IAMRoleName
    domainIamRoleName: DomainMemberships.IAMRoleName
    enableCloudwatchLogsExports: EnabledCloudwatchLogsExports
    enableGlobalWriteForwarding: GlobalWriteForwardingRequested
    enableHTTPEndpoint: HttpEndpointEnabled
    enableHttpEndpoint: HttpEndpointEnabled
    enableIAMDatabaseAuthentication: IAMDatabaseAuthenticationEnabled
    enablePerformanceInsights: PerformanceInsightsEnabled
    masterUserSecretKMSKeyID: MasterUserSecret.KmsKeyId
    masterUserSecretKmsKeyId: MasterUserSecret.KmsKeyId
    optionGroupName: DBClusterOptionGroupMemberships.DBClusterOptionGroupName
    scalingConfiguration: ScalingConfigurationInfo
    vpcSecurityGroupIDs: VpcSecurityGroups.VpcSecurityGroupId
    vpcSecurityGroupIds: VpcSecurityGroups.VpcSecurityGroupId
  covered_by:
    enableLocalWriteForwarding: LocalWriteForwardingStatus
    manageMasterUserPassword: MasterUserSecret.SecretArn
  unreturned: [
    masterPassword, masterPasswordWo, masterUserPassword, restoreToPointInTime, restoreToTime, restoreType, s3Import,
    snapshotIdentifier, sourceDBClusterIdentifier, useLatestRestorableTime]
  # The provider never sends clusterMembers, and sends dbInstanceParameterGroupName only with an upgrade.
  directives: [
    allowMajorVersionUpgrade, applyImmediately, autoGeneratePassword, clusterMembers, dbInstanceParameterGroupName,
    deleteAutomatedBackups, destinationRegion, finalSnapshotIdentifier, masterPasswordWoVersion, preSignedURL,
    skipFinalSnapshot, sourceRegion]
DBSubnetGroup:
  volatile: [SubnetGroupStatus, Subnets.SubnetStatus, SupportedNetworkTypes]
  renamed:
    description: DBSubnetGroupDescription
    subnetIDs: Subnets.SubnetIdentifier
    subnetIds: Subnets.SubnetIdentifier
DBParameterGroup:
  reads:
    Parameters:
      call: DescribeDBParameters
      params: {DBParameterGroupName: name, Source: "'user'"}
      result: &parameters >-
        Parameters[].{ParameterName: ParameterName, ParameterValue: ParameterValue, ApplyMethod: ApplyMethod}
  renamed: &parameter_fields
    family: DBParameterGroupFamily
    parameter.name: Parameters.ParameterName
    parameter.value: Parameters.ParameterValue
  covered_by: {parameterOverrides: Parameters}
  directives: [skipDestroy]
DBClusterParameterGroup:
  reads:
    Parameters:
      call: DescribeDBClusterParameters
      params: {DBClusterParameterGroupName: name, Source: "'user'"}
      result: *parameters
  renamed: *parameter_fields
  covered_by: {parameterOverrides: Parameters}
  # These describe the engine's parameter, and cannot be set.
  directives: [
    parameters.allowedValues, parameters.applyType, parameters.dataType, parameters.description,
    parameters.isModifiable, parameters.minimumEngineVersion, parameters.source, parameters.supportedEngineModes]
DBSnapshot:
  reads:
    SharedAccounts:
      call: DescribeDBSnapshotAttributes
      params: {DBSnapshotIdentifier: dbSnapshotIdentifier}
      result: DBSnapshotAttributesResult.DBSnapshotAttributes[?AttributeName == 'restore'].AttributeValues[]
  volatile: [FullSnapshotSizeInBytes, PercentProgress, Status]
  references: {DBInstanceIdentifier: rds.DBInstance}
DBClusterSnapshot:
  reads:
    SharedAccounts:
      call: DescribeDBClusterSnapshotAttributes
      params: {DBClusterSnapshotIdentifier: dbClusterSnapshotIdentifier}
      result: >-
        DBClusterSnapshotAttributesResult.DBClusterSnapshotAttributes[?AttributeName == 'restore'].AttributeValues[]
  volatile: [PercentProgress, Status]
  references: {DBClusterIdentifier: rds.DBCluster}
DBClusterEndpoint:
  volatile: [Status]
  plain: [Endpoint]
  references: {DBClusterIdentifier: rds.DBCluster, StaticMembers: rds.DBInstance}
  renamed: {clusterIdentifier: DBClusterIdentifier, endpointType: CustomEndpointType}
DBProxy:
  volatile: [Status]
  plain: [Endpoint]
GlobalCluster:
  volatile: [FailoverState, GlobalClusterMembers, Status]
  plain: [Endpoint]
  unreturned: [sourceDBClusterIdentifier, sourceDbClusterIdentifier]
  directives: [forceDestroy]
