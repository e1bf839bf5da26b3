Function:
  children: [lambda.EventSourceMapping]
  own: >-  # an update can turn a missing block into an empty one
    merge(item, {VpcConfig: [item.VpcConfig][?SubnetIds] | [0],
    Environment: [item.Environment][?Variables] | [0]})
  encrypted: &variables {Environment: item.Environment.Error}
  reads:
    CodeSigningConfigArn:
      call: GetFunctionCodeSigningConfig
      unless: item.PackageType == 'Image'
      params: {FunctionName: name}
      result: CodeSigningConfigArn
      absent: [CodeSigningConfigNotFoundException]
    Concurrency: {call: GetFunctionConcurrency, params: {FunctionName: name}, result: '@'}
    FunctionEventInvokeConfig: &invoke
      call: GetFunctionEventInvokeConfig
      params: {FunctionName: name}
      result: '@'
      absent: [ResourceNotFoundException]
  volatile: &volatile
    - State
    - StateReason
    - StateReasonCode
    - LastModified
    - LastUpdateStatus
    - LastUpdateStatusReason
    - LastUpdateStatusReasonCode
    - RevisionId
    - ConfigSha256
    - RuntimeVersionConfig  # Lambda patches runtimes by itself
    - SnapStart.OptimizationStatus
    - Environment.Error
    - ImageConfigResponse.Error.Message
  ordered: &ordered [Layers, ImageConfigResponse.ImageConfig.Command, ImageConfigResponse.ImageConfig.EntryPoint]
  references: &log_group {LoggingConfig.LogGroup: cloudwatchlogs.LogGroup}
  not_references: [FunctionEventInvokeConfig.FunctionArn]
  renamed:
    code.sha256: CodeSha256
    durableConfig.retentionPeriod: DurableConfig.RetentionPeriodInDays
    imageConfig: ImageConfigResponse.ImageConfig
    reservedConcurrentExecutions: Concurrency.ReservedConcurrentExecutions
  covered_by:
    <<: &invoke_target
      functionEventInvokeConfig.functionName: FunctionEventInvokeConfig.FunctionArn
      functionEventInvokeConfig.qualifier: FunctionEventInvokeConfig.FunctionArn
    code.imageURI: CodeSha256
    imageUri: CodeSha256
    sourceCodeHash: CodeSha256
  unreturned:
    - code.s3Bucket
    - code.s3Key
    - code.s3ObjectVersion
    - code.zipFile
    - s3Bucket
    - s3Key
    - s3ObjectVersion
    - sourceKmsKeyArn  # only GetFunction returns it, with a link to the code
  directives:
    - publish
    - publishTo
    - replaceSecurityGroupsOnDestroy
    - replacementSecurityGroupIds
    - skipDestroy
    - useResourceTimeoutForPropagation
Alias:
  reads:
    FunctionEventInvokeConfig: {<<: *invoke, params: &alias {FunctionName: functionName, Qualifier: item.Name}}
    Policy: {call: GetPolicy, params: *alias, result: Policy, absent: [ResourceNotFoundException]}
    ProvisionedConcurrencyConfig: &provisioned
      call: GetProvisionedConcurrencyConfig
      unless: starts_with(item.FunctionVersion || item.Version, '$LATEST')
      params: *alias
      result: '{RequestedProvisionedConcurrentExecutions: RequestedProvisionedConcurrentExecutions}'
      absent: [ProvisionedConcurrencyConfigNotFoundException]
  volatile: [RevisionId]
  not_references: [FunctionEventInvokeConfig.FunctionArn]
  renamed: &requested
    provisionedConcurrencyConfig.provisionedConcurrentExecutions:
      ProvisionedConcurrencyConfig.RequestedProvisionedConcurrentExecutions
  covered_by:
    <<: *invoke_target
    permissions: Policy
    provisionedConcurrencyConfig.functionName: AliasArn
    provisionedConcurrencyConfig.qualifier: AliasArn
  directives: [permissions.revisionID]
Version:
  reads:
    FunctionEventInvokeConfig: {<<: *invoke, params: &version {FunctionName: functionName, Qualifier: version}}
    ProvisionedConcurrencyConfig: {<<: *provisioned, params: *version}
  volatile: *volatile
  encrypted: *variables
  ordered: *ordered
  references: {<<: *log_group, FunctionName: lambda.Function}
  not_references: [FunctionEventInvokeConfig.FunctionArn]
  renamed: *requested
  covered_by:
    <<: *invoke_target
    provisionedConcurrencyConfig.functionName: FunctionName
    provisionedConcurrencyConfig.qualifier: Version
  directives: [revisionID]
FunctionURLConfig:
  volatile: [CreationTime, LastModifiedTime]
  renamed: {authorizationType: AuthType}
EventSourceMapping:
  own: "merge(item, {Enabled: !contains(['Disabled', 'Disabling'], item.State)})"
  volatile: [State, StateTransitionReason, LastProcessingResult, FilterCriteriaError]
  encrypted: {FilterCriteria: item.FilterCriteriaError}
  steady: [StartingPositionTimestamp]
  renamed: {destinationConfig.onFailure.destinationArn: DestinationConfig.OnFailure.Destination}
  covered_by: {functionName: FunctionArn}
  directives: [useResourceTimeoutForPropagation]
CodeSigningConfig:
  listed_whole: true
  volatile: [LastModified]
  renamed: {policies: CodeSigningPolicies}
LayerVersion:
  own: 'merge(item.LatestMatchingVersion, {LayerName: item.LayerName})'
  volatile: [CreatedDate]
  covered_by: {sourceCodeHash: Version}  # a version's code cannot change
  unreturned: [content, filename, s3Bucket, s3Key, s3ObjectVersion]
  directives: [skipDestroy]
Permission:
  own: >-
    {Sid: item.Sid, Effect: item.Effect, Action: item.Action, Principal: item.Principal, Resource: item.Resource,
    Condition: item.Condition}
  renamed:
    eventSourceToken: Condition.StringEquals.lambda:EventSourceToken
    functionUrlAuthType: Condition.StringEquals.lambda:FunctionUrlAuthType
    principalOrgId: Condition.StringEquals.aws:PrincipalOrgID
    sourceAccount: Condition.StringEquals.AWS:SourceAccount
    sourceArn: Condition.ArnLike.AWS:SourceArn
  covered_by: {invokedViaFunctionUrl: Condition.Bool, qualifier: Resource}
  directives: [statementIdPrefix]
