title: MQ
client: mq
iam_prefix: mq
types:
  Broker:
    title: MQ broker
    keys:
      brokerID: {label: Broker ID, help: The ID of the broker., read: item.BrokerId}
    identifier_help: The broker's ID, name or ARN.
    arn_pattern: 'mq:broker:([\w-]+:)?(?P<brokerID>[\w-]+)'
    accepts: ['(?P<brokerID>b-[\w-]+)']
    searchable: true
    list: {call: ListBrokers, result: BrokerSummaries}
    tags: {call: ListTags, params: {ResourceArn: arn}, result: Tags, absent: [NotFoundException]}
    read:
      arn: item.BrokerArn
      name: item.BrokerName
      details: {engine: item.EngineType, instanceType: item.HostInstanceType}
      skip: {deleting: item.BrokerState == 'DELETION_IN_PROGRESS'}
    ack:
      plural: brokers
      required: [brokerID]
      spec_required: [deploymentMode, engineType, hostInstanceType, name, publiclyAccessible, users]
      status_identity: {brokerID: brokerID}
      caution: ACK's controller does not read the broker's name, which its CRD requires, so its spec is likely to stay empty.
    crossplane: {group: mq, kind: Broker, plural: brokers, terraform: aws_mq_broker, external_name: brokerID}
