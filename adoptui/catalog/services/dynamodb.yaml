title: DynamoDB
client: dynamodb
iam_prefix: dynamodb
types:
  Table:
    title: DynamoDB table
    keys:
      tableName:
        label: Table name
        help: The name of the table.
        read: item.TableName
    identifier_help: The table's name or ARN.
    arn_pattern: 'dynamodb:table/(?P<tableName>[\w.-]+)'
    accepts: ['(?P<tableName>[\w.-]+)']
    list:
      call: ListTables
      result: TableNames
      refs: {tableName: item}
    get:
      call: DescribeTable
      params: {TableName: tableName}
      result: Table
      absent: [ResourceNotFoundException]
    tags:
      call: ListTagsOfResource
      params: {ResourceArn: arn}
      result: Tags
      absent: [ResourceNotFoundException]
    read:
      arn: item.TableArn
      name: item.TableName
      details:
        status: item.TableStatus
        billingMode: item.BillingModeSummary.BillingMode || 'PROVISIONED'
      skip: {deleting: item.TableStatus == 'DELETING'}
    ack: {plural: tables, required: [tableName], spec_required: [attributeDefinitions, keySchema, tableName]}
    crossplane: {group: dynamodb, kind: Table, plural: tables, terraform: aws_dynamodb_table, external_name: tableName}

  Backup:
    title: DynamoDB backup
    keys:
      arn: {label: Backup ARN, help: The ARN of the on-demand backup., read: item.BackupArn, holds: arn}
    identifier_help: The backup's name or ARN.
    arn_pattern: 'dynamodb:table/[\w.-]+/backup/[\w-]+'
    searchable: true
    list: {call: ListBackups, params: {BackupType: "'USER'"}, result: BackupSummaries}
    get:
      call: DescribeBackup
      params: {BackupArn: arn}
      result: BackupDescription.BackupDetails
      absent: [BackupNotFoundException]
    read:
      arn: item.BackupArn
      name: item.BackupName
      details:
        tableName: before_first(after_first(item.BackupArn, '/'), '/')
        status: item.BackupStatus
      skip:
        managed: item.BackupType != 'USER'
        deleting: item.BackupStatus == 'DELETED'
    ack:
      plural: backups
      required: [arn]
      spec_required: [backupName, tableName]
      by_arn: true
      caution: ACK does not read the backup's table, which its CRD requires, so its spec stays empty.

  GlobalTable:
    title: DynamoDB global table (2017 version)
    scope: global
    keys:
      globalTableName:
        label: Global table name
        help: The name of the global table. One of the current version is a DynamoDB table with replicas instead.
        read: item.GlobalTableName
    identifier_help: The global table's name or ARN.
    arn_pattern: 'dynamodb:global-table/(?P<globalTableName>[\w.-]+)'
    accepts: ['(?P<globalTableName>[\w.-]+)']
    list:
      call: ListGlobalTables
      pages: {ExclusiveStartGlobalTableName: LastEvaluatedGlobalTableName}
      result: GlobalTables
      refs: {globalTableName: item.GlobalTableName}
    get:
      call: DescribeGlobalTable
      params: {GlobalTableName: globalTableName}
      result: GlobalTableDescription
      absent: [GlobalTableNotFoundException]
    read:
      arn: item.GlobalTableArn
      name: item.GlobalTableName
      details:
        regions: join(', ', sort(item.ReplicationGroup[].RegionName || [region]))
      skip: {deleting: item.GlobalTableStatus == 'DELETING'}
    ack: {plural: globaltables, required: [globalTableName], spec_required: [globalTableName, replicationGroup]}
    crossplane:
      group: dynamodb
      kind: GlobalTable
      plural: globaltables
      terraform: aws_dynamodb_global_table
      external_name: globalTableName
      for_provider: {region: "before_first(details.regions, ',')"}
