# By type. provider_rules.py explains the fields, and `adoptui iam-policy` lists each `read`.
acmpca.CertificateAuthority:
  not_in_aws: [permanentDeletionTimeInDays]
apigateway.Stage:
  read: {call: GetStage, action: 'apigateway:GET', params: {restApiId: restAPIID, stageName: stageName}, result: '@'}
  maps: {variables: variables}
  blocks: {accessLogSettings: accessLogSettings, canarySettings: canarySettings}
apigatewayv2.API:
  blocks: {corsConfiguration: CorsConfiguration}
apigatewayv2.DomainName:
  blocks: {mutualTlsAuthentication: MutualTlsAuthentication}
apigatewayv2.Integration:
  maps: {requestParameters: RequestParameters, requestTemplates: RequestTemplates}
  blocks: {tlsConfig: TlsConfig}
apigatewayv2.Route:
  maps: {requestModels: RequestModels}
apigatewayv2.Stage:
  read: {call: GetStage, action: 'apigateway:GET', params: {ApiId: apiID, StageName: stageName}, result: '@'}
  maps: {stageVariables: StageVariables}
  blocks: {accessLogSettings: AccessLogSettings}
athena.DataCatalog:
  refuse:
    - code: unreadable_configuration
      message: >-
        The provider reports only those of a catalog's parameters that it was given, so it would write them all
        anew. Keep observing it, or adopt it with ACK.
autoscaling.AutoScalingGroup:
  not_in_aws: [waitForCapacityTimeout]
cloudfront.Distribution:
  not_in_aws: [waitForDeployment]
cloudfront.OriginRequestPolicy:
  refuse:
    - message: >-
        The provider takes the external name for both the policy's ID and its name, so it would rename the policy
        to its ID. Keep observing it, or adopt it with ACK.
dynamodb.Table:
  superseded:
    globalSecondaryIndex.hashKey: globalSecondaryIndex.keySchema
    globalSecondaryIndex.rangeKey: globalSecondaryIndex.keySchema
ec2.Instance:
  hashed: [userData]
  # Volumes and interfaces come and go while it runs, and Terraform would replace the instance for that.
  leave_out: [ebsBlockDevice, ephemeralBlockDevice, networkInterface, rootBlockDevice.tagsAll]
ecs.Cluster:
  blocks: {serviceConnectDefaults: serviceConnectDefaults}
ecs.Service:
  blocks: {serviceRegistries: serviceRegistries}
eks.Nodegroup:
  maps: {labels: labels}
elasticache.ReplicationGroup:
  # Shards come and go with scaling, and Terraform would replace the group for that.
  leave_out: [nodeGroupConfiguration]
eventbridge.Rule:
  superseded: {isEnabled: state}
firehose.DeliveryStream:
  refuse:
    - code: unreadable_configuration
      has: splunkConfiguration
      lacks: [splunkConfiguration.hecTokenSecretRef, splunkConfiguration.secretsManagerConfiguration.secretArn]
      message: >-
        The provider reads the Splunk token but does not report it, so it would erase it. Put the token in a
        Secret, and name that in spec.forProvider.splunkConfiguration.hecTokenSecretRef.
iam.OpenIDConnectProvider:
  prefixes: {url: 'https://'}
iam.Role:
  # Stated here, they would remove every policy that is attached in another way.
  leave_out: [inlinePolicy, managedPolicyArns]
lambda.EventSourceMapping:
  blocks: {filterCriteria: FilterCriteria.Filters, scalingConfig: ScalingConfig.MaximumConcurrency}
  refuse:
    - code: unreadable_configuration
      aws: FilterCriteriaError
      message: adoptui cannot decrypt the mapping's filters. Let its role use the mapping's KMS key.
lambda.Function:
  maps: {environment.variables: Environment.Variables}
  blocks:
    deadLetterConfig: DeadLetterConfig.TargetArn
    environment: Environment.Variables
    fileSystemConfig: FileSystemConfigs
    imageConfig: ImageConfigResponse.ImageConfig
    vpcConfig: VpcConfig.SubnetIds
  # After the next deployment, these would make the provider upload code that it does not have.
  leave_out: [codeSha256, sourceCodeHash]
  refuse:
    - code: unreadable_configuration
      aws: Environment.Error
      message: adoptui cannot decrypt the function's environment variables. Let its role use the function's KMS key.
mwaa.Environment:
  refuse:
    - code: unreadable_configuration
      aws: AirflowConfigurationOptions
      lacks: [airflowConfigurationOptionsSecretRef]
      message: >-
        The provider reads the Airflow options but does not report them, so it would erase them. Put them in a
        Secret, and name that in spec.forProvider.airflowConfigurationOptionsSecretRef.
s3.BucketLogging:
  read: {call: GetBucketLogging, params: {Bucket: bucket}, result: LoggingEnabled}
  blocks:
    targetObjectKeyFormat: TargetObjectKeyFormat
    targetObjectKeyFormat.partitionedPrefix: TargetObjectKeyFormat.PartitionedPrefix
    targetObjectKeyFormat.simplePrefix: TargetObjectKeyFormat.SimplePrefix != `null`
s3.BucketInventory:
  read:
    call: GetBucketInventoryConfiguration
    action: s3:GetInventoryConfiguration
    params: {Bucket: bucket, Id: name}
    result: InventoryConfiguration
  blocks:
    destination.bucket.encryption: Destination.S3BucketDestination.Encryption
    destination.bucket.encryption.sseKms: Destination.S3BucketDestination.Encryption.SSEKMS
    destination.bucket.encryption.sseS3: Destination.S3BucketDestination.Encryption.SSES3 != `null`
    filter: Filter.Prefix
sqs.Queue:
  leave_out: [policy, redriveAllowPolicy, redrivePolicy]  # each has a kind of its own
wafv2.RuleGroup:
  read: {call: GetRuleGroup, params: &waf {Name: name, Scope: scope, Id: id}, result: RuleGroup}
  refuse: &rules
    - code: unreadable_configuration
      aws: Rules
      message: >-
        Crossplane cannot observe WAF rules, and its first update of a setting would remove them all.
        Keep observing it, or adopt it with ACK.
wafv2.WebACL:
  read: {call: GetWebACL, params: *waf, result: WebACL}
  blocks: {defaultAction.allow: DefaultAction.Allow != `null`, defaultAction.block: DefaultAction.Block != `null`}
  refuse: *rules
