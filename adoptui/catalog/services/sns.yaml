title: SNS
client: sns
iam_prefix: sns
types:
  Topic:
    title: SNS topic
    keys:
      arn:
        label: Topic ARN
        help: The ARN of the topic.
        read: item.TopicArn
        holds: arn
    identifier_help: The topic's name or ARN.
    arn_pattern: 'sns:(?P<name>[\w-]+(\.fifo)?)'
    accepts: ['(?P<name>[\w-]+(\.fifo)?)']
    list:
      call: ListTopics
      result: Topics
    get:
      call: GetTopicAttributes
      params: {TopicArn: "concat('arn:', partition, ':sns:', region, ':', account, ':', name)"}
      result: Attributes
      absent: [NotFound]
    tags:
      call: ListTagsForResource
      params: {ResourceArn: arn}
      result: Tags
      absent: [ResourceNotFound]
    read:
      arn: item.TopicArn
      name: after_last(item.TopicArn, ':')
      details: {topicName: "after_last(item.TopicArn, ':')"}
    ack: {plural: topics, required: [arn], spec_required: [name], by_arn: true}
    crossplane:
      group: sns
      kind: Topic
      plural: topics
      terraform: aws_sns_topic
      external_name: details.topicName
      terraform_id: arn
      separator: ':'

  Subscription:
    title: SNS subscription
    keys:
      arn:
        label: Subscription ARN
        help: The ARN of the subscription, which is the topic's ARN followed by an ID.
        read: item.SubscriptionArn
        holds: arn
    identifier_help: The subscription's ARN, or its name in the inventory.
    arn_pattern: 'sns:[\w-]+(\.fifo)?:[\w-]+'
    searchable: true
    foreign_arn: true  # it carries the account of the topic
    list:
      call: ListSubscriptions
      result: Subscriptions
    get:
      call: GetSubscriptionAttributes
      params: {SubscriptionArn: arn}
      result: Attributes
      absent: [NotFound]
    read:
      arn: item.SubscriptionArn
      # Only an endpoint that is an ARN is kept: a URL can hold a token, and an address is personal.
      name: >-
        concat(after_last(item.TopicArn, ':'), ' to ',
        (starts_with(item.Endpoint || '', 'arn:') && after_last(item.Endpoint, ':')) || item.Protocol)
      details:
        topicARN: item.TopicArn
        protocol: item.Protocol
        endpoint: (starts_with(item.Endpoint || '', 'arn:') && item.Endpoint) || `null`
      skip:
        inactive: "!starts_with(item.SubscriptionArn, 'arn:') || item.PendingConfirmation == 'true'"
        foreign: (item.Owner && item.Owner != account)
    ack: {plural: subscriptions, required: [arn], spec_required: [protocol], by_arn: true}
    crossplane: {group: sns, kind: TopicSubscription, plural: topicsubscriptions, terraform: aws_sns_topic_subscription, external_name: arn}

  PlatformApplication:
    title: SNS platform application
    keys:
      arn: {label: Application ARN, help: The ARN of the platform application., read: item.PlatformApplicationArn, holds: arn}
    identifier_help: The application's name or ARN.
    arn_pattern: 'sns:app/\w+/[\w.-]+'
    searchable: true
    list: {call: ListPlatformApplications, result: PlatformApplications}
    read:
      arn: arn
      name: after_last(arn, '/')
      details:
        applicationName: after_last(arn, '/')
        platform: before_last(after_first(arn, '/'), '/')
    ack:
      plural: platformapplications
      required: [arn]
      spec_required: [name, platform]
      by_arn: true
      caution: >-
        ACK reads neither the application's name nor its platform, which its CRD requires, so its spec
        stays empty.
    crossplane:
      group: sns
      kind: PlatformApplication
      plural: platformapplications
      terraform: aws_sns_platform_application
      external_name: details.applicationName
      terraform_id: arn
      separator: /
      refuse:
        Crossplane looks only for applications of the GCM platform.: details.platform != 'GCM'

  PlatformEndpoint:
    title: SNS platform endpoint
    on_request: There is one for each device, so there can be millions, and listing them reveals the devices' tokens.
    keys:
      arn: {label: Endpoint ARN, help: The ARN of the device's endpoint., read: item.EndpointArn || arn, holds: arn}
    identifier_help: The endpoint's ARN, or the ID that ends it.
    arn_pattern: 'sns:endpoint/\w+/[\w.-]+/[\w-]+'
    searchable: true
    list:
      call: ListEndpointsByPlatformApplication
      parent: {type: sns.PlatformApplication, gives: {applicationARN: arn}}
      params: {PlatformApplicationArn: applicationARN}
      result: Endpoints
      absent: [NotFound]
    get: {call: GetEndpointAttributes, params: {EndpointArn: arn}, result: Attributes, absent: [NotFound]}
    read:
      arn: arn
      name: after_last(arn, '/')
      details:
        application: before_last(after_first(arn, '/'), '/')
    ack:
      plural: platformendpoints
      required: [arn]
      spec_required: [platformApplicationARN, token]
      by_arn: true
      caution: >-
        ACK's controller looks for an endpoint by a field that adoption does not set, so it finds none. It would
        copy the device's token into the custom resource.
