Trail:
  reads:
    InsightSelectors:
      unless: '!(item.HasInsightSelectors)'
      call: GetInsightSelectors
      params: {TrailName: arn}
      result: InsightSelectors
      absent: [InsightNotEnabledException, TrailNotFoundException]
    Logging:
      {call: GetTrailStatus, params: {Name: arn}, result: '{IsLogging: IsLogging}', absent: [TrailNotFoundException]}
    Selectors:
      call: GetEventSelectors
      params: {TrailName: arn}
      result: '{EventSelectors: EventSelectors, AdvancedEventSelectors: AdvancedEventSelectors}'
      absent: [TrailNotFoundException]
  volatile: [HasCustomEventSelectors, HasInsightSelectors]  # they only sum up the selectors
  references: {S3BucketName: s3.Bucket}
  renamed:
    advancedEventSelector: Selectors.AdvancedEventSelectors
    cloudWatchLogsGroupArn: CloudWatchLogsLogGroupArn
    enableLogFileValidation: LogFileValidationEnabled
    enableLogging: Logging.IsLogging
    eventSelector: Selectors.EventSelectors
EventDataStore:
  own: "merge(item, {Suspended: contains(['STOPPING_INGESTION', 'STOPPED_INGESTION'], item.Status)})"
  volatile: [Status]
  steady: [FederationStatus]
  ordered: [PartitionKeys]
  references: {KmsKeyId: kms.Key}
  renamed: {suspend: Suspended}
