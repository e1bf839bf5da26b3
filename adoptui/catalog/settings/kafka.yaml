Cluster:
  own: 'merge(item.Provisioned, {ClusterName: item.ClusterName})'
  reads: &reads
    Policy: {call: GetClusterPolicy, params: {ClusterArn: arn}, result: Policy, absent: [NotFoundException]}
    SecretArnList:
      call: ListScramSecrets
      unless: '!(item.Provisioned.ClientAuthentication.Sasl.Scram.Enabled)'
      params: {ClusterArn: arn}
      result: SecretArnList
  volatile: [CustomerActionStatus, ZookeeperConnectString, ZookeeperConnectStringTls]
  steady: [CurrentBrokerSoftwareInfo, Rebalancing.Status]
  references:
    LoggingInfo.BrokerLogs.CloudWatchLogs.LogGroup: cloudwatchlogs.LogGroup
    LoggingInfo.BrokerLogs.Firehose.DeliveryStream: firehose.DeliveryStream
    LoggingInfo.BrokerLogs.S3.Bucket: s3.Bucket
  renamed:
    associatedSCRAMSecrets: SecretArnList
    brokerNodeGroupInfo.azDistribution: BrokerNodeGroupInfo.BrokerAZDistribution
    brokerNodeGroupInfo.ebsVolumeSize: BrokerNodeGroupInfo.StorageInfo.EbsStorageInfo.VolumeSize
    clientAuthentication.tls.certificateAuthorityArns: ClientAuthentication.Tls.CertificateAuthorityArnList
    configurationInfo.arn: CurrentBrokerSoftwareInfo.ConfigurationArn
    configurationInfo.revision: CurrentBrokerSoftwareInfo.ConfigurationRevision
    encryptionInfo.encryptionAtRestKmsKeyArn: EncryptionInfo.EncryptionAtRest.DataVolumeKMSKeyId
    kafkaVersion: CurrentBrokerSoftwareInfo.KafkaVersion
    name: ClusterName
ServerlessCluster:
  reads: *reads
  volatile: [ActiveOperationArn, CurrentVersion, Provisioned.CustomerActionStatus, State, StateInfo]
  steady: [Provisioned.CurrentBrokerSoftwareInfo]
  renamed:
    associatedSCRAMSecrets: SecretArnList
    clientAuthentication: Serverless.ClientAuthentication
    name: ClusterName
    provisioned.configurationInfo.arn: Provisioned.CurrentBrokerSoftwareInfo.ConfigurationArn
    provisioned.configurationInfo.revision: Provisioned.CurrentBrokerSoftwareInfo.ConfigurationRevision
    vpcConfig: Serverless.VpcConfigs
Configuration:
  reads:
    ServerProperties:
      call: DescribeConfigurationRevision
      params: {Arn: arn, Revision: item.LatestRevision.Revision}
      result: ServerProperties
  volatile: [LatestRevision.Revision, State]
  steady: [LatestRevision]
  renamed: {description: LatestRevision.Description}
VPCConnection:
  describe: {call: DescribeVpcConnection, params: {Arn: arn}, result: '@', absent: [NotFoundException]}
  volatile: [State]
  renamed: {clientSubnets: Subnets}
