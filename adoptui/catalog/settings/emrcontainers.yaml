VirtualCluster:
  volatile: [failureReason, schedulerStatus, state, stateDetails]
  references: {containerProvider.id: eks.Cluster}
JobRun:
  describe:
    call: DescribeJobRun
    params: {id: id, virtualClusterId: virtualClusterID}
    result: jobRun
    absent: [ResourceNotFoundException]
  volatile: [clientToken, createdBy, failureReason, retryPolicyExecution, state, stateDetails]
  references:
    configurationOverrides.monitoringConfiguration.cloudWatchMonitoringConfiguration.logGroupName:
      cloudwatchlogs.LogGroup
