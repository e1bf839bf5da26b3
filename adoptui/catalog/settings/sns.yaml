# botocore's model does not name SNS's attributes, so `own` picks the settings from among the counters and states.
Topic:
  children: [sns.Subscription]
  own: >-
    item.{TopicArn: TopicArn, DisplayName: DisplayName, Policy: Policy, DeliveryPolicy: DeliveryPolicy,
    ArchivePolicy: ArchivePolicy, KmsMasterKeyId: KmsMasterKeyId, FifoTopic: FifoTopic,
    FifoThroughputScope: FifoThroughputScope, ContentBasedDeduplication: ContentBasedDeduplication,
    SignatureVersion: SignatureVersion, TracingConfig: TracingConfig, MaximumMessageSize: MaximumMessageSize,
    ApplicationSuccessFeedbackRoleArn: ApplicationSuccessFeedbackRoleArn,
    ApplicationSuccessFeedbackSampleRate: ApplicationSuccessFeedbackSampleRate,
    ApplicationFailureFeedbackRoleArn: ApplicationFailureFeedbackRoleArn,
    FirehoseSuccessFeedbackRoleArn: FirehoseSuccessFeedbackRoleArn,
    FirehoseSuccessFeedbackSampleRate: FirehoseSuccessFeedbackSampleRate,
    FirehoseFailureFeedbackRoleArn: FirehoseFailureFeedbackRoleArn,
    HTTPSuccessFeedbackRoleArn: HTTPSuccessFeedbackRoleArn,
    HTTPSuccessFeedbackSampleRate: HTTPSuccessFeedbackSampleRate,
    HTTPFailureFeedbackRoleArn: HTTPFailureFeedbackRoleArn, LambdaSuccessFeedbackRoleArn: LambdaSuccessFeedbackRoleArn,
    LambdaSuccessFeedbackSampleRate: LambdaSuccessFeedbackSampleRate,
    LambdaFailureFeedbackRoleArn: LambdaFailureFeedbackRoleArn, SQSSuccessFeedbackRoleArn: SQSSuccessFeedbackRoleArn,
    SQSSuccessFeedbackSampleRate: SQSSuccessFeedbackSampleRate, SQSFailureFeedbackRoleArn: SQSFailureFeedbackRoleArn}
  reads:
    DataProtectionPolicy:
      call: GetDataProtectionPolicy
      unless: item.FifoTopic == 'true'
      params: {ResourceArn: arn}
      result: DataProtectionPolicy
  references: {KmsMasterKeyId: kms.Key}
  covered_by: {name: TopicArn}
Subscription:
  own: >-
    item.{SubscriptionArn: SubscriptionArn, TopicArn: TopicArn, Protocol: Protocol, Endpoint: Endpoint,
    DeliveryPolicy: DeliveryPolicy, FilterPolicy: FilterPolicy, FilterPolicyScope: FilterPolicyScope,
    RawMessageDelivery: RawMessageDelivery, RedrivePolicy: RedrivePolicy, ReplayPolicy: ReplayPolicy,
    SubscriptionRoleArn: SubscriptionRoleArn}
  directives: [confirmationTimeoutInMinutes, endpointAutoConfirms]
PlatformApplication:
  describe:
    call: GetPlatformApplicationAttributes
    params: {PlatformApplicationArn: arn}
    result: Attributes
    absent: [NotFound]
  own: >-
    merge({PlatformApplicationArn: arn},
    item.{AuthenticationMethod: AuthenticationMethod, ApplePlatformBundleID: ApplePlatformBundleID,
    ApplePlatformTeamID: ApplePlatformTeamID, EventDeliveryFailure: EventDeliveryFailure,
    EventEndpointCreated: EventEndpointCreated, EventEndpointDeleted: EventEndpointDeleted,
    EventEndpointUpdated: EventEndpointUpdated, SuccessFeedbackRoleArn: SuccessFeedbackRoleArn,
    SuccessFeedbackSampleRate: SuccessFeedbackSampleRate, FailureFeedbackRoleArn: FailureFeedbackRoleArn})
  renamed:
    eventDeliveryFailureTopicArn: EventDeliveryFailure
    eventEndpointCreatedTopicArn: EventEndpointCreated
    eventEndpointDeletedTopicArn: EventEndpointDeleted
    eventEndpointUpdatedTopicArn: EventEndpointUpdated
  covered_by: {name: PlatformApplicationArn, platform: PlatformApplicationArn}
  unreturned: [platformCredential, platformPrincipal]
PlatformEndpoint:
  own: '{EndpointArn: arn, Token: item.Token, CustomUserData: item.CustomUserData, Enabled: item.Enabled}'
  covered_by: {platformApplicationARN: EndpointArn}
TopicPolicy:
  own: '{TopicArn: topicARN, Policy: item}'
  renamed: {arn: TopicArn}
