title: Keyspaces
client: keyspaces
iam_prefix: cassandra
types:
  Keyspace:
    title: Keyspaces keyspace
    on_request: &reason AWS allows listing keyspaces only with cassandra:Select, which also reads every row of every table.
    keys:
      keyspaceName: {label: Keyspace name, help: The name of the keyspace., read: item.keyspaceName}
    identifier_help: The keyspace's name or ARN.
    arn_pattern: 'cassandra:/keyspace/(?P<keyspaceName>\w+)/?'
    arn_suffix: '/$'
    accepts: ['(?P<keyspaceName>\w+)']
    list: {call: ListKeyspaces, action: 'cassandra:Select', result: keyspaces}
    tags: &tags {call: ListTagsForResource, action: 'cassandra:Select', params: {resourceArn: arn}, result: tags, absent: [ResourceNotFoundException]}
    read:
      arn: item.resourceArn
      name: item.keyspaceName
      details: {replication: item.replicationStrategy}
      skip:
        managed: contains(['system', 'system_schema', 'system_schema_mcs', 'system_multiregion_info'], item.keyspaceName)
    ack: {plural: keyspaces, required: [keyspaceName], spec_required: [keyspaceName], reports_arn: false, spec_identity: {keyspaceName: keyspaceName}}
    crossplane: {group: keyspaces, kind: Keyspace, plural: keyspaces, terraform: aws_keyspaces_keyspace, external_name: keyspaceName}

  Table:
    title: Keyspaces table
    on_request: *reason
    keys:
      tableName: {label: Table name, help: The name of the table within its keyspace., read: item.tableName}
      keyspaceName: {label: Keyspace, help: The name of its keyspace., read: item.keyspaceName, refers_to: keyspaces.Keyspace}
    identifier_help: The table's name, keyspace/table, or its ARN.
    arn_pattern: 'cassandra:/keyspace/(?P<keyspaceName>\w+)/table/(?P<tableName>\w+)'
    accepts: ['((?P<keyspaceName>\w+)/)?(?P<tableName>\w+)']
    list: {call: ListTables, action: 'cassandra:Select', each: keyspaceName, params: {keyspaceName: keyspaceName}, result: tables, absent: [ResourceNotFoundException]}
    tags: *tags
    read: {arn: item.resourceArn, name: item.tableName}
    ack: {plural: tables, required: [keyspaceName, tableName], spec_required: [keyspaceName, schemaDefinition, tableName]}
    crossplane:
      group: keyspaces
      kind: Table
      plural: tables
      terraform: aws_keyspaces_table
      external_name: concat(keyspaceName, '/', tableName)
      for_provider: {keyspaceName: keyspaceName, tableName: tableName}
