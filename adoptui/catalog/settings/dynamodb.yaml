Table:
  own: >-  # a summary is missing until its default is first set, even to the same value
    merge(item, {BillingMode: item.BillingModeSummary.BillingMode || 'PROVISIONED',
    TableClass: item.TableClassSummary.TableClass || 'STANDARD'})
  reads:
    PointInTimeRecovery: &recovery
      call: DescribeContinuousBackups
      unless: &archived item.TableStatus == 'ARCHIVED'
      params: &table {TableName: tableName}
      result: ContinuousBackupsDescription.PointInTimeRecoveryDescription
    ContributorInsights:
      call: DescribeContributorInsights
      unless: *archived
      params: *table
      result: >-  # ENABLING counts as ENABLED
        {ContributorInsightsStatus: replace(ContributorInsightsStatus, 'ING', 'ED'),
        ContributorInsightsMode: ContributorInsightsMode}
    TimeToLive:
      call: DescribeTimeToLive
      unless: *archived
      params: *table
      result: >-
        TimeToLiveDescription.{TimeToLiveStatus: replace(TimeToLiveStatus, 'ING', 'ED'), AttributeName: AttributeName}
    ResourcePolicy:
      call: GetResourcePolicy
      params: {ResourceArn: arn}
      result: Policy
      absent: [PolicyNotFoundException]
    # Only a replica's own region has these.
    ReplicaPointInTimeRecovery:
      <<: *recovery
      each: &replicas item.Replicas[].RegionName
      region: each
      result: ContinuousBackupsDescription.PointInTimeRecoveryDescription.PointInTimeRecoveryStatus
      absent: [TableNotFoundException]
    ReplicaDeletionProtectionEnabled:
      each: *replicas
      call: DescribeTable
      region: each
      params: *table
      result: Table.DeletionProtectionEnabled
      absent: [ResourceNotFoundException]
  volatile:
    - TableStatus
    - TableSizeBytes
    - ItemCount
    - ArchivalSummary
    - BillingModeSummary
    - RestoreSummary
    - TableClassSummary
    - LatestStreamLabel
    - ProvisionedThroughput.NumberOfDecreasesToday
    - SSEDescription.Status
    - WarmThroughput
    - GlobalSecondaryIndexes.Backfilling
    - GlobalSecondaryIndexes.IndexSizeBytes
    - GlobalSecondaryIndexes.IndexStatus
    - GlobalSecondaryIndexes.ItemCount
    - GlobalSecondaryIndexes.ProvisionedThroughput.NumberOfDecreasesToday
    - GlobalSecondaryIndexes.WarmThroughput
    - LocalSecondaryIndexes.IndexSizeBytes
    - LocalSecondaryIndexes.ItemCount
    - VectorIndexes.Backfilling
    - VectorIndexes.IndexSizeBytes
    - VectorIndexes.IndexStatus
    - VectorIndexes.ItemCount
    - GlobalTableWitnesses.WitnessStatus
    - Replicas.GlobalSecondaryIndexes.WarmThroughput
    - Replicas.ReplicaStatus
    - Replicas.ReplicaStatusDescription
    - Replicas.ReplicaStatusPercentProgress
    - Replicas.WarmThroughput
  steady:
    - LatestStreamArn  # a new one cuts off the stream's readers
    - ContributorInsights.ContributorInsightsStatus
    - PointInTimeRecovery.PointInTimeRecoveryStatus
    - TimeToLive.TimeToLiveStatus
  ordered: [KeySchema, GlobalSecondaryIndexes.KeySchema, LocalSecondaryIndexes.KeySchema]
  not_references:
    - LatestStreamArn
    - GlobalSecondaryIndexes.IndexArn
    - LocalSecondaryIndexes.IndexArn
    - VectorIndexes.IndexArn
    - Replicas.ReplicaArn
  renamed:
    attribute.name: AttributeDefinitions.AttributeName
    attribute.type: AttributeDefinitions.AttributeType
    globalSecondaryIndex.name: GlobalSecondaryIndexes.IndexName
    globalSecondaryIndex.readCapacity: GlobalSecondaryIndexes.ProvisionedThroughput.ReadCapacityUnits
    globalSecondaryIndex.writeCapacity: GlobalSecondaryIndexes.ProvisionedThroughput.WriteCapacityUnits
    localSecondaryIndex.name: LocalSecondaryIndexes.IndexName
    readCapacity: ProvisionedThroughput.ReadCapacityUnits
    writeCapacity: ProvisionedThroughput.WriteCapacityUnits
    replica.consistencyMode: MultiRegionConsistency
    replica.kmsKeyArn: Replicas.KMSMasterKeyId
    serverSideEncryption.kmsKeyArn: SSEDescription.KMSMasterKeyArn
    sseSpecification.sseType: SSEDescription.SSEType
    streamEnabled: StreamSpecification.StreamEnabled
    streamViewType: StreamSpecification.StreamViewType
    tableReplicas: Replicas
    tableReplicas.tableClassOverride: Replicas.ReplicaTableClassSummary.TableClass
    ttl.attributeName: TimeToLive.AttributeName
  covered_by:
    hashKey: KeySchema
    rangeKey: KeySchema
    globalSecondaryIndex.hashKey: GlobalSecondaryIndexes.KeySchema
    globalSecondaryIndex.rangeKey: GlobalSecondaryIndexes.KeySchema
    localSecondaryIndex.rangeKey: LocalSecondaryIndexes.KeySchema
    continuousBackups.pointInTimeRecoveryEnabled: PointInTimeRecovery.PointInTimeRecoveryStatus
    pointInTimeRecovery.enabled: PointInTimeRecovery.PointInTimeRecoveryStatus
    contributorInsights: ContributorInsights.ContributorInsightsStatus
    replica.deletionProtectionEnabled: ReplicaDeletionProtectionEnabled
    replica.pointInTimeRecovery: ReplicaPointInTimeRecovery
    serverSideEncryption.enabled: SSEDescription.SSEType
    sseSpecification.enabled: SSEDescription.SSEType
    sseSpecification.kmsMasterKeyID: SSEDescription.KMSMasterKeyArn
    timeToLive.enabled: TimeToLive.TimeToLiveStatus
    ttl.enabled: TimeToLive.TimeToLiveStatus
  unreturned:
    - importTable
    - restoreBackupArn
    - restoreDateTime
    - restoreSourceName
    - restoreSourceTableArn
    - restoreToLatestTime
    # AWS returns what the traffic has raised these to, and not what was set.
    - warmThroughput
    - globalSecondaryIndex.warmThroughput
  directives: [replica.propagateTags]
Backup:
  listed_whole: true
  own: >-
    item.{BackupArn: BackupArn, BackupName: BackupName, BackupType: BackupType,
    TableName: before_first(after_first(BackupArn, '/'), '/')}
  references: {TableName: dynamodb.Table}
GlobalTable:
  volatile:
    - GlobalTableStatus
    - ReplicationGroup.GlobalSecondaryIndexes.WarmThroughput
    - ReplicationGroup.ReplicaStatus
    - ReplicationGroup.ReplicaStatusDescription
    - ReplicationGroup.ReplicaStatusPercentProgress
    - ReplicationGroup.WarmThroughput
  renamed: {replica: ReplicationGroup}
