title: S3 Tables
client: s3tables
iam_prefix: s3tables
types:
  TableBucket:
    title: S3 table bucket
    keys:
      arn: {label: Table bucket ARN, help: The ARN of the table bucket., read: item.arn, holds: arn}
    identifier_help: The table bucket's name or ARN.
    arn_pattern: 's3tables:bucket/(?P<name>[\w-]+)'
    accepts: ['(?P<name>[\w-]+)']
    list: {call: ListTableBuckets, params: {prefix: name}, result: tableBuckets}
    tags: &tags {call: ListTagsForResource, params: {resourceArn: arn}, result: tags, absent: [NotFoundException]}
    read: {arn: item.arn, name: item.name, details: {created: item.createdAt}, skip: {managed: item.type == 'aws'}}
    ack: {plural: tablebuckets, required: [arn], spec_required: [name], by_arn: true}

  Namespace:
    title: S3 Tables namespace
    keys:
      name: {label: Namespace name, help: The name of the namespace., read: 'item.namespace[0]'}
      tableBucketARN: &tableBucketARN
        label: Table bucket
        help: The ARN of the table bucket that it is in.
        read: tableBucketARN
        holds: arn
        refers_to: s3tables.TableBucket
    identifier_help: The namespace's name.
    accepts: ['(?P<name>\w+)']
    list:
      call: ListNamespaces
      each: tableBucketARN
      params: {tableBucketARN: tableBucketARN, prefix: name}
      result: namespaces
      absent: [NotFoundException]
    read: {name: 'item.namespace[0]', details: {created: item.createdAt}, skip: {foreign: item.ownerAccountId != account}}
    ack:
      plural: namespaces
      required: [name, tableBucketARN]
      spec_identity: {name: name, tableBucketARN: tableBucketARN}

  Table:
    title: S3 table
    keys:
      name: {label: Table name, help: The name of the table., read: item.name}
      namespace:
        label: Namespace
        help: The namespace that the table is in.
        read: item.namespace[0]
        refers_to: s3tables.Namespace
      tableBucketARN: *tableBucketARN
    identifier_help: The table's name, namespace.name, or its ARN.
    arn_pattern: 's3tables:bucket/[\w-]+/table/[\w-]+'
    accepts: ['((?P<namespace>\w+)\.)?(?P<name>\w+)']
    list:
      call: ListTables
      each: tableBucketARN
      params: {tableBucketARN: tableBucketARN, namespace: namespace, prefix: name}
      result: tables
      absent: [NotFoundException]
    tags: *tags
    read:
      arn: item.tableARN
      name: item.name
      details: {created: item.createdAt}
      skip: {managed: item.type == 'aws' || item.managedByService}
    ack: {plural: tables, required: [name], spec_required: [format, name], narrowing: [namespace, tableBucketARN]}
