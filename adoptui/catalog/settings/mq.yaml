Broker:
  describe: {call: DescribeBroker, params: {BrokerId: brokerID}, result: '@', absent: [NotFoundException]}
  reads:
    Users:
      each: item.Users[].Username
      call: DescribeUser
      unless: upper(item.EngineType) == 'RABBITMQ'  # it keeps its users to itself
      params: {BrokerId: brokerID, Username: each}
      result: >-
        {Username: Username, ConsoleAccess: ConsoleAccess, Groups: Groups, ReplicationUser: ReplicationUser,
        Pending: Pending}
      absent: [NotFoundException]
    ResourceShareArns:
      call: DescribeSharedResources
      unless: upper(item.EngineType) != 'RABBITMQ'
      params: {BrokerId: brokerID}
      result: SharedResources[?Type == 'RESOURCE_SHARE'].ResourceArn
  volatile: [ActionsRequired, BrokerInstances, BrokerState, Configurations.History]
  # A change that waits for a reboot has been made all the same.
  steady: [
    PendingAuthenticationStrategy, PendingDataReplicationMetadata, PendingDataReplicationMode, PendingEngineVersion,
    PendingHostInstanceType, PendingLdapServerMetadata, PendingSecurityGroups, PendingStorageSize,
    Users.*.Pending]
  references: {EncryptionOptions.KmsKeyId: kms.Key}
  renamed: {configuration: Configurations.Current, name: BrokerName}
  covered_by: {dataReplicationPrimaryBrokerArn: DataReplicationMetadata.DataReplicationCounterpart}
  unreturned: [ldapServerMetadata.serviceAccountPassword, user.password, users.password]
  directives: [applyImmediately, creatorRequestID]
