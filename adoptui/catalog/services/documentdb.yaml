title: DocumentDB
client: rds  # the same API as docdb's, whose model leaves out the tags that the replies have
iam_prefix: rds
types:
  DBCluster:
    title: DocumentDB cluster
    keys:
      dbClusterIdentifier:
        label: Cluster identifier
        help: The identifier of the DocumentDB cluster.
        read: item.DBClusterIdentifier
    identifier_help: The cluster's identifier, its resource ID, or its ARN.
    arn_pattern: 'rds:cluster:(?P<dbClusterIdentifier>[\w-]+)'
    accepts: ['(?P<dbClusterIdentifier>[a-z][a-z0-9-]*)']
    searchable: true
    ignores_case: true
    list: {call: DescribeDBClusters, params: &docdb {Filters: "[{Name: 'engine', Values: ['docdb']}]"}, result: DBClusters}
    get:
      call: DescribeDBClusters
      params: {DBClusterIdentifier: dbClusterIdentifier}
      result: DBClusters[0]
      absent: [DBClusterNotFoundFault]
    read:
      arn: item.DBClusterArn
      name: item.DBClusterIdentifier
      aliases: [item.DbClusterResourceId]
      tags: item.TagList
      details: {engineVersion: item.EngineVersion, status: item.Status}
      skip:
        other_type: item.Engine != 'docdb'
        deleting: item.Status == 'deleting'
    ack: {plural: dbclusters, required: [dbClusterIdentifier], spec_required: [dbClusterIdentifier, engine]}
    crossplane: {group: docdb, kind: Cluster, plural: clusters, terraform: aws_docdb_cluster, external_name: dbClusterIdentifier}

  DBInstance:
    title: DocumentDB instance
    keys:
      dbInstanceIdentifier:
        label: Instance identifier
        help: The identifier of the DocumentDB instance.
        read: item.DBInstanceIdentifier
    identifier_help: The instance's identifier, its resource ID, or its ARN.
    arn_pattern: 'rds:db:(?P<dbInstanceIdentifier>[\w-]+)'
    accepts: ['(?P<dbInstanceIdentifier>[a-z][a-z0-9-]*)']
    searchable: true
    ignores_case: true
    list: {call: DescribeDBInstances, params: *docdb, result: DBInstances}
    get:
      call: DescribeDBInstances
      params: {DBInstanceIdentifier: dbInstanceIdentifier}
      result: DBInstances[0]
      absent: [DBInstanceNotFound]
    read:
      arn: item.DBInstanceArn
      name: item.DBInstanceIdentifier
      aliases: [item.DbiResourceId]
      tags: item.TagList
      details: {dbCluster: item.DBClusterIdentifier, instanceClass: item.DBInstanceClass}
      skip:
        other_type: item.Engine != 'docdb'
        deleting: item.DBInstanceStatus == 'deleting'
    ack:
      plural: dbinstances
      required: [dbInstanceIdentifier]
      spec_required: [dbClusterIdentifier, dbInstanceClass, dbInstanceIdentifier, engine]
    crossplane:
      group: docdb
      kind: ClusterInstance
      plural: clusterinstances
      terraform: aws_docdb_cluster_instance
      external_name: dbInstanceIdentifier

  DBSubnetGroup:
    title: DocumentDB subnet group
    same_as: rds.DBSubnetGroup
    on_request: DocumentDB and RDS share their subnet groups, which a scan lists as RDS subnet groups.
    keys:
      name:
        label: Subnet group name
        help: The name of the DocumentDB subnet group.
        read: item.DBSubnetGroupName
    identifier_help: The subnet group's name or ARN.
    arn_pattern: 'rds:subgrp:(?P<name>[\w. -]+)'
    accepts: ['(?P<name>[\w. -]+)']
    list: {call: DescribeDBSubnetGroups, result: DBSubnetGroups}
    get:
      call: DescribeDBSubnetGroups
      params: {DBSubnetGroupName: name}
      result: DBSubnetGroups[0]
      absent: [DBSubnetGroupNotFoundFault]
    tags: {call: ListTagsForResource, params: {ResourceName: arn}, result: TagList}
    read:
      arn: item.DBSubnetGroupArn
      name: item.DBSubnetGroupName
      details: {vpcID: item.VpcId, description: item.DBSubnetGroupDescription}
      aws_owned: item.DBSubnetGroupName == 'default'
    ack: {plural: dbsubnetgroups, required: [name], spec_required: [description, name]}
    crossplane: {group: docdb, kind: SubnetGroup, plural: subnetgroups, terraform: aws_docdb_subnet_group, external_name: name}
