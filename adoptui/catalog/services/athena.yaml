title: Athena
client: athena
iam_prefix: athena
types:
  WorkGroup:
    title: Athena workgroup
    keys:
      name: {label: Workgroup name, help: The name of the workgroup., read: item.Name}
    identifier_help: The workgroup's name or ARN.
    arn_pattern: 'athena:workgroup/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: ListWorkGroups, result: WorkGroups, pages: {NextToken: NextToken}}
    tags: &tags
      call: ListTagsForResource
      params: {ResourceARN: arn}
      result: Tags
      absent: [ResourceNotFoundException]
    read:
      arn: concat('arn:', partition, ':athena:', region, ':', account, ':workgroup/', item.Name)
      name: item.Name
      details: {state: item.State, engine: item.EngineVersion.EffectiveEngineVersion}
      aws_owned: item.Name == 'primary'
    ack: {plural: workgroups, required: [name], spec_required: [name]}
    crossplane:
      group: athena
      kind: Workgroup
      plural: workgroups
      terraform: aws_athena_workgroup
      external_name: name

  DataCatalog:
    title: Athena data catalog
    keys:
      name: {label: Catalog name, help: The name of the catalog., read: item.CatalogName}
    identifier_help: The catalog's name or ARN.
    arn_pattern: 'athena:datacatalog/(?P<name>[\w@.-]+)'
    accepts: ['(?P<name>[\w@.-]+)']
    list: {call: ListDataCatalogs, result: DataCatalogsSummary}
    tags: *tags
    read:
      arn: concat('arn:', partition, ':athena:', region, ':', account, ':datacatalog/', item.CatalogName)
      name: item.CatalogName
      details: {type: item.Type, status: item.Status}
      skip:
        managed: item.CatalogName == 'AwsDataCatalog'
        deleting: contains(['DELETE_IN_PROGRESS', 'DELETE_COMPLETE'], item.Status)
    ack: {plural: datacatalogs, required: [name], spec_required: [name, type]}
    crossplane:
      group: athena
      kind: DataCatalog
      plural: datacatalogs
      terraform: aws_athena_data_catalog
      external_name: name

  PreparedStatement:
    title: Athena prepared statement
    keys:
      name: {label: Statement name, help: The name of the statement., read: item.StatementName}
      workGroup:
        label: Workgroup
        help: The workgroup that the statement belongs to.
        read: workGroup
        refers_to: athena.WorkGroup
    identifier_help: The statement's name, or workgroup/name.
    accepts: ['((?P<workGroup>[\w.-]+)/)?(?P<name>[\w@:]+)']
    list:
      call: ListPreparedStatements
      # A Spark workgroup runs no SQL.
      parent:
        type: athena.WorkGroup
        gives: {workGroup: name}
        only: "!contains(item.EngineVersion.EffectiveEngineVersion || '', 'Spark')"
      params: {WorkGroup: workGroup}
      result: PreparedStatements
      pages: {NextToken: NextToken}
      absent: ['InvalidRequestException: not found']
    read: {name: item.StatementName, details: {modified: item.LastModifiedTime}}
    ack:
      plural: preparedstatements
      required: [name, workGroup]
      spec_required: [name, queryStatement, workGroup]
      spec_identity: {name: name, workGroup: workGroup}
