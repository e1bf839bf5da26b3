title: RDS
client: rds
iam_prefix: rds
types:
  DBInstance:
    title: RDS instance
    keys:
      dbInstanceIdentifier:
        label: DB instance identifier
        help: The name of the database instance, not its resource ID.
        read: item.DBInstanceIdentifier
    identifier_help: The instance's identifier, its resource ID (db-…), or its ARN.
    arn_pattern: 'rds:db:(?P<dbInstanceIdentifier>[\w-]+)'
    accepts: ['(?P<dbInstanceIdentifier>[a-z][a-z0-9-]*)']
    searchable: true
    ignores_case: true
    list:
      call: DescribeDBInstances
      result: DBInstances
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
      details:
        engine: item.Engine
        engineVersion: item.EngineVersion
        instanceClass: item.DBInstanceClass
        resourceID: item.DbiResourceId
        dbCluster: item.DBClusterIdentifier
      skip:
        other_type: contains(['docdb', 'neptune'], item.Engine)
        deleting: item.DBInstanceStatus == 'deleting'
    ack:
      plural: dbinstances
      required: [dbInstanceIdentifier]
      spec_required: [dbInstanceClass, dbInstanceIdentifier, engine]
    crossplane:
      group: rds
      kind: Instance
      plural: instances
      terraform: aws_db_instance
      external_name: details.resourceID
      name_form: {prefix: db-, help: Give the instance's resource ID (DbiResourceId) and put its name in forProvider.identifier.}
      for_provider: {identifier: dbInstanceIdentifier}
      refuse:
        Crossplane's Instance is for stand-alone databases, and this one belongs to a DB cluster.: details.dbCluster

  DBCluster:
    title: RDS cluster
    keys:
      dbClusterIdentifier:
        label: DB cluster identifier
        help: The name of the database cluster.
        read: item.DBClusterIdentifier
    identifier_help: The cluster's identifier, its resource ID (cluster-…), or its ARN.
    arn_pattern: 'rds:cluster:(?P<dbClusterIdentifier>[\w-]+)'
    accepts: ['(?P<dbClusterIdentifier>[a-z][a-z0-9-]*)']
    searchable: true
    ignores_case: true
    list:
      call: DescribeDBClusters
      result: DBClusters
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
      details: {engine: item.Engine, engineVersion: item.EngineVersion}
      skip:
        other_type: contains(['docdb', 'neptune'], item.Engine)
        deleting: item.Status == 'deleting'
    ack: {plural: dbclusters, required: [dbClusterIdentifier], spec_required: [dbClusterIdentifier, engine]}
    crossplane: {group: rds, kind: Cluster, plural: clusters, terraform: aws_rds_cluster, external_name: dbClusterIdentifier}

  DBSubnetGroup:
    title: RDS subnet group
    keys:
      name:
        label: Subnet group name
        help: The name of the RDS subnet group.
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
    tags: &tags {call: ListTagsForResource, params: {ResourceName: arn}, result: TagList}
    read:
      arn: item.DBSubnetGroupArn
      name: item.DBSubnetGroupName
      details: {vpcID: item.VpcId, description: item.DBSubnetGroupDescription}
      aws_owned: item.DBSubnetGroupName == 'default'
    ack: {plural: dbsubnetgroups, required: [name], spec_required: [description, name]}
    crossplane: {group: rds, kind: SubnetGroup, plural: subnetgroups, terraform: aws_db_subnet_group, external_name: name}

  DBParameterGroup:
    title: RDS parameter group
    keys:
      name:
        label: Parameter group name
        help: The name of the RDS parameter group.
        read: item.DBParameterGroupName
    identifier_help: The parameter group's name or ARN.
    arn_pattern: 'rds:pg:(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: DescribeDBParameterGroups, result: DBParameterGroups}
    get:
      call: DescribeDBParameterGroups
      params: {DBParameterGroupName: name}
      result: DBParameterGroups[0]
      absent: [DBParameterGroupNotFound]
    tags: *tags
    read:
      arn: item.DBParameterGroupArn
      name: item.DBParameterGroupName
      details: {family: item.DBParameterGroupFamily, description: item.Description}
      skip:
        managed: starts_with(item.DBParameterGroupName, 'default.')
        other_type: starts_with(item.DBParameterGroupFamily, 'docdb') || starts_with(item.DBParameterGroupFamily, 'neptune')
    ack: {plural: dbparametergroups, required: [name], spec_required: [description, family, name]}
    crossplane:
      group: rds
      kind: ParameterGroup
      plural: parametergroups
      terraform: aws_db_parameter_group
      external_name: name

  DBClusterParameterGroup:
    title: RDS cluster parameter group
    keys:
      name:
        label: Parameter group name
        help: The name of the RDS cluster parameter group.
        read: item.DBClusterParameterGroupName
    identifier_help: The parameter group's name or ARN.
    arn_pattern: 'rds:cluster-pg:(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: DescribeDBClusterParameterGroups, result: DBClusterParameterGroups}
    get:
      call: DescribeDBClusterParameterGroups
      params: {DBClusterParameterGroupName: name}
      result: DBClusterParameterGroups[0]
      absent: [DBParameterGroupNotFound, DBClusterParameterGroupNotFound]
    tags: *tags
    read:
      arn: item.DBClusterParameterGroupArn
      name: item.DBClusterParameterGroupName
      details: {family: item.DBParameterGroupFamily, description: item.Description}
      skip:
        managed: starts_with(item.DBClusterParameterGroupName, 'default.')
        other_type: starts_with(item.DBParameterGroupFamily, 'docdb') || starts_with(item.DBParameterGroupFamily, 'neptune')
    ack: {plural: dbclusterparametergroups, required: [name], spec_required: [description, family, name]}
    crossplane:
      group: rds
      kind: ClusterParameterGroup
      plural: clusterparametergroups
      terraform: aws_rds_cluster_parameter_group
      external_name: name

  DBSnapshot:
    title: RDS snapshot
    keys:
      dbSnapshotIdentifier:
        label: Snapshot identifier
        help: The identifier of the RDS snapshot.
        read: item.DBSnapshotIdentifier
    identifier_help: The snapshot's identifier or ARN.
    arn_pattern: 'rds:snapshot:(?P<dbSnapshotIdentifier>[\w-]+)'
    accepts: ['(?P<dbSnapshotIdentifier>[\w-]+)']
    ignores_case: true
    list: {call: DescribeDBSnapshots, params: {SnapshotType: "'manual'"}, result: DBSnapshots}
    get:
      call: DescribeDBSnapshots
      params: {DBSnapshotIdentifier: dbSnapshotIdentifier}
      result: DBSnapshots[0]
      absent: [DBSnapshotNotFound]
    read:
      arn: item.DBSnapshotArn
      name: item.DBSnapshotIdentifier
      tags: item.TagList
      details: {dbInstance: item.DBInstanceIdentifier, engine: item.Engine, status: item.Status}
      skip:
        managed: item.SnapshotType != 'manual'
        deleting: item.Status == 'deleting'
    ack:
      plural: dbsnapshots
      required: [dbSnapshotIdentifier]
      spec_required: [dbSnapshotIdentifier]
      other_fields:
        dbInstanceIdentifier: {help: The instance that the snapshot was taken of.}
        dbiResourceID: {help: The resource ID of that instance.}
        snapshotType: {help: 'How the snapshot was made, such as manual.'}
    crossplane: {group: rds, kind: Snapshot, plural: snapshots, terraform: aws_db_snapshot, external_name: dbSnapshotIdentifier}

  DBClusterSnapshot:
    title: RDS cluster snapshot
    keys:
      dbClusterSnapshotIdentifier:
        label: Snapshot identifier
        help: The identifier of the RDS cluster snapshot.
        read: item.DBClusterSnapshotIdentifier
    identifier_help: The snapshot's identifier or ARN.
    arn_pattern: 'rds:cluster-snapshot:(?P<dbClusterSnapshotIdentifier>[\w-]+)'
    accepts: ['(?P<dbClusterSnapshotIdentifier>[\w-]+)']
    ignores_case: true
    list: {call: DescribeDBClusterSnapshots, params: {SnapshotType: "'manual'"}, result: DBClusterSnapshots}
    get:
      call: DescribeDBClusterSnapshots
      params: {DBClusterSnapshotIdentifier: dbClusterSnapshotIdentifier}
      result: DBClusterSnapshots[0]
      absent: [DBClusterSnapshotNotFoundFault]
    read:
      arn: item.DBClusterSnapshotArn
      name: item.DBClusterSnapshotIdentifier
      tags: item.TagList
      details: {dbCluster: item.DBClusterIdentifier, engine: item.Engine, status: item.Status}
      skip:
        managed: item.SnapshotType != 'manual'
        deleting: item.Status == 'deleting'
        other_type: contains(['docdb', 'neptune'], item.Engine)
    ack:
      plural: dbclustersnapshots
      required: [dbClusterSnapshotIdentifier]
      spec_required: [dbClusterSnapshotIdentifier]
      other_fields:
        dbClusterIdentifier: {help: The cluster that the snapshot was taken of.}
        snapshotType: {help: 'How the snapshot was made, such as manual.'}
    crossplane:
      group: rds
      kind: ClusterSnapshot
      plural: clustersnapshots
      terraform: aws_db_cluster_snapshot
      external_name: dbClusterSnapshotIdentifier

  DBClusterEndpoint:
    title: RDS custom cluster endpoint
    keys:
      dbClusterEndpointIdentifier:
        label: Endpoint identifier
        help: The identifier of the RDS custom cluster endpoint.
        read: item.DBClusterEndpointIdentifier
    identifier_help: The endpoint's identifier or ARN.
    arn_pattern: 'rds:cluster-endpoint:(?P<dbClusterEndpointIdentifier>[\w-]+)'
    accepts: ['(?P<dbClusterEndpointIdentifier>[\w-]+)']
    ignores_case: true
    list: {call: DescribeDBClusterEndpoints, result: DBClusterEndpoints}
    get:
      call: DescribeDBClusterEndpoints
      params: {DBClusterEndpointIdentifier: dbClusterEndpointIdentifier}
      result: DBClusterEndpoints[0]
      absent: [DBClusterEndpointNotFoundFault, DBClusterNotFoundFault]
    tags: *tags
    read:
      arn: item.DBClusterEndpointArn
      name: item.DBClusterEndpointIdentifier
      details: {dbCluster: item.DBClusterIdentifier, type: item.CustomEndpointType, status: item.Status}
      skip:
        managed: upper(item.EndpointType) != 'CUSTOM'
        deleting: item.Status == 'deleting'
    ack:
      plural: dbclusterendpoints
      required: [dbClusterEndpointIdentifier]
      spec_required: [dbClusterEndpointIdentifier]
      other_fields:
        dbClusterIdentifier: {help: The cluster that the endpoint belongs to.}
    crossplane:
      group: rds
      kind: ClusterEndpoint
      plural: clusterendpoints
      terraform: aws_rds_cluster_endpoint
      external_name: dbClusterEndpointIdentifier

  DBProxy:
    title: RDS proxy
    keys:
      name:
        label: Proxy name
        help: The name of the RDS proxy.
        read: item.DBProxyName
    identifier_help: The proxy's name or ARN.
    arn_pattern: 'rds:db-proxy:[\w-]+'  # it ends in an ID, not the name
    accepts: ['(?P<name>[\w-]+)']
    list: {call: DescribeDBProxies, result: DBProxies}
    get:
      call: DescribeDBProxies
      params: {DBProxyName: name}
      result: DBProxies[0]
      absent: [DBProxyNotFoundFault]
    tags: *tags
    read:
      arn: item.DBProxyArn
      name: item.DBProxyName
      details: {engineFamily: item.EngineFamily, vpcID: item.VpcId, status: item.Status}
      skip: {deleting: item.Status == 'deleting'}
    ack: {plural: dbproxies, required: [name], spec_required: [auth, engineFamily, name, vpcSubnetIDs]}
    crossplane: {group: rds, kind: Proxy, plural: proxies, terraform: aws_db_proxy, external_name: name}

  GlobalCluster:
    title: RDS global cluster
    scope: global
    keys:
      globalClusterIdentifier:
        label: Global cluster identifier
        help: The identifier of the RDS global cluster.
        read: item.GlobalClusterIdentifier
    identifier_help: The global cluster's identifier or ARN.
    arn_pattern: 'rds:global-cluster:(?P<globalClusterIdentifier>[\w-]+)'
    accepts: ['(?P<globalClusterIdentifier>[\w-]+)']
    ignores_case: true
    list: {call: DescribeGlobalClusters, result: GlobalClusters}
    get:
      call: DescribeGlobalClusters
      params: {GlobalClusterIdentifier: globalClusterIdentifier}
      result: GlobalClusters[0]
      absent: [GlobalClusterNotFoundFault]
    read:
      arn: item.GlobalClusterArn
      name: item.GlobalClusterIdentifier
      tags: item.TagList
      details:
        engine: item.Engine
        engineVersion: item.EngineVersion
        primaryRegion: >-
          before_first(after_first(item.GlobalClusterMembers[?IsWriter].DBClusterArn | [0], ':rds:'), ':') || region
      skip:
        other_type: contains(['docdb', 'neptune'], item.Engine)
        deleting: item.Status == 'deleting'
    ack: {plural: globalclusters, required: [globalClusterIdentifier], spec_required: []}
    crossplane:
      group: rds
      kind: GlobalCluster
      plural: globalclusters
      terraform: aws_rds_global_cluster
      external_name: globalClusterIdentifier
      for_provider: {region: details.primaryRegion}
