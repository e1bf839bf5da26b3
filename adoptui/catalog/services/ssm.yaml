title: Systems Manager
client: ssm
iam_prefix: ssm
types:
  Parameter:
    title: Systems Manager parameter
    keys:
      name: {label: Parameter name, help: 'The full name, with its path if it has one.', read: item.Name}
    identifier_help: The parameter's full name or ARN.
    # The names "a" and "/a" have one ARN, so only a longer path gives the name.
    arn_pattern: 'ssm:parameter((?P<name>/[\w.-]+/[\w./-]+)|/[\w.-]+)'
    accepts: ['(?P<name>[\w./-]+)']
    # The only read that leaves the value out.
    list:
      call: DescribeParameters
      params: {MaxResults: '`50`', ParameterFilters: "name && [{Key: 'Name', Option: 'Equals', Values: [name]}]"}
      result: Parameters
    tags:
      call: ListTagsForResource
      params: {ResourceType: "'Parameter'", ResourceId: name}
      result: TagList
      absent: [InvalidResourceId]
    read:
      arn: >-
        concat('arn:', partition, ':ssm:', region, ':', account, ':parameter', starts_with(name, '/') && name
        || concat('/', name))
      name: item.Name
      details: {type: item.Type, tier: item.Tier, dataType: item.DataType}
    ack:
      plural: parameters
      required: [name]
      spec_required: [name, value]
      refuse:
        ACK copies a SecureString's encrypted value into the spec, and would later write that over the secret.: >-
          details.type == 'SecureString'
      caution: >-
        ACK copies the parameter's value into the custom resource, where anyone who can read the namespace
        sees it.
    crossplane:
      group: ssm
      kind: Parameter
      plural: parameters
      terraform: aws_ssm_parameter
      external_name: name
      caution: The provider reads the parameter's value, decrypted.

  Document:
    title: Systems Manager document
    keys:
      name: {label: Document name, help: The name of the document., read: item.Name}
    identifier_help: The document's name or ARN.
    arn_pattern: 'ssm:document/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list:
      call: ListDocuments
      params:
        MaxResults: '`50`'
        Filters: "[{Key: 'Owner', Values: ['Self']}, name && {Key: 'Name', Values: [name]}][?@]"
      result: DocumentIdentifiers
    read:
      arn: concat('arn:', partition, ':ssm:', region, ':', account, ':document/', item.Name)
      name: item.Name
      tags: item.Tags
      details: {type: item.DocumentType, format: item.DocumentFormat, version: item.DocumentVersion}
    ack:
      plural: documents
      required: [name]
      spec_required: [content, name]
      spec_identity: {name: name}
      reports_arn: false
      other_fields:
        documentVersion: {help: The number of a version to read.}
        versionName: {help: The name of a version to read.}
      caution: ACK does not read the document's content, and its CRD rejects a spec without content, so its spec is likely to stay empty.
    crossplane:
      group: ssm
      kind: Document
      plural: documents
      terraform: aws_ssm_document
      external_name: name
      caution: Crossplane copies the document's content, with any secret in it, into the custom resource.

  PatchBaseline:
    title: Systems Manager patch baseline
    keys:
      baselineID: {label: Baseline ID, help: The ID that AWS gave the baseline., read: item.BaselineId, prefix: pb-}
    identifier_help: The baseline's name, ID or ARN.
    arn_pattern: 'ssm:patchbaseline/(?P<baselineID>pb-\w+)'
    accepts: ['(?P<baselineID>pb-\w+)']
    searchable: true
    list:
      call: DescribePatchBaselines
      params: {MaxResults: '`100`', Filters: "[{Key: 'OWNER', Values: ['Self']}]"}
      result: BaselineIdentities
    tags:
      call: ListTagsForResource
      params: {ResourceType: "'PatchBaseline'", ResourceId: baselineID}
      result: TagList
      absent: [InvalidResourceId]
    read:
      arn: concat('arn:', partition, ':ssm:', region, ':', account, ':patchbaseline/', item.BaselineId)
      name: item.BaselineName
      details: {name: item.BaselineName, operatingSystem: item.OperatingSystem, default: item.DefaultBaseline}
      # AWS's own baselines have an ARN for an ID.
      skip: {managed: "starts_with(item.BaselineId, 'arn:')"}
    ack:
      plural: patchbaselines
      required: [name, baselineID]
      spec_required: [name]
      status_identity: {baselineID: baselineID}
      reports_arn: false
      name_key: name
      # ACK demands the name, but it can change and need not be unique.
      other_fields: {name: {help: The name of the baseline., value: details.name}}
      caution: ACK copies the settings of patch sources, with any password in them, into the custom resource.
    crossplane:
      group: ssm
      kind: PatchBaseline
      plural: patchbaselines
      terraform: aws_ssm_patch_baseline
      external_name: baselineID

  ResourceDataSync:
    title: Systems Manager resource data sync
    keys:
      syncName: {label: Sync name, help: The name of the sync., read: item.SyncName}
      syncType:
        label: Sync type
        help: SyncToDestination writes to a bucket, and SyncFromSource feeds Explorer.
        read: item.SyncType || syncType
        choices: [SyncToDestination, SyncFromSource]
    identifier_help: The sync's name or ARN.
    arn_pattern: ssm:resource-data-sync/(?P<syncName>.+)
    accepts: ['(?P<syncName>[\w .-]+)']
    searchable: true
    list: {call: ListResourceDataSync, each: syncType, params: {SyncType: syncType}, result: ResourceDataSyncItems}
    read:
      arn: concat('arn:', partition, ':ssm:', region, ':', account, ':resource-data-sync/', item.SyncName)
      name: item.SyncName
      details: {bucket: item.S3Destination.BucketName, source: item.SyncSource.SourceType}
    ack:
      plural: resourcedatasyncs
      required: [syncName]
      spec_required: [syncName]
      spec_identity: {syncName: syncName}
      narrowing: [syncType]
      reports_arn: false
      caution: >-
        ACK ignores the name and binds the first sync of this type in the region. If that is another one, the
        adoption fails.
    crossplane:
      group: ssm
      kind: ResourceDataSync
      plural: resourcedatasyncs
      terraform: aws_ssm_resource_data_sync
      external_name: syncName
      refuse:
        The provider knows only syncs that write to a bucket.: syncType == 'SyncFromSource'
