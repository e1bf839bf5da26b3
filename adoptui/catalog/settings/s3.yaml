# NoSuchBucket is not `absent` for a bucket's reads: a bucket that has just gone has not lost its settings.
Bucket:
  own: '{Name: item.Name, BucketRegion: item.BucketRegion || location}'
  reads:
    Abac:
      call: GetBucketAbac
      params: &name {Bucket: name}
      result: AbacStatus
      absent: &not_in_region [MethodNotAllowed, UnsupportedArgument]
    Accelerate:
      call: GetBucketAccelerateConfiguration
      action: s3:GetAccelerateConfiguration
      params: *name
      result: '{Status: Status}'
      absent: *not_in_region
    Acl: {call: GetBucketAcl, params: *name, result: '@'}
    Analytics:
      call: ListBucketAnalyticsConfigurations
      action: s3:GetAnalyticsConfiguration
      params: *name
      pages: &pages {ContinuationToken: NextContinuationToken}
      result: AnalyticsConfigurationList
    Cors:
      call: GetBucketCors
      action: s3:GetBucketCORS
      params: *name
      result: '@'
      absent: [NoSuchCORSConfiguration]
    Encryption:
      call: GetBucketEncryption
      action: s3:GetEncryptionConfiguration
      params: *name
      result: ServerSideEncryptionConfiguration
      absent: [ServerSideEncryptionConfigurationNotFoundError]
    IntelligentTiering:
      call: ListBucketIntelligentTieringConfigurations
      action: s3:GetIntelligentTieringConfiguration
      params: *name
      pages: *pages
      result: IntelligentTieringConfigurationList
    Inventory:
      call: ListBucketInventoryConfigurations
      action: s3:GetInventoryConfiguration
      params: *name
      pages: *pages
      result: InventoryConfigurationList
    Lifecycle:
      call: GetBucketLifecycleConfiguration
      action: s3:GetLifecycleConfiguration
      params: *name
      result: '@'
      absent: [NoSuchLifecycleConfiguration]
    Logging: {call: GetBucketLogging, params: *name, result: '@'}
    Metrics:
      call: ListBucketMetricsConfigurations
      action: s3:GetMetricsConfiguration
      params: *name
      pages: *pages
      result: MetricsConfigurationList
    Notification:
      call: GetBucketNotificationConfiguration
      action: s3:GetBucketNotification
      params: *name
      result: '@'
    ObjectLockConfiguration:
      call: GetObjectLockConfiguration
      action: s3:GetBucketObjectLockConfiguration
      params: *name
      result: ObjectLockConfiguration
      absent: [ObjectLockConfigurationNotFoundError]
    OwnershipControls:
      call: GetBucketOwnershipControls
      params: *name
      result: OwnershipControls
      absent: [OwnershipControlsNotFoundError]
    Policy: {call: GetBucketPolicy, params: *name, result: Policy, absent: [NoSuchBucketPolicy]}
    PublicAccessBlock:
      call: GetPublicAccessBlock
      action: s3:GetBucketPublicAccessBlock
      params: *name
      result: PublicAccessBlockConfiguration
      absent: [NoSuchPublicAccessBlockConfiguration]
    Replication:
      call: GetBucketReplication
      action: s3:GetReplicationConfiguration
      params: *name
      result: ReplicationConfiguration
      absent: [ReplicationConfigurationNotFoundError]
    RequestPayment: {call: GetBucketRequestPayment, params: *name, result: '@'}
    Versioning: {call: GetBucketVersioning, params: *name, result: '@'}
    Website: {call: GetBucketWebsite, params: *name, result: '@', absent: [NoSuchWebsiteConfiguration]}
  # S3 has withdrawn display names, and returns them in some replies only.
  volatile:
    - Acl.Owner.DisplayName
    - Acl.Grants.Grantee.DisplayName
    - Logging.LoggingEnabled.TargetGrants.Grantee.DisplayName
  steady: [Lifecycle.Rules.Expiration.Date, Lifecycle.Rules.Transitions.Date]
  ordered: [Cors.CORSRules, Website.RoutingRules]
  references: {Logging.LoggingEnabled.TargetBucket: s3.Bucket}
  renamed: {objectOwnership: OwnershipControls.Rules.ObjectOwnership}
  covered_by:
    acl: Acl.Grants
    grantFullControl: Acl.Grants
    grantRead: Acl.Grants
    grantReadACP: Acl.Grants
    grantWrite: Acl.Grants
    grantWriteACP: Acl.Grants
    objectLockEnabled: ObjectLockConfiguration.ObjectLockEnabled
    objectLockEnabledForBucket: ObjectLockConfiguration.ObjectLockEnabled
    createBucketConfiguration.locationConstraint: BucketRegion
    # The name's suffix gives a bucket's namespace, and a directory bucket's zone.
    bucketNamespace: Name
    namespace: Name
    createBucketConfiguration.bucket: Name
    createBucketConfiguration.location: Name
  unreturned: [logging.loggingEnabled.targetGrants.grantee.displayName]
  directives: [forceDestroy]
BucketPolicy:
  own: '{Policy: item}'
BucketVersioning:
  describe: {call: GetBucketVersioning, params: &bucket {Bucket: bucket}, result: '@', absent: &gone [NoSuchBucket]}
  renamed: {versioningConfiguration: ''}
  directives: [expectedBucketOwner, mfa]
BucketServerSideEncryptionConfiguration:
  directives: &owner [expectedBucketOwner]
BucketPublicAccessBlock:
  directives: [skipDestroy]
BucketOwnershipControls: {}
BucketLifecycleConfiguration:
  describe:
    call: GetBucketLifecycleConfiguration
    action: s3:GetLifecycleConfiguration
    params: *bucket
    result: '@'
    absent: [NoSuchBucket, NoSuchLifecycleConfiguration]
  steady: [Rules.Expiration.Date, Rules.Transitions.Date]
  directives: *owner
BucketCorsConfiguration:
  describe:
    call: GetBucketCors
    action: s3:GetBucketCORS
    params: *bucket
    result: '@'
    absent: [NoSuchBucket, NoSuchCORSConfiguration]
  ordered: [CORSRules]
  directives: *owner
BucketLogging:
  volatile: [TargetGrants.Grantee.DisplayName]
  references: {TargetBucket: s3.Bucket}
  directives: *owner
BucketNotification:
  describe:
    call: GetBucketNotificationConfiguration
    action: s3:GetBucketNotification
    params: *bucket
    result: '@'
    absent: *gone
  renamed: {lambdaFunction: LambdaFunctionConfigurations, queue: QueueConfigurations, topic: TopicConfigurations}
  covered_by:
    eventbridge: EventBridgeConfiguration
    lambdaFunction.filterPrefix: LambdaFunctionConfigurations.Filter
    lambdaFunction.filterSuffix: LambdaFunctionConfigurations.Filter
    queue.filterPrefix: QueueConfigurations.Filter
    queue.filterSuffix: QueueConfigurations.Filter
    topic.filterPrefix: TopicConfigurations.Filter
    topic.filterSuffix: TopicConfigurations.Filter
BucketReplicationConfiguration:
  directives: [token]
BucketWebsiteConfiguration:
  describe: {call: GetBucketWebsite, params: *bucket, result: '@', absent: [NoSuchBucket, NoSuchWebsiteConfiguration]}
  ordered: [RoutingRules]
  directives: *owner
BucketObjectLockConfiguration:
  directives: [expectedBucketOwner, token]
BucketAccelerateConfiguration:
  own: '{Status: item}'
  directives: *owner
BucketRequestPaymentConfiguration:
  describe: {call: GetBucketRequestPayment, params: *bucket, result: '@', absent: *gone}
  directives: *owner
BucketACL:
  describe: {call: GetBucketAcl, params: *bucket, result: '@', absent: *gone}
  volatile: [Owner.DisplayName, Grants.Grantee.DisplayName]
  renamed: {accessControlPolicy: ''}
  covered_by: {acl: Grants}
  unreturned: [accessControlPolicy.owner.displayName]
  directives: *owner
BucketInventory:
  renamed:
    destination.bucket: Destination.S3BucketDestination
    destination.bucket.bucketArn: Destination.S3BucketDestination.Bucket
    enabled: IsEnabled
BucketMetric:
  covered_by: {filter.accessPoint: Filter}  # alone, or under And
BucketAnalyticsConfiguration:
  renamed:
    storageClassAnalysis.dataExport.destination.s3BucketDestination.bucketArn:
      StorageClassAnalysis.DataExport.Destination.S3BucketDestination.Bucket
BucketIntelligentTieringConfiguration: {}
