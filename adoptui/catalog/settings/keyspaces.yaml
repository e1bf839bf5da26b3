Keyspace:
  renamed: {replicationSpecification: '', replicationSpecification.regionList: replicationRegions}
Table:
  describe:
    call: GetTable
    action: cassandra:Select
    params: {keyspaceName: keyspaceName, tableName: tableName}
    result: '@'
    absent: [ResourceNotFoundException]
  volatile:
    - status
    - replicaSpecifications.status
    - replicaSpecifications.warmThroughputSpecification
    - warmThroughputSpecification  # grows with the table's traffic
  steady: [cdcSpecification.status, latestStreamArn]
  ordered: [schemaDefinition.clusteringKeys, schemaDefinition.partitionKeys]
  not_references: [latestStreamArn]
  renamed: {schemaDefinition.column: schemaDefinition.allColumns}
