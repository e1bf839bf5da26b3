Secret:
  # Each rotation makes a new version, and works AutomaticallyAfterDays out again if there is a schedule.
  # So versions count only for a secret that is not rotated, and the days only where they were set.
  own: >-
    merge(item, {VersionIdsToStages: [item][?!RotationEnabled].VersionIdsToStages | [0],
    RotationRules: item.RotationRules.{Duration: Duration, ScheduleExpression: ScheduleExpression,
    AutomaticallyAfterDays: [@][?!ScheduleExpression].AutomaticallyAfterDays | [0]}})
  reads:
    Policy: {call: GetResourcePolicy, params: {SecretId: arn}, result: ResourcePolicy}
  volatile:
    - ReplicationStatus.Status
    - ReplicationStatus.StatusMessage
    - CrossAccountPrimary.ReplicationStatus
    - CrossAccountPrimary.StatusMessage
    - CrossAccountReplicas.ReplicationStatus
    - CrossAccountReplicas.StatusMessage
  steady: [ReplicationStatus]
  plain: [VersionIdsToStages]
  references: {KmsKeyId: kms.Key}
  not_references: [CrossAccountReplicas.ReplicaSecretARN]
  renamed: {replica: ReplicationStatus, replicaRegions: ReplicationStatus}
  covered_by: {secretString: VersionIdsToStages}
  directives: [forceOverwriteReplicaSecret, recoveryWindowInDays]
