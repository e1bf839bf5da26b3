title: MSK
client: kafka
iam_prefix: kafka
types:
  Cluster:
    title: MSK provisioned cluster
    keys:
      arn: &arn {label: Cluster ARN, help: The ARN of the cluster., read: item.ClusterArn, holds: arn}
    identifier_help: The cluster's name or ARN.
    # A serverless cluster's ARN ends in -s and a number.
    arn_pattern: 'kafka:cluster/(?!.*-s\d+$)[\w/-]+'
    accepts: ['(?P<name>[\w-]+)']
    list:
      call: ListClustersV2
      params: {ClusterTypeFilter: "'PROVISIONED'", ClusterNameFilter: name, MaxResults: '`100`'}
      result: ClusterInfoList
    read:
      arn: item.ClusterArn
      name: item.ClusterName
      tags: item.Tags
      details:
        state: item.State
        version: item.Provisioned.CurrentBrokerSoftwareInfo.KafkaVersion
        brokers: item.Provisioned.NumberOfBrokerNodes
      skip:
        deleting: item.State == 'DELETING'
        other_type: item.ClusterType != 'PROVISIONED'
    ack:
      plural: clusters
      required: [arn]
      spec_required: [brokerNodeGroupInfo, kafkaVersion, name, numberOfBrokerNodes]
      by_arn: true
      other_fields: {name: {help: 'Its name, which ACK does not need beside the ARN.'}}
    crossplane: {group: kafka, kind: Cluster, plural: clusters, terraform: aws_msk_cluster, external_name: arn}

  ServerlessCluster:
    title: MSK serverless cluster
    keys:
      arn: *arn
    identifier_help: The cluster's name or ARN.
    arn_pattern: 'kafka:cluster/[\w-]+/[\w-]+-s\d+'
    accepts: ['(?P<name>[\w-]+)']
    list:
      call: ListClustersV2
      params: {ClusterTypeFilter: "'SERVERLESS'", ClusterNameFilter: name, MaxResults: '`100`'}
      result: ClusterInfoList
    read:
      arn: item.ClusterArn
      name: item.ClusterName
      tags: item.Tags
      details: {state: item.State}
      skip:
        deleting: item.State == 'DELETING'
        other_type: item.ClusterType != 'SERVERLESS'
    ack:
      plural: serverlessclusters
      required: [arn]
      spec_required: [name]
      by_arn: true
      other_fields: {name: {help: 'Its name, which ACK does not need beside the ARN.'}}
    crossplane:
      group: kafka
      kind: ServerlessCluster
      plural: serverlessclusters
      terraform: aws_msk_serverless_cluster
      external_name: arn

  Configuration:
    title: MSK configuration
    keys:
      arn: {label: Configuration ARN, help: The ARN of the configuration., read: item.Arn, holds: arn}
    identifier_help: The configuration's name or ARN.
    arn_pattern: 'kafka:configuration/[\w.-]+/[\w-]+'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: ListConfigurations, params: {MaxResults: '`100`'}, result: Configurations}
    read:
      arn: item.Arn
      name: item.Name
      details: {revision: item.LatestRevision.Revision, state: item.State}
      skip: {deleting: item.State == 'DELETING'}
    ack:
      plural: configurations
      required: [arn]
      spec_required: [name, serverProperties]
      by_arn: true
      other_fields: {name: {help: 'Its name, which ACK does not need beside the ARN.'}}
    crossplane:
      group: kafka
      kind: Configuration
      plural: configurations
      terraform: aws_msk_configuration
      external_name: arn

  VPCConnection:
    title: MSK VPC connection
    keys:
      arn: {label: Connection ARN, help: The ARN of the connection., read: item.VpcConnectionArn, holds: arn}
    identifier_help: The connection's ARN, or its name in the inventory.
    arn_pattern: 'kafka:vpc-connection/[\w/-]+'
    searchable: true
    list: {call: ListVpcConnections, params: {MaxResults: '`100`'}, result: VpcConnections}
    tags: {call: ListTagsForResource, params: {ResourceArn: arn}, result: Tags, absent: [NotFoundException]}
    read:
      arn: item.VpcConnectionArn
      name: concat(item.VpcId, ' to ', before_last(after_first(item.TargetClusterArn, '/'), '/'))
      details: {cluster: item.TargetClusterArn, authentication: item.Authentication, state: item.State}
      skip: {deleting: item.State == 'DELETING'}
    ack: {plural: vpcconnections, required: [arn], spec_required: [authentication], by_arn: true}
    crossplane:
      group: kafka
      kind: VPCConnection
      plural: vpcconnections
      terraform: aws_msk_vpc_connection
      external_name: arn
