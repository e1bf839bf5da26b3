title: OpenSearch Serverless
client: opensearchserverless
iam_prefix: aoss
types:
  Collection:
    title: OpenSearch Serverless collection
    keys:
      arn: {label: Collection ARN, help: The ARN of the collection., read: item.arn, holds: arn}
    identifier_help: The collection's name, ID or ARN.
    arn_pattern: 'aoss:collection/\w+'
    searchable: true
    list:
      call: ListCollections
      params: {maxResults: '`100`'}
      result: collectionSummaries
      pages: {nextToken: nextToken}
    tags: {call: ListTagsForResource, params: {resourceArn: arn}, result: tags, absent: [ResourceNotFoundException]}
    read:
      arn: item.arn
      name: item.name
      aliases: [item.id]
      details: {id: item.id, status: item.status, group: item.collectionGroupName}
      skip: {deleting: item.status == 'DELETING'}
    ack:
      plural: collections
      required: [arn]
      spec_required: [name]
      by_arn: true
      caution: ACK looks for a collection by its ID, but adoption sets only the ARN, so the adoption is likely to fail.
    crossplane:
      group: opensearchserverless
      kind: Collection
      plural: collections
      terraform: aws_opensearchserverless_collection
      external_name: details.id
      name_form: {help: The ID of the collection.}

  SecurityPolicy:
    title: OpenSearch Serverless security policy
    keys:
      name: {label: Policy name, help: The name of the policy., read: item.name}
      type_:
        label: Policy type
        help: Whether the policy governs encryption or the network.
        read: item.type
        enum: SecurityPolicyType
        choices: [encryption, network]
    identifier_help: The policy's name.
    accepts: ['(?P<name>[\w-]+)']
    list:
      call: ListSecurityPolicies
      each: type_
      params: {type: type_, maxResults: '`100`'}
      result: securityPolicySummaries
      pages: {nextToken: nextToken}
    read: {name: item.name, details: {description: item.description}}
    ack:
      plural: securitypolicies
      required: [name, type_]
      spec_required: [name, policy, type]
      spec_identity: {name: name, type_: type}
    crossplane:
      group: opensearchserverless
      kind: SecurityPolicy
      plural: securitypolicies
      terraform: aws_opensearchserverless_security_policy
      external_name: name
      for_provider: {type: type_}
