title: CloudTrail
client: cloudtrail
iam_prefix: cloudtrail
types:
  Trail:
    title: CloudTrail trail
    keys:
      name: {label: Trail name, help: The name of the trail., read: item.Name}
    identifier_help: The trail's name or ARN.
    arn_pattern: 'cloudtrail:trail/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    # A shadow is the copy of another region's trail, or of the organization's.
    list: {call: DescribeTrails, params: {includeShadowTrails: '`false`'}, result: trailList}
    tags: &tags
      call: ListTags
      params: {ResourceIdList: '[arn]'}
      result: ResourceTagList[].TagsList[]
      absent: [ResourceNotFoundException, EventDataStoreNotFoundException]
    read:
      arn: item.TrailARN
      name: item.Name
      details:
        bucket: item.S3BucketName
        multiRegion: item.IsMultiRegionTrail
        organization: item.IsOrganizationTrail
      skip: {other_region: item.HomeRegion != region}
    ack: {plural: trails, required: [name], spec_required: [name, s3BucketName]}
    crossplane:
      group: cloudtrail
      kind: Trail
      plural: trails
      terraform: aws_cloudtrail
      external_name: name
      terraform_id: arn
      separator: /

  EventDataStore:
    title: CloudTrail event data store
    keys:
      arn:
        label: Event data store ARN
        help: The ARN of the event data store.
        read: item.EventDataStoreArn
        holds: arn
    identifier_help: The event data store's name or ARN.
    arn_pattern: 'cloudtrail:eventdatastore/[\w-]+'
    searchable: true
    # It no longer fills in the status.
    restored_by: RestoreEventDataStore
    list:
      call: ListEventDataStores
      result: EventDataStores
      pages: {NextToken: NextToken}
      refs: {arn: item.EventDataStoreArn}
    get:
      call: GetEventDataStore
      params: {EventDataStore: arn}
      result: '@'
      absent: [EventDataStoreNotFoundException]
    tags: *tags
    read:
      arn: item.EventDataStoreArn
      name: item.Name
      details: {status: item.Status, retentionDays: item.RetentionPeriod, multiRegion: item.MultiRegionEnabled}
      skip: {deleting: item.Status == 'PENDING_DELETION'}
    ack:
      plural: eventdatastores
      required: [arn]
      spec_required: [name]
      by_arn: true
      caution: ACK looks for a store only once its spec has a name, which adoption does not set, so the adoption is likely to fail.
    crossplane:
      group: cloudtrail
      kind: EventDataStore
      plural: eventdatastores
      terraform: aws_cloudtrail_event_data_store
      external_name: arn
