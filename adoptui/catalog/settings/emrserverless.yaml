Application:
  describe:
    {call: GetApplication, params: {applicationId: id}, result: application, absent: [ResourceNotFoundException]}
  volatile:
    - imageConfiguration.resolvedImageDigest
    - state
    - stateDetails
    - workerTypeSpecifications.*.imageConfiguration.resolvedImageDigest
  plain: [monitoringConfiguration.cloudWatchLoggingConfiguration.logTypes]
  references: {monitoringConfiguration.cloudWatchLoggingConfiguration.logGroupName: cloudwatchlogs.LogGroup}
