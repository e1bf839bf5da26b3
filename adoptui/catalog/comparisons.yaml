# Reads beyond the type's own `get`, by type. `adoptui iam-policy` lists each.
applicationautoscaling.ScalableTarget:
  - call: DescribeScalableTargets
    params: {ServiceNamespace: serviceNamespace, ResourceIds: "[resourceID]", ScalableDimension: scalableDimension}
    fields:
      - {read: "ScalableTargets[0].MinCapacity", ack: minCapacity, crossplane: minCapacity}
      - {read: "ScalableTargets[0].MaxCapacity", ack: maxCapacity, crossplane: maxCapacity}
iam.Group:
  - call: ListGroupPolicies
    params: {GroupName: name}
    fields: &inline [{read: PolicyNames, ack: inlinePolicies, names: true}]
  - call: ListAttachedGroupPolicies
    params: {GroupName: name}
    fields: &attached [{read: "AttachedPolicies[].PolicyArn", ack: policies, names: true}]
iam.Role:
  - {call: ListRolePolicies, params: {RoleName: name}, fields: *inline}
  - {call: ListAttachedRolePolicies, params: {RoleName: name}, fields: *attached}
iam.User:
  - {call: ListUserPolicies, params: {UserName: name}, fields: *inline}
  - {call: ListAttachedUserPolicies, params: {UserName: name}, fields: *attached}
sqs.Queue:
  - call: GetQueueAttributes
    params: {QueueUrl: queueURL, AttributeNames: "['All']"}
    fields:
      - {read: Attributes.DelaySeconds, ack: delaySeconds, crossplane: delaySeconds}
      - {read: Attributes.MaximumMessageSize, ack: maximumMessageSize, crossplane: maxMessageSize}
      - {read: Attributes.MessageRetentionPeriod, ack: messageRetentionPeriod, crossplane: messageRetentionSeconds}
      - {read: Attributes.ReceiveMessageWaitTimeSeconds, ack: receiveMessageWaitTimeSeconds, crossplane: receiveWaitTimeSeconds}
      - {read: Attributes.VisibilityTimeout, ack: visibilityTimeout, crossplane: visibilityTimeoutSeconds}
