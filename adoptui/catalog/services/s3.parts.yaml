# A bucket's settings. Each exists as a resource only where it is set.
shared:
  bucket: &bucket {label: Bucket name, help: The name of the bucket., read: bucket, refers_to: s3.Bucket}
  setting: &setting
    scope: global
    part_of: bucket
    keys: {bucket: *bucket}
    identifier_help: The name of the bucket.
    accepts: ['(s3://)?(?P<bucket>[\w.-]+)/?']
    extras:
      location:
        call: GetBucketLocation
        unless: bucketRegion
        params: {Bucket: bucket}
        result: LocationConstraint || 'us-east-1'
        absent: [NoSuchBucket]
    read: &read
      name: bucket
      region: bucketRegion || (location == 'EU' && 'eu-west-1') || location
  named: &named
    <<: *setting
    keys:
      name: {label: Configuration ID, help: The ID of the configuration within its bucket., read: item.Id}
      bucket: *bucket
    identifier_help: The configuration's ID, or bucket:ID.
    accepts: ['((?P<bucket>[\w.-]+):)?(?P<name>[\w.-]+)']
    read: {<<: *read, name: "concat(bucket, ':', name)"}
  call: &call
    parent: {type: s3.Bucket, gives: {bucket: name, bucketRegion: item.BucketRegion}}
    region: bucketRegion
    params: {Bucket: bucket}
    absent: [NoSuchBucket]
  paged: &paged {<<: *call, pages: {ContinuationToken: NextContinuationToken}}
  by_bucket: &by_bucket {external_name: bucket, for_provider: {bucket: bucket}}
  named_twin: &named_twin {external_name: "concat(bucket, ':', name)", for_provider: {bucket: bucket, name: name}}
types:
  BucketPolicy:
    <<: *setting
    title: S3 bucket policy
    list:
      <<: *call
      call: GetBucketPolicy
      result: "[Policy]"
      absent: [NoSuchBucket, NoSuchBucketPolicy]
    crossplane: {<<: *by_bucket, group: s3, kind: BucketPolicy, plural: bucketpolicies, terraform: aws_s3_bucket_policy}

  BucketVersioning:
    <<: *setting
    title: S3 bucket versioning
    list:
      <<: *call
      call: GetBucketVersioning
      result: "[Status]"
    crossplane: {<<: *by_bucket, group: s3, kind: BucketVersioning, plural: bucketversionings, terraform: aws_s3_bucket_versioning}

  BucketServerSideEncryptionConfiguration:
    <<: *setting
    title: S3 bucket encryption
    list:
      <<: *call
      call: GetBucketEncryption
      action: s3:GetEncryptionConfiguration
      result: "[ServerSideEncryptionConfiguration]"
      absent: [NoSuchBucket, ServerSideEncryptionConfigurationNotFoundError]
    crossplane: {<<: *by_bucket, group: s3, kind: BucketServerSideEncryptionConfiguration, plural: bucketserversideencryptionconfigurations, terraform: aws_s3_bucket_server_side_encryption_configuration}

  BucketPublicAccessBlock:
    <<: *setting
    title: S3 bucket public access block
    list:
      <<: *call
      call: GetPublicAccessBlock
      action: s3:GetBucketPublicAccessBlock
      result: "[PublicAccessBlockConfiguration]"
      absent: [NoSuchBucket, NoSuchPublicAccessBlockConfiguration]
    crossplane: {<<: *by_bucket, group: s3, kind: BucketPublicAccessBlock, plural: bucketpublicaccessblocks, terraform: aws_s3_bucket_public_access_block}

  BucketOwnershipControls:
    <<: *setting
    title: S3 bucket ownership controls
    list:
      <<: *call
      call: GetBucketOwnershipControls
      result: "[OwnershipControls]"
      absent: [NoSuchBucket, OwnershipControlsNotFoundError]
    crossplane: {<<: *by_bucket, group: s3, kind: BucketOwnershipControls, plural: bucketownershipcontrols, terraform: aws_s3_bucket_ownership_controls}

  BucketLifecycleConfiguration:
    <<: *setting
    title: S3 bucket lifecycle rules
    list:
      <<: *call
      call: GetBucketLifecycleConfiguration
      action: s3:GetLifecycleConfiguration
      result: "[Rules[0]]"
      absent: [NoSuchBucket, NoSuchLifecycleConfiguration]
    crossplane: {<<: *by_bucket, group: s3, kind: BucketLifecycleConfiguration, plural: bucketlifecycleconfigurations, terraform: aws_s3_bucket_lifecycle_configuration}

  BucketCorsConfiguration:
    <<: *setting
    title: S3 bucket CORS rules
    list:
      <<: *call
      call: GetBucketCors
      action: s3:GetBucketCORS
      result: "[CORSRules[0]]"
      absent: [NoSuchBucket, NoSuchCORSConfiguration]
    crossplane: {<<: *by_bucket, group: s3, kind: BucketCorsConfiguration, plural: bucketcorsconfigurations, terraform: aws_s3_bucket_cors_configuration}

  BucketLogging:
    <<: *setting
    title: S3 bucket access logging
    list:
      <<: *call
      call: GetBucketLogging
      result: "[LoggingEnabled]"
    crossplane: {<<: *by_bucket, group: s3, kind: BucketLogging, plural: bucketloggings, terraform: aws_s3_bucket_logging}

  BucketNotification:
    <<: *setting
    title: S3 bucket notifications
    list:
      <<: *call
      call: GetBucketNotificationConfiguration
      action: s3:GetBucketNotification
      result: >-
        [TopicConfigurations[0] || QueueConfigurations[0] || LambdaFunctionConfigurations[0]
        || (EventBridgeConfiguration != `null` || `null`)]
    crossplane: {<<: *by_bucket, group: s3, kind: BucketNotification, plural: bucketnotifications, terraform: aws_s3_bucket_notification}

  BucketReplicationConfiguration:
    <<: *setting
    title: S3 bucket replication
    list:
      <<: *call
      call: GetBucketReplication
      action: s3:GetReplicationConfiguration
      result: "[ReplicationConfiguration]"
      absent: [NoSuchBucket, ReplicationConfigurationNotFoundError]
    crossplane: {<<: *by_bucket, group: s3, kind: BucketReplicationConfiguration, plural: bucketreplicationconfigurations, terraform: aws_s3_bucket_replication_configuration}

  BucketWebsiteConfiguration:
    <<: *setting
    title: S3 bucket website
    list:
      <<: *call
      call: GetBucketWebsite
      result: "[IndexDocument || RedirectAllRequestsTo]"
      absent: [NoSuchBucket, NoSuchWebsiteConfiguration]
    crossplane: {<<: *by_bucket, group: s3, kind: BucketWebsiteConfiguration, plural: bucketwebsiteconfigurations, terraform: aws_s3_bucket_website_configuration}

  BucketObjectLockConfiguration:
    <<: *setting
    title: S3 bucket object lock
    list:
      <<: *call
      call: GetObjectLockConfiguration
      action: s3:GetBucketObjectLockConfiguration
      result: "[ObjectLockConfiguration]"
      absent: [NoSuchBucket, ObjectLockConfigurationNotFoundError]
    crossplane: {<<: *by_bucket, group: s3, kind: BucketObjectLockConfiguration, plural: bucketobjectlockconfigurations, terraform: aws_s3_bucket_object_lock_configuration}

  BucketAccelerateConfiguration:
    <<: *setting
    title: S3 bucket transfer acceleration
    list:
      <<: *call
      call: GetBucketAccelerateConfiguration
      action: s3:GetAccelerateConfiguration
      result: "[Status]"
      absent: [NoSuchBucket, MethodNotAllowed, UnsupportedArgument]
    crossplane: {<<: *by_bucket, group: s3, kind: BucketAccelerateConfiguration, plural: bucketaccelerateconfigurations, terraform: aws_s3_bucket_accelerate_configuration}

  BucketRequestPaymentConfiguration:
    <<: *setting
    title: S3 bucket requester pays
    list:
      <<: *call
      call: GetBucketRequestPayment
      result: "[Payer == 'Requester' || `null`]"
    crossplane: {<<: *by_bucket, group: s3, kind: BucketRequestPaymentConfiguration, plural: bucketrequestpaymentconfigurations, terraform: aws_s3_bucket_request_payment_configuration}

  BucketACL:
    <<: *setting
    title: S3 bucket ACL
    list:
      <<: *call
      call: GetBucketAcl
      result: "[Grants[1]]"  # the first grant is the owner's own
    crossplane: {<<: *by_bucket, group: s3, kind: BucketACL, plural: bucketacls, terraform: aws_s3_bucket_acl}

  BucketInventory:
    <<: *named
    title: S3 bucket inventory report
    list:
      <<: *paged
      call: ListBucketInventoryConfigurations
      action: s3:GetInventoryConfiguration
      result: InventoryConfigurationList
    crossplane: {<<: *named_twin, group: s3, kind: BucketInventory, plural: bucketinventories, terraform: aws_s3_bucket_inventory}

  BucketMetric:
    <<: *named
    title: S3 bucket request metrics
    list:
      <<: *paged
      call: ListBucketMetricsConfigurations
      action: s3:GetMetricsConfiguration
      result: MetricsConfigurationList
    crossplane: {<<: *named_twin, group: s3, kind: BucketMetric, plural: bucketmetrics, terraform: aws_s3_bucket_metric}

  BucketAnalyticsConfiguration:
    <<: *named
    title: S3 bucket storage analysis
    list:
      <<: *paged
      call: ListBucketAnalyticsConfigurations
      action: s3:GetAnalyticsConfiguration
      result: AnalyticsConfigurationList
    crossplane: {<<: *named_twin, group: s3, kind: BucketAnalyticsConfiguration, plural: bucketanalyticsconfigurations, terraform: aws_s3_bucket_analytics_configuration}

  BucketIntelligentTieringConfiguration:
    <<: *named
    title: S3 bucket intelligent tiering
    list:
      <<: *paged
      call: ListBucketIntelligentTieringConfigurations
      action: s3:GetIntelligentTieringConfiguration
      result: IntelligentTieringConfigurationList
    crossplane: {<<: *named_twin, group: s3, kind: BucketIntelligentTieringConfiguration, plural: bucketintelligenttieringconfigurations, terraform: aws_s3_bucket_intelligent_tiering_configuration}
