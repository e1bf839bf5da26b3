Stream:
  # An on-demand stream splits and merges its shards by itself.
  own: >-
    merge(item, {OpenShardCount: item.StreamModeDetails.StreamMode != 'ON_DEMAND' && item.OpenShardCount || `null`})
  volatile: [ChannelCount, ConsumerCount, QueueCount, StreamStatus, WarmThroughput.CurrentMiBps]
  steady: [OpenShardCount]
  references: {KeyId: kms.Key}
  renamed:
    kmsKeyId: KeyId
    retentionPeriod: RetentionPeriodHours
    shardCount: OpenShardCount
    shardLevelMetrics: EnhancedMonitoring.ShardLevelMetrics
    warmThroughputMibPs: WarmThroughput.TargetMiBps
  directives: [enforceConsumerDeletion]
