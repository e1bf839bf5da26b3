EventBus:
  describe: {call: DescribeEventBus, params: {Name: name}, result: '@', absent: [ResourceNotFoundException]}
  references: {KmsKeyIdentifier: kms.Key}
  covered_by: {eventSourceName: Name}  # a partner's bus is named after its source
Rule:
  reads:
    Targets: {call: ListTargetsByRule, params: {Rule: name, EventBusName: eventBusName}, result: Targets}
  steady: [State]
  ordered:
    - Targets.EcsParameters.PlacementStrategy
    - Targets.HttpParameters.PathParameterValues
    - Targets.RedshiftDataParameters.Sqls
  references: {EventBusName: eventbridge.EventBus}
  covered_by: {isEnabled: State}
  directives: [forceDestroy]
Archive:
  describe: {call: DescribeArchive, params: {ArchiveName: name}, result: '@', absent: [ResourceNotFoundException]}
  volatile: [EventCount, SizeBytes, State, StateReason]
  references: {KmsKeyIdentifier: kms.Key}
Endpoint:
  volatile: [State, StateReason]
  steady: [ReplicationConfig.State]
