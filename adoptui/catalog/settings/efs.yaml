FileSystem:
  reads:
    BackupPolicy:
      call: DescribeBackupPolicy
      params: &id {FileSystemId: fileSystemID}
      result: BackupPolicy
      absent: [PolicyNotFound]
    LifecyclePolicies: {call: DescribeLifecycleConfiguration, params: *id, result: LifecyclePolicies}
    Policy: {call: DescribeFileSystemPolicy, params: *id, result: Policy, absent: [PolicyNotFound]}
    Replications:
      call: DescribeReplicationConfigurations
      params: *id
      result: Replications
      absent: [ReplicationNotFound]
  volatile: [
    LifeCycleState, NumberOfMountTargets, Replications.Destinations.Status, Replications.Destinations.StatusMessage,
    SizeInBytes]
  steady: [BackupPolicy.Status]
  not_references: [
    Replications.OriginalSourceFileSystemArn, Replications.SourceFileSystemArn, Replications.SourceFileSystemId]
  renamed:
    protection.replicationOverwrite: FileSystemProtection.ReplicationOverwriteProtection
    replicationConfiguration: Replications.Destinations
  covered_by: {backup: BackupPolicy.Status}
  # Inputs for creating the destination, whose own settings they then are.
  unreturned: [replicationConfiguration.availabilityZoneName, replicationConfiguration.kmsKeyID]
AccessPoint:
  volatile: [ClientToken, LifeCycleState]
MountTarget:
  own: >-
    merge(item, {IpAddressType: item.Ipv6Address && (item.IpAddress && 'DUAL_STACK' || 'IPV6_ONLY') || 'IPV4_ONLY'})
  reads:
    SecurityGroups:
      call: DescribeMountTargetSecurityGroups
      params: {MountTargetId: mountTargetID}
      result: SecurityGroups
  volatile: [LifeCycleState, StatusMessage]
  not_references: [NetworkInterfaceId]
