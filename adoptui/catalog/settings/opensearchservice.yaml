Domain:
  reads:
    AutoTuneOptions:
      call: DescribeDomainConfig
      params: {DomainName: name}
      result: DomainConfig.AutoTuneOptions.Options
  volatile: [
    AIMLOptions.NaturalLanguageQueryGenerationOptions.CurrentState, AutomatedSnapshotPauseOptions.State,
    ChangeProgressDetails, Created, Deleted, DomainProcessingStatus, ModifyingProperties, Processing,
    ServiceSoftwareOptions, UpgradeProcessing]
  steady: [AutoTuneOptions.MaintenanceSchedules.StartAt]
  plain: [DomainEndpointOptions.CustomEndpoint, Endpoint, Endpoints]
  references: {CognitoOptions.UserPoolId: cognitoidentityprovider.UserPool, EncryptionAtRestOptions.KmsKeyId: kms.Key}
  renamed: {encryptAtRest: EncryptionAtRestOptions, nodeToNodeEncryption: NodeToNodeEncryptionOptions}
  covered_by:
    logPublishingOptions.cloudwatchLogGroupArn: LogPublishingOptions
    logPublishingOptions.logType: LogPublishingOptions
  unreturned:
    - advancedSecurityOptions.masterUserOptions
    - advancedSecurityOptions.sAMLOptions.masterBackendRole
    - advancedSecurityOptions.sAMLOptions.masterUserName
VPCEndpoint:
  describe: {call: DescribeVpcEndpoints, params: {VpcEndpointIds: '[vpcEndpointID]'}, result: 'VpcEndpoints[0]'}
  volatile: [Status]
  plain: [Endpoint]
