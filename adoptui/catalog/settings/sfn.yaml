StateMachine:
  describe:
    call: DescribeStateMachine
    params: {stateMachineArn: arn, includedData: "'METADATA_ONLY'"}
    result: '@'
    absent: [StateMachineDoesNotExist]
  reads:  # apart from the rest, since under a customer's key it needs kms:Decrypt
    definition: {call: DescribeStateMachine, params: {stateMachineArn: arn}, result: definition}
  volatile: [revisionId, status, variableReferences]
  references: {encryptionConfiguration.kmsKeyId: kms.Key}
  renamed: {loggingConfiguration.logDestination: loggingConfiguration.destinations.cloudWatchLogsLogGroup.logGroupArn}
  directives: [publish]
StateMachineAlias:
  describe:
    call: DescribeStateMachineAlias
    params: {stateMachineAliasArn: arn}
    result: '@'
    absent: [ResourceNotFound]
Activity:
  describe: {call: DescribeActivity, params: {activityArn: arn}, result: '@', absent: [ActivityDoesNotExist]}
  references: {encryptionConfiguration.kmsKeyId: kms.Key}
