Cluster:
  describe:
    call: DescribeClusters
    params: {clusters: '[name]', include: "['CONFIGURATIONS', 'SETTINGS']"}
    result: clusters[0]
    absent: [ClusterNotFoundException]
  volatile:
    - status
    - activeServicesCount
    - pendingTasksCount
    - registeredContainerInstancesCount
    - runningTasksCount
    - statistics
    - attachments
    - attachmentsStatus
  references:
    configuration.executeCommandConfiguration.kmsKeyId: kms.Key
    configuration.executeCommandConfiguration.logConfiguration.cloudWatchLogGroupName: cloudwatchlogs.LogGroup
    configuration.executeCommandConfiguration.logConfiguration.s3BucketName: s3.Bucket
    configuration.managedStorageConfiguration.fargateEphemeralStorageKmsKeyId: kms.Key
    configuration.managedStorageConfiguration.kmsKeyId: kms.Key
  renamed:
    configuration.executeCommandConfiguration.logConfiguration.s3BucketEncryptionEnabled:
      configuration.executeCommandConfiguration.logConfiguration.s3EncryptionEnabled
Service:
  own: >-  # ECS returns these three only with a deployment
    merge(item, {
    serviceConnectConfiguration: item.deployments[?status == 'PRIMARY'] | [0].serviceConnectConfiguration,
    volumeConfigurations: item.deployments[?status == 'PRIMARY'] | [0].volumeConfigurations,
    vpcLatticeConfigurations: item.deployments[?status == 'PRIMARY'] | [0].vpcLatticeConfigurations})
  volatile:
    - status
    - pendingCount
    - runningCount
    - events
    - deployments
    - taskSets
    - currentServiceDeployment
    - currentServiceRevisions
  ordered: [placementStrategy]
  references: {volumeConfigurations.managedEBSVolume.kmsKeyId: kms.Key}
  not_references: [createdBy]
  renamed:
    alarms: deploymentConfiguration.alarms
    deploymentCircuitBreaker: deploymentConfiguration.deploymentCircuitBreaker
    deploymentMaximumPercent: deploymentConfiguration.maximumPercent
    deploymentMinimumHealthyPercent: deploymentConfiguration.minimumHealthyPercent
    loadBalancer.elbName: loadBalancers.loadBalancerName
    orderedPlacementStrategy: placementStrategy
    volumeConfiguration.managedEbsVolume.sizeInGb: volumeConfigurations.managedEBSVolume.sizeInGiB
  covered_by: {iamRole: roleArn, role: roleArn}
  directives: [forceDelete, forceNewDeployment, sigintRollback, triggers, waitForSteadyState]
TaskDefinition:  # the family's latest revision
  own: item.taskDefinition
  volatile: [status, compatibilities, requiresAttributes]  # ECS works the last two out, and adds to them
  ordered:
    - containerDefinitions.command
    - containerDefinitions.dnsSearchDomains
    - containerDefinitions.dnsServers
    - containerDefinitions.entryPoint
    - containerDefinitions.environmentFiles
    - containerDefinitions.healthCheck.command
  not_references: [registeredBy]
  renamed: {volume.configureAtLaunch: volumes.configuredAtLaunch, volume.hostPath: volumes.host.sourcePath}
  directives: [skipDestroy, trackLatest]
