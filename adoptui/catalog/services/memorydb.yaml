title: MemoryDB
client: memorydb
iam_prefix: memorydb
types:
  Cluster:
    title: MemoryDB cluster
    keys:
      name:
        label: Cluster name
        help: The name of the MemoryDB cluster.
        read: item.Name
    identifier_help: The cluster's name or ARN.
    arn_pattern: 'memorydb:cluster/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: DescribeClusters, result: Clusters, absent: [ServiceLinkedRoleNotFoundFault]}
    get:
      call: DescribeClusters
      params: {ClusterName: name}
      result: Clusters[0]
      absent: [ClusterNotFoundFault, ServiceLinkedRoleNotFoundFault]
    tags: &tags {call: ListTags, params: {ResourceArn: arn}, result: TagList}
    read:
      arn: item.ARN
      name: item.Name
      details: {engine: item.Engine, engineVersion: item.EngineVersion, nodeType: item.NodeType}
      skip: {deleting: item.Status == 'deleting'}
    ack: {plural: clusters, required: [name], spec_required: [name, nodeType]}
    crossplane: {group: memorydb, kind: Cluster, plural: clusters, terraform: aws_memorydb_cluster, external_name: name}

  ACL:
    title: MemoryDB ACL
    keys:
      name:
        label: ACL name
        help: The name of the MemoryDB ACL.
        read: item.Name
    identifier_help: The ACL's name or ARN.
    arn_pattern: 'memorydb:acl/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: DescribeACLs, result: ACLs}
    get:
      call: DescribeACLs
      params: {ACLName: name}
      result: ACLs[0]
      absent: [ACLNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.Name
      details: {status: item.Status}
      skip:
        managed: item.Name == 'open-access'
        deleting: item.Status == 'deleting'
    ack: {plural: acls, required: [name], spec_required: [name]}
    crossplane: {group: memorydb, kind: ACL, plural: acls, terraform: aws_memorydb_acl, external_name: name}

  User:
    title: MemoryDB user
    keys:
      name:
        label: User name
        help: The name of the MemoryDB user.
        read: item.Name
    identifier_help: The user's name or ARN.
    arn_pattern: 'memorydb:user/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: DescribeUsers, result: Users}
    get:
      call: DescribeUsers
      params: {UserName: name}
      result: Users[0]
      absent: [UserNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.Name
      details: {authentication: item.Authentication.Type, status: item.Status}
      skip:
        managed: item.Name == 'default'
        deleting: item.Status == 'deleting'
    ack:
      plural: users
      required: [name]
      spec_required: [accessString, authenticationMode, name]
      caution: >-
        ACK does not read the user's authentication mode, which its CRD requires, so the cluster may reject
        the adoption.
    crossplane: {group: memorydb, kind: User, plural: users, terraform: aws_memorydb_user, external_name: name}

  ParameterGroup:
    title: MemoryDB parameter group
    keys:
      name:
        label: Parameter group name
        help: The name of the MemoryDB parameter group.
        read: item.Name
    identifier_help: The parameter group's name or ARN.
    arn_pattern: 'memorydb:parametergroup/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: DescribeParameterGroups, result: ParameterGroups, absent: [ServiceLinkedRoleNotFoundFault]}
    get:
      call: DescribeParameterGroups
      params: {ParameterGroupName: name}
      result: ParameterGroups[0]
      absent: [ParameterGroupNotFoundFault, ServiceLinkedRoleNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.Name
      details: {family: item.Family, description: item.Description}
      skip: {managed: "starts_with(item.Name, 'default.')"}
    ack: {plural: parametergroups, required: [name], spec_required: [family, name]}
    crossplane:
      group: memorydb
      kind: ParameterGroup
      plural: parametergroups
      terraform: aws_memorydb_parameter_group
      external_name: name

  SubnetGroup:
    title: MemoryDB subnet group
    keys:
      name:
        label: Subnet group name
        help: The name of the MemoryDB subnet group.
        read: item.Name
    identifier_help: The subnet group's name or ARN.
    arn_pattern: 'memorydb:subnetgroup/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: DescribeSubnetGroups, result: SubnetGroups, absent: [ServiceLinkedRoleNotFoundFault]}
    get:
      call: DescribeSubnetGroups
      params: {SubnetGroupName: name}
      result: SubnetGroups[0]
      absent: [SubnetGroupNotFoundFault, ServiceLinkedRoleNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.Name
      details: {vpcID: item.VpcId, description: item.Description}
      aws_owned: item.Name == 'default'
    ack: {plural: subnetgroups, required: [name], spec_required: [name]}
    crossplane:
      group: memorydb
      kind: SubnetGroup
      plural: subnetgroups
      terraform: aws_memorydb_subnet_group
      external_name: name

  Snapshot:
    title: MemoryDB snapshot
    keys:
      name:
        label: Snapshot name
        help: The name of the MemoryDB snapshot.
        read: item.Name
    identifier_help: The snapshot's name or ARN.
    arn_pattern: 'memorydb:snapshot/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: DescribeSnapshots, result: Snapshots, absent: [ServiceLinkedRoleNotFoundFault]}
    get:
      call: DescribeSnapshots
      params: {SnapshotName: name}
      result: Snapshots[0]
      absent: [SnapshotNotFoundFault, ServiceLinkedRoleNotFoundFault]
    tags: *tags
    read:
      arn: item.ARN
      name: item.Name
      details: {cluster: item.ClusterConfiguration.Name, status: item.Status}
      skip:
        managed: item.Source == 'automated'
        deleting: item.Status == 'deleting'
    ack: {plural: snapshots, required: [name], spec_required: [name]}
    crossplane: {group: memorydb, kind: Snapshot, plural: snapshots, terraform: aws_memorydb_snapshot, external_name: name}
